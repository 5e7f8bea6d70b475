"""The static site in Chromium, on loopback: its size and its times. Run `make site` first."""

import argparse
import gzip
import os
import random
import shutil
import signal
import statistics
import tempfile
import threading
import time
from collections import defaultdict
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urljoin

import timing
from playwright.sync_api import sync_playwright
from web_app import positions

import tilewise as tw
from tilewise.history.schedule import first_answers

ADVICE = "() => document.querySelector('.advice .primary')"
SINCE_OPENING = "() => performance.now() / 1000"
DOWNLOADED = """() => performance.getEntries().filter((each) => "transferSize" in each)
    .map(({ name }) => new URL(name).pathname.slice(1) || "index.html")"""
STEP = """async ([address, ...marks]) => {
    const [started, moments] = [performance.now(), []];
    location.hash = address;
    await new Promise((resolve) => addEventListener("hashchange", resolve, { once: true }));
    for (const mark of marks) {
        do await new Promise(requestAnimationFrame);
        while (!document.querySelector(mark));
        moments.push((performance.now() - started) / 1000);
    }
    return moments;
}"""
UNTIL_STILL = """async () => {
    const started = performance.now();
    let changed = started;
    const all = { subtree: true, childList: true, attributes: true };
    new MutationObserver(() => (changed = performance.now())).observe(document, all);
    document.querySelector("[type=submit]").click();
    while (performance.now() - changed < 3000) await new Promise((then) => setTimeout(then, 200));
    return (changed - started) / 1000;
}"""
LINGERING = 4000
"""A player stays some milliseconds, in which the browser keeps the code that it has optimised."""
ODD_OPENERS = "adieu", "fuzzy", "pious", "lymph", "mount", "queen"


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


def hosted(folder):
    ThreadingHTTPServer.request_queue_size = 128
    host = ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder))
    threading.Thread(target=host.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{host.server_port}/"


@contextmanager
def slowed(browser, factor):
    """Chromium's own throttle spares workers, so its page processes are paused most of the time."""
    listed = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    renderers, done = (
        [each["id"] for each in listed if each["type"] == "renderer"],
        threading.Event(),
    )

    def stutter():
        while not done.is_set():
            for kind, seconds in ((signal.SIGSTOP, 0.005 * (factor - 1)), (signal.SIGCONT, 0.005)):
                for process in renderers:
                    with suppress(ProcessLookupError):
                        os.kill(process, kind)
                time.sleep(seconds)

    (thread := threading.Thread(target=stutter)).start()
    try:
        yield
    finally:
        done.set()
        thread.join()


@contextmanager
def opened(playwright, profile, url, factor, days_later=0):
    """The page in a browser that has just started, and that can reach no other host."""
    program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    flags = [f"--disable-{name}" for name in ("background-networking", "component-update", "sync")]
    flags.append("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
    context = playwright.chromium.launch_persistent_context(
        profile, executable_path=program, args=flags, viewport={"width": 360, "height": 640}
    )
    page = context.pages[0]
    page.set_default_timeout(300_000)
    page.add_init_script(
        f"Date = class extends Date {{ constructor(...given) {{ "
        f"super(...(given.length ? given : [Date.now() + {days_later} * 864e5])); }} }}"
    )
    page.goto(urljoin(url, "manifest.json"))  # so that the process to slow down exists
    with slowed(context.browser, factor) if factor > 1 else nullcontext():
        page.goto(url, wait_until="commit")
        yield page
    page.wait_for_timeout(LINGERING)
    context.close()


def until_advice(page):
    page.wait_for_function(ADVICE, polling=20)
    return page.evaluate(SINCE_OPENING)


def turn(page, clues):
    return page.evaluate(STEP, [f"#/solve?clues={','.join(clues)}", ".advice .primary"])[0]


def review(page, words, more=""):
    """The seconds until its first turn is shown, and until all of it is."""
    return page.evaluate(STEP, [f"#/review?guesses={','.join(words)}{more}", ".turn", ".summary"])


def four_rows(count):
    """Simulated games with their days: any opener, and then words that fit."""
    dice, start, games = random.Random(0), tw.start("classic"), []
    while len(games) < count:
        day = dice.randrange(len(first_answers()))
        answer, words = first_answers()[day], [ODD_OPENERS[len(games) % len(ODD_OPENERS)]]
        while len(words) < 3 and answer not in words:
            left = start.after(*(f"{word}={tw.score(word, answer)}" for word in words))
            words.append(dice.choice(list(left.candidates)))
        if answer not in words:
            games.append((day, [*words, answer]))
    return games


def a_players_days(visit, site, turns, games, times):
    """Add the seconds of each kind of work to `times`. Gives the files before the first advice."""
    with visit("#/solve") as page:
        times["First advice, first visit"].append(until_advice(page))
        early = [site / path for path in page.evaluate(DOWNLOADED)]
        page.wait_for_function("() => navigator.serviceWorker.controller")
    with visit("#/solve") as page:
        times["First advice, again that day"].append(until_advice(page))
    with visit("#/solve?clues=crane=00100", 1) as page:
        times["A turn's advice, since opening on a later day"].append(until_advice(page))
    with visit("#/solve", 2) as page:
        times["First advice, on a later day"].append(until_advice(page))
        turn(page, ["slate=00000"])
        times["A turn from then on"] += [turn(page, clues) for clues in turns]
        for day, words in games:
            for kind, more in (("A review", ""), ("With the past answers", "&remember=1")):
                first, whole = review(page, words, f"&puzzle={day}{more}")
                times[f"{kind}: its first turn"].append(first)
                times[f"{kind}: all four rows"].append(whole)
    return early


def peers_review(page, words):
    for field, word in zip(page.locator("input[type=text]").all(), words, strict=False):
        field.fill(word)
    return page.evaluate(UNTIL_STILL)


def sizes(paths):
    files = [path.read_bytes() for path in paths if path.is_file()]
    compressed, whole = sum(len(gzip.compress(file, 6)) for file in files), sum(map(len, files))
    return f"{compressed / 1000:,.0f} KB with gzip, {whole / 1000:,.0f} without"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--site", type=Path, default=Path(__file__).parents[1] / "dist/site")
    parser.add_argument("--games", type=int, default=30, help="Positions; a fifth as many reviews.")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--slowed", type=int, default=1, help="Slow the processor so many times.")
    parser.add_argument("--analyzer", type=Path, help="a build of jakearchibald/wordle-analyzer")
    args = parser.parse_args()
    url, times = hosted(args.site), defaultdict(list)
    turns, games = list(positions(args.games)), four_rows(max(1, args.games // 5))
    with sync_playwright() as playwright:
        for _ in range(args.repeats):
            with tempfile.TemporaryDirectory() as profile:

                def visit(address, days_later=0, root=url, profile=profile):
                    return opened(playwright, profile, root + address, args.slowed, days_later)

                early = a_players_days(visit, args.site, turns, games, times)
                for _, words in games if args.analyzer else ():
                    with visit("", root=hosted(args.analyzer)) as page:
                        page.wait_for_timeout(2000 * args.slowed)  # it too may start ahead
                        times["The same games by wordle-analyzer"].append(peers_review(page, words))
    timing.heading("Work", "Measured")
    for name, seconds in times.items():
        timing.row(name, f"median {statistics.median(seconds):.2f} s, at most {max(seconds):.2f} s")
    timing.row("Downloaded before the first advice", sizes(early))
    timing.row("In all", sizes(args.site.rglob("*")))


if __name__ == "__main__":
    main()
