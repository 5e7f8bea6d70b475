"""Replies that the site has at hand before its engine has started: each day's first word."""

import json
import os
import tempfile
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from unittest.mock import patch

from tilewise.core.calendar import players_day
from tilewise.history.stored import save_answers
from tilewise.operations.operation import operation_in

_SWITCHES = "hard", "safe", "any_word"


def questions(puzzle: int) -> Iterator[tuple[str, dict[str, object]]]:
    """As Solve asks them before the first guess."""
    start = {"words": "nyt", "boards": 1, "puzzle": puzzle}
    for values in product((False, True), repeat=len(_SWITCHES)):
        yield "hint", start | dict(zip(_SWITCHES, values, strict=True)) | {"top": 8}
    for hard in (False, True):
        yield "candidates", start | {"hard": hard, "top": 0}


def write_replies(folder: Path, answers: list[tuple[int, str]], days: range) -> None:
    """A file for each day, by the same operations, on a store that has only these answers."""
    folder.mkdir(exist_ok=True)
    settings = {"TILEWISE_EFFORT": "1"}
    with (
        tempfile.TemporaryDirectory() as home,
        patch.dict(os.environ, settings, TILEWISE_HOME=home),
    ):
        save_answers(answers)
        for puzzle in days:
            replies = [
                (name, given, _reply(name, given, puzzle)) for name, given in questions(puzzle)
            ]
            text = json.dumps(replies, separators=(",", ":"), default=list)
            (folder / f"{puzzle}.json").write_text(text)


def _reply(name: str, given: dict[str, object], puzzle: int) -> object:
    operation, day = operation_in("advice", name), players_day.set(puzzle)
    try:
        return operation.function(operation.asked(given))
    finally:
        players_day.reset(day)
