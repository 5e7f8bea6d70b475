"""The real web app on a loopback port, in a thread of the test's process."""

import socket
import threading
import time
from contextlib import contextmanager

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
