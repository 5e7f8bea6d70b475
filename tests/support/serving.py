"""The real web app on a loopback port: in a thread of the test's process, or as the command."""

import json
import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager

import httpx
import uvicorn

from tilewise.web.app import create_app
from tilewise.web.server import Server


@contextmanager
def served(token=None):
    settings = uvicorn.Config(create_app(token=token), log_level="error", ws="none", lifespan="off")
    server = Server(settings)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        while thread.is_alive() and not server.started:
            time.sleep(0.01)
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = server.force_exit = True
            thread.join()


@contextmanager
def serve_command(*options):
    """Gives the JSON of `tilewise serve`. The command must end cleanly."""
    command = [sys.executable, "-m", "tilewise", "serve", "--json", *map(str, options)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as server:
        try:
            addresses = json.loads(server.stdout.readline())
            port = httpx.URL(addresses["url"]).port
            httpx.get(f"http://127.0.0.1:{port}", trust_env=False, timeout=60)  # it is serving now
            yield addresses
        finally:
            server.terminate()
        notes = server.stderr.read()
    assert server.returncode == 0 and notes.endswith("Ctrl-C stops it.\n"), notes


def events(response):
    lines = filter(None, response.iter_lines())
    for kind in lines:
        yield kind.removeprefix("event: "), json.loads(next(lines).removeprefix("data: "))
