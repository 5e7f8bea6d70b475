"""A plain static host on loopback. It serves a folder under a path, with no special headers."""

import threading
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer


class Host(ThreadingHTTPServer):
    """`folder` may be changed, as by a release. While `is_down`, it hangs up on every request."""

    request_queue_size = 128

    def __init__(self, folder, path):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder, self.path, self.is_down, self.asked = folder, path, False, []
        self.url = f"http://127.0.0.1:{self.server_port}{path}"

    def handle_error(self, *_):
        """A browser that closes a tab hangs up in mid-file."""


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, request, address, host):
        super().__init__(request, address, host, directory=str(host.folder))

    def do_GET(self):
        if self.server.is_down:
            return
        if not self.path.startswith(self.server.path):
            self.send_error(404)
            return
        self.path = "/" + self.path.removeprefix(self.server.path)
        self.server.asked.append(self.path)
        super().do_GET()

    def log_message(self, *_):
        pass


@contextmanager
def hosted(folder, path="/some/where/"):
    with Host(folder, path) as host:
        threading.Thread(target=host.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()
