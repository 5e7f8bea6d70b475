"""`serve`."""

import io
from typing import Annotated

from rich.text import Text

from tilewise.cli import options as opt
from tilewise.cli.output import note, out
from tilewise.cli.params import Option
from tilewise.cli.streams import print_json
from tilewise.operations.players import AddressesJson
from tilewise.operations.replies import filled


def serve(
    host: Annotated[
        str,
        Option(
            metavar="ADDRESS", help="Use 0.0.0.0 to let phones in, by a QR code that is printed."
        ),
    ] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535, help="0 picks a free one.")] = 8455,
    new_token: Annotated[
        bool, Option("--new-token", help="Sign every phone out. Their games stay.")
    ] = False,
    json: opt.Json = False,
) -> None:
    """Start the web app and its API."""
    from tilewise.web import server

    def announce(addresses: server.Addresses) -> None:
        if json:
            print_json(filled(AddressesJson, addresses))
        else:
            print(f"Tilewise is at {addresses.url}", flush=True)
            if addresses.invitation:
                _invite(addresses.invitation)
        note("Ctrl-C stops it.")

    server.serve(host, port, announce, new_token)


def _invite(address: str) -> None:
    import segno

    print(f"That address is your own. The household's phones sign in at\n{address}", flush=True)
    drawing = io.StringIO()
    segno.make(address, micro=False).terminal(drawing, border=2, compact=True)
    blocks = drawing.getvalue()
    if blocks.encode(out.encoding, "replace").decode(out.encoding) == blocks:
        # The blocks draw the code's light parts, so it needs these colours on any terminal.
        out.print(Text(blocks.rstrip("\n"), "bright_white on black"), soft_wrap=True)
