"""The real web app on a loopback port: in a thread of the test's process, or as the command."""

import json
import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from functools import partial

import httpx
import uvicorn
from starlette.datastructures import MutableHeaders

from tilewise.web.app import create_app
from tilewise.web.server import Server


def client_of(url):
    """For loopback: no proxy, and no certificates, which take longer to load than most tests."""
    return httpx.Client(base_url=url, timeout=120, trust_env=False, verify=False)


async def _cacheable(app, scope, receive, send):
    async def marking(message):
        if "headers" in message and scope["path"].endswith((".js", ".css", ".svg")):
            MutableHeaders(scope=message)["Cache-Control"] = "max-age=3600"
        await send(message)

    await app(scope, receive, marking)


@contextmanager
def served(token=None, caching=False):
    """With `caching`, a browser may keep the scripts and styles without asking again."""
    app = partial(_cacheable, create_app(token=token)) if caching else create_app(token=token)
    settings = uvicorn.Config(app, interface="asgi3", log_level="error", ws="none", lifespan="off")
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
