"""Every operation of the front doors, each defined once: its request, its reply and its work.

The server's routes, OpenAPI, the browser's dispatch, `--json`, the pages' types and the reference
in the docs all derive from these definitions. Nothing here knows of a terminal or of HTTP.

To add one, write a function in any module here, mark it with `operation`, and run `make generated`.
"""
