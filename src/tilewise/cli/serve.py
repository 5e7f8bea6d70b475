"""`serve`."""

from typing import Annotated

import typer

from tilewise.cli import options as opt
from tilewise.cli.output import note, print_json


def serve(
    host: Annotated[
        str, typer.Option(help="Use 0.0.0.0 to let a phone in; the address then has a token.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 8455,
    json: opt.Json = False,
) -> None:
    """Start the web app and its API."""
    from tilewise.web import server

    def announce(address: str) -> None:
        if json:
            print_json({"url": address})
        else:
            print(f"Tilewise is at {address}", flush=True)
        note("Ctrl-C stops it.")

    server.serve(host, port, announce)
