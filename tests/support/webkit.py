"""WebKitGTK's own browser on a virtual screen: the nearest to an iPhone's that runs on Linux.

WebDriver ends its session with the network process, and keeps no storage on disk. So the browser
runs as a person's would, and a script in the page acts as the player.
"""

import os
import shutil
import signal
import subprocess
from contextlib import contextmanager
from pathlib import Path

BROWSER = next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"), None)
IS_INSTALLED = bool(BROWSER and shutil.which("Xvfb"))


@contextmanager
def _running(command, **settings):
    quiet = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, start_new_session=True, **quiet, **settings) as process:
        try:
            yield process
        finally:
            os.killpg(process.pid, signal.SIGTERM)


@contextmanager
def webkit(url, home):
    """Gives a function that ends its network process, and so closes IndexedDB, as iOS does."""
    with _running(["Xvfb", "-displayfd", "1", "-nolisten", "tcp"]) as screen:
        settings = {
            "DISPLAY": f":{int(screen.stdout.readline())}",
            "HOME": str(home),
            "NO_AT_BRIDGE": "1",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        }
        with _running([BROWSER, "--geometry=390x800", url], env=settings) as browser:
            yield lambda: os.kill(_network_process(browser.pid), signal.SIGKILL)


def _network_process(browser):
    lists = Path(f"/proc/{browser}/task").glob("*/children")
    children = (child for listed in lists for child in listed.read_text().split())
    return next(
        int(each) for each in children if "Network" in Path(f"/proc/{each}/comm").read_text()
    )
