"""The latency of hints over HTTP, and the server under load, on this machine's loopback."""

import argparse
import random
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import numpy as np
import timing

import tilewise as tw

OPENERS = "adieu", "stare", "slate", "audio", "raise", "crane", "arise", "irate"
SLOW_GAME = "qajaq", "xylyl", "fuzzy", "immix", "jujus", "susus"


def positions(count):
    """Simulated games, one or two rows in: a popular opener, then some word that fits."""
    dice, start = random.Random(0), tw.start("classic")
    for number in range(count):
        answer, opener = dice.choice(start.lexicon.answers), dice.choice(OPENERS)
        clues = [f"{opener}={tw.score(opener, answer)}"]
        second = dice.choice(list(start.after(*clues).candidates))
        if number % 2 and second != answer:
            clues.append(f"{second}={tw.score(second, answer)}")
        yield clues


def latency(client, clues):
    started = time.perf_counter()
    client.post("/api/hint", json={"clues": clues}).raise_for_status()
    return 1000 * (time.perf_counter() - started)


def shown(times):
    return f"median {np.median(times):.0f} ms, p99 {np.percentile(times, 99):.0f} ms"


def beside_reviews(url, games, reviews=3):
    """The latencies of hints while other clients keep the server reviewing a slow game."""

    def keep_reviewing():
        with httpx.Client(base_url=url, timeout=600, trust_env=False) as client:
            while not done.is_set():
                client.post(
                    "/api/review", json={"guesses": SLOW_GAME, "answer": SLOW_GAME[-1]}
                ).raise_for_status()

    done = threading.Event()
    with (
        ThreadPoolExecutor(reviews) as pool,
        httpx.Client(base_url=url, timeout=600, trust_env=False) as client,
    ):
        reviewers = [pool.submit(keep_reviewing) for _ in range(reviews)]
        try:
            times = [latency(client, clues) for clues in games]
        finally:
            done.set()
        for reviewer in reviewers:
            reviewer.result()
    return times


def megabytes(process):
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(process.pid)])) // 1024


def under_load(url, games, server, clients, seconds):
    def keep_asking(seed):
        dice, statuses = random.Random(seed), []
        with httpx.Client(base_url=url, timeout=60, trust_env=False) as client:
            while time.monotonic() < end:
                statuses.append(
                    client.post("/api/hint", json={"clues": dice.choice(games)}).status_code
                )
        return statuses

    end, memory = time.monotonic() + seconds, []
    with ThreadPoolExecutor(clients) as pool:
        results = pool.map(keep_asking, range(clients))
        for _ in range(6):
            time.sleep(seconds / 6)
            memory.append(megabytes(server))
        statuses = [status for some in results for status in some]
    errors = sum(status != 200 for status in statuses)
    timing.row(f"{clients} clients for {seconds} s", f"{len(statuses):,} hints, {errors} errors")
    timing.row("Memory through that time, MB", ", ".join(map(str, memory)))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--games", type=int, default=300)
    args = parser.parse_args()
    games = list(positions(args.games))
    command = [sys.executable, "-m", "tilewise", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = server.stdout.readline().split()[-1]
            with httpx.Client(base_url=url, timeout=60, trust_env=False) as client:
                times = [latency(client, clues) for clues in games]
            timing.heading("Work", "Measured")
            timing.row(f"{len(games)} hints, one at a time", shown(times))
            timing.row("Of those, after one row", shown(times[::2]))
            timing.row("The first 60, beside three reviews", shown(beside_reviews(url, games[:60])))
            under_load(url, games, server, 20, args.seconds)
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
