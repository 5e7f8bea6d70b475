"""Keeping right-to-left words in their places.

A terminal turns a run of Hebrew or Arabic round, and takes along the numbers and signs within and
after it. That is right for a word and for a row of tiles, but would shuffle a table's columns.
"""

import re

from rich.console import Console, ConsoleOptions, ConsoleRenderable, RenderHook, RenderResult
from rich.segment import Segment
from rich.text import Text

LEFT_TO_RIGHT, RIGHT_TO_LEFT = "\u200e", "\u200f"
"""Marks that count as a letter of that direction, and show nothing."""

_WORD = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]{2,}+"
_WORDS = re.compile(f"{_WORD}(?: {_WORD})*+(?!['_%])")
"""A mark inside a string of SQL would change what a copied query selects."""


def anchored(text: str) -> str:
    """The text with a mark after each right-to-left word, so what follows stays on its right."""
    return text if text.isascii() else _WORDS.sub(rf"\g<0>{LEFT_TO_RIGHT}", text)


def turned(row: Text) -> Text:
    """A row of right-to-left tiles, marked so that the outer frames turn round with their letters.

    A terminal keeps a mark in the cell before it, so each pair gets a space of its own.
    """
    marks = LEFT_TO_RIGHT + RIGHT_TO_LEFT
    return Text.assemble(" ", marks, row, " ", marks[::-1])


class Anchors(RenderHook):
    """Anchors all that a console prints, once it is laid out."""

    def process_renderables(self, renderables: list[ConsoleRenderable]) -> list[ConsoleRenderable]:
        return list(map(_Anchored, renderables))


class _Anchored:
    def __init__(self, renderable: ConsoleRenderable) -> None:
        self._renderable = renderable

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for text, style, control in console.render(self._renderable, options):
            yield Segment(anchored(text), style, control)
