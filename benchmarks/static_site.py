"""The static site in Chromium, on loopback: its size and its times. Run `make site` first."""

import argparse
import gzip
import os
import shutil
import signal
import statistics
import tempfile
import threading
import time
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import NamedTuple

import timing
from playwright.sync_api import sync_playwright
from web_app import positions

from tilewise.core.calendar import today

ADVICE = "() => document.querySelector('.advice .primary')"
DRAWN = "() => document.querySelector('.entry input') && document.querySelector('progress')"
TURN = """async (clues) => {
    const started = performance.now();
    location.hash = `#/solve?clues=${clues}`;
    await new Promise((resolve) => addEventListener("hashchange", resolve, { once: true }));
    do await new Promise(requestAnimationFrame);
    while (!document.querySelector(".advice .primary"));
    return (performance.now() - started) / 1000;
}"""


class Visit(NamedTuple):
    """In seconds."""

    drawn: float
    advised: float
    turns: list[float]


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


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


def visit(playwright, profile, url, factor, puzzle, games=()):
    """Open Solve in a browser that has just started, and then play the games."""
    program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    quiet = [f"--disable-{name}" for name in ("background-networking", "component-update", "sync")]
    context = playwright.chromium.launch_persistent_context(
        profile, executable_path=program, args=quiet, viewport={"width": 360, "height": 640}
    )
    page = context.pages[0]
    page.set_default_timeout(300_000)
    page.goto(f"{url}icon.svg")  # so that the process to slow down exists
    with slowed(context.browser, factor) if factor > 1 else nullcontext():
        page.goto(f"{url}#/solve?puzzle={puzzle}", wait_until="commit")
        moments = []
        for condition in (DRAWN, ADVICE):
            page.wait_for_function(condition)
            moments.append(page.evaluate("() => performance.now() / 1000"))
        page.wait_for_function("() => navigator.serviceWorker.controller")
        turns = [page.evaluate(TURN, ",".join(clues)) for clues in games]
    context.close()
    return Visit(*moments, turns)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--site", type=Path, default=Path(__file__).parents[1] / "dist/site")
    parser.add_argument("--games", type=int, default=30)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--slowed", type=int, default=1, help="Slow the processor so many times.")
    args = parser.parse_args()
    files = [path.read_bytes() for path in args.site.rglob("*") if path.is_file()]
    ThreadingHTTPServer.request_queue_size = 128
    host = ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=args.site))
    threading.Thread(target=host.serve_forever, daemon=True).start()
    url, games = f"http://127.0.0.1:{host.server_port}/", positions(args.games)
    firsts, agains, next_days = [], [], []
    with sync_playwright() as playwright:
        for _ in range(args.repeats):
            with tempfile.TemporaryDirectory() as profile:
                visiting = partial(visit, playwright, profile, url, args.slowed)
                firsts.append(visiting(today()))
                agains.append(visiting(today()))
                next_days.append(visiting(today() + 1, games))  # the first repeat plays them all
    turns = next_days[0].turns
    timing.heading("Work", "Measured")
    for name, seconds in {
        "Drawn, with the engine's progress": [each.drawn for each in firsts],
        "First advice, first visit": [each.advised for each in firsts],
        "First advice, again that day": [each.advised for each in agains],
        "First advice, on a later day": [each.advised for each in next_days],
        "A turn": turns,
        "A turn after one row": turns[::2],
    }.items():
        timing.row(name, f"median {statistics.median(seconds):.2f} s, at most {max(seconds):.2f} s")
    compressed, whole = sum(len(gzip.compress(file, 6)) for file in files), sum(map(len, files))
    timing.row("Download", f"{compressed / 1e6:.1f} MB with gzip, {whole / 1e6:.1f} without")


if __name__ == "__main__":
    main()
