"""`scan`."""

from typing import Annotated

import typer
from rich.text import Text

from tilewise.cli import options as opt
from tilewise.cli.board import tiles
from tilewise.cli.option_sets import grouped
from tilewise.cli.output import print_json, say, wrap
from tilewise.coach import pictures
from tilewise.operations.advice import ScanJson
from tilewise.operations.replies import filled


@grouped
def scan(
    lists: opt.Lists,
    image: Annotated[
        str, typer.Argument(metavar="IMAGE", help="A PNG, JPEG or WebP; - for standard input.")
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
