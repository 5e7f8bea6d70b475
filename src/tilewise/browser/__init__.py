"""The front door for a browser: the pages call it in a worker, in place of the server."""
