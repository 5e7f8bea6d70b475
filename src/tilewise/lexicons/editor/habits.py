"""The parameters of the editor's model, and the two files that hold them.

A word's appeal is how much the editor likes it. A word is listed if it was an answer on the NYT's
list of 2022. A category is a listed word's first use, an unlisted word's first use, or a repeat.
"""

from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import numpy as np

from tilewise.core.errors import FileError
from tilewise.core.lexicon import Floats, Ids
from tilewise.lexicons.bundled import nyt_lists
from tilewise.storage.files import FilePath, read_own_json
from tilewise.storage.writing import write_json

VERSION = 1

_SCORES_LICENCE = (
    "CC BY-SA 4.0, https://creativecommons.org/licenses/by-sa/4.0/. Derived in part from "
    "wordfreq by Robyn Speer; the NOTICE of Tilewise credits its sources."
)


@dataclass(frozen=True)
class EditorHabits:
    """Every parameter other than the words' scores. docs/maintainers/nyt.md explains them."""

    until: int
    """The fit saw only puzzles before this one."""
    baseline: list[list[float]]
    """Rows of a puzzle's number, its chance of an unlisted word, and its chance of a repeat."""
    half_life: float
    """After this many puzzles, an answer counts half towards the chances of the categories."""
    inertia: float
    """The strength of the baseline as a prior: it counts as this many answers of each category."""
    reserve: list[float]
    """For listed and for unlisted words: with less total appeal unused, their chance shrinks."""
    evenness: float
    """The shape of the gamma distribution by which true appeal varies around fitted appeal."""
    schedule_reach: int
    """How far into the schedule the NYT had got when the editor took over."""
    skipped: float
    """The factor on the appeal of a scheduled word that the NYT skipped before that point."""
    repeat_edge: float
    """The answers before about this puzzle are favoured for a repeat."""
    repeat_floor: float
    """The weight of a later answer as a repeat, against that of an early one."""
    repeat_taste: float
    """The power of a word's appeal in its weight as a repeat."""

    def baseline_shares(self, days: Ids) -> Floats:
        """`[category, i]` is the category's chance on `days[i]`, before any history is seen."""
        puzzles, *columns = np.array(self.baseline).T
        unlisted, repeats = (np.interp(days, puzzles, column) for column in columns)
        return np.array([1 - unlisted - repeats, unlisted, repeats])


_KEYS = {field.name: field.name for field in fields(EditorHabits)} | {"baseline": "outlook"}
"""Each field's key in habits.json."""


def read_model(folder: FilePath) -> tuple[EditorHabits, Floats]:
    """The habits, and each accepted word's score: the logarithm of its appeal."""
    given, scores = _read(folder, "habits"), _read(folder, "scores").get("scores")
    habits: dict[str, Any] = {key: given.get(key) for key in _KEYS.values()}
    rows = len(habits["outlook"]) if isinstance(habits["outlook"], list) else 0
    shapes = {"outlook": (rows, 3), "reserve": (2,), "scores": (len(nyt_lists().words),)}
    for name, value in (habits | {"scores": scores}).items():
        if not _are_numbers(value, shapes.get(name, ())):
            raise FileError(f'The model in {folder} has missing or broken "{name}". Fit it again.')
    return EditorHabits(*habits.values()), np.array(scores, float)


def write_model(folder: FilePath, habits: EditorHabits, scores: Floats) -> None:
    Path(folder).mkdir(parents=True, exist_ok=True)
    _write(folder, "habits", {key: getattr(habits, name) for name, key in _KEYS.items()})
    _write(folder, "scores", {"licence": _SCORES_LICENCE, "scores": scores.tolist()})


def _are_numbers(value: object, shape: tuple[int, ...]) -> bool:
    try:
        array = np.array(value)
    except ValueError:  # rows of different lengths
        return False
    return array.shape == shape and array.dtype.kind in "if" and bool(np.isfinite(array).all())


def _read(folder: FilePath, part: str) -> dict[str, Any]:
    return read_own_json(Path(folder) / f"{part}.json", f"tilewise-editor-{part}", VERSION)


def _write(folder: FilePath, part: str, content: dict[str, Any]) -> None:
    heading = {"format": f"tilewise-editor-{part}", "version": VERSION}
    write_json(Path(folder) / f"{part}.json", heading | content)
