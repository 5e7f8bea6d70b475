"""The rows of a screenshot."""

import logging
from collections.abc import Sequence
from typing import TYPE_CHECKING

from tilewise.core.errors import TilewiseError
from tilewise.core.text import joined
from tilewise.core.words import Clue, upper
from tilewise.lexicons.choices import Setup

if TYPE_CHECKING:
    from tilewise.screenshots.pixels import Picture
    from tilewise.screenshots.rows import ScannedRow
    from tilewise.screenshots.scan import Scan


def scan(setup: Setup, picture: "Picture") -> "Scan":
    from tilewise.screenshots.scan import read  # a plain hint needn't load this

    return read(picture, setup.lexicon)


def clues_in(setup: Setup, picture: "Picture") -> list[Clue]:
    """The rows as clues to go on with, after a warning for each that is in doubt."""
    rows = scan(setup, picture).rows
    for doubt in doubts(rows):
        logging.getLogger("tilewise").warning("%s If that is wrong, type the rows instead.", doubt)
    return [row.clue for row in rows]


def game_in(setup: Setup, picture: "Picture") -> list[str]:
    """The rows of a game to review."""
    if not (clues := clues_in(setup, picture)):
        raise TilewiseError("The board in the picture is empty, so there is no game to review.")
    return list(map(str, clues))


def doubts(rows: Sequence["ScannedRow"]) -> list[str]:
    return [_doubt(number, row) for number, row in enumerate(rows, 1) if not row.sure]


def _doubt(number: int, row: "ScannedRow") -> str:
    others = joined(map(upper, row.alternatives), "or") if row.alternatives else ""
    rivals = f", but may be {others}" if others else ""
    return f"Row {number} is in doubt: it is read as {upper(row.word)}={row.pattern}{rivals}."
