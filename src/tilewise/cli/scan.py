"""`scan`."""

from typing import Annotated

from rich.text import Text

from tilewise.cli import options as opt
from tilewise.cli.board import tiles
from tilewise.cli.output import say, wrap
from tilewise.cli.params import Argument
from tilewise.cli.streams import print_json
from tilewise.coach import pictures
from tilewise.operations.advice import ScanJson
from tilewise.operations.replies import filled


def scan(
    lists: opt.Lists,
    image: Annotated[
        str, Argument(metavar="IMAGE", help="A PNG, JPEG or WebP; - for standard input.")
    ],
    high_contrast: opt.HighContrast = False,
    json: opt.Json = False,
) -> None:
    """Read the words and colours of a board from a screenshot."""
    setup = lists.choices().resolve()
    reading = pictures.scan(setup, image)
    if json:
        print_json(filled(ScanJson, reading))
        return
    rows = reading.rows
    for row in rows:
        mark = "" if row.sure else "  ?"
        drawn = tiles(setup.lexicon, row.clue, high_contrast)
        say(Text.assemble(drawn, (f"  {row.clue}", "dim"), mark))
    if not rows:
        say("The board is empty.")
    for doubt in pictures.doubts(rows):
        wrap(doubt, "yellow")
