"""Saving a ranking as it goes, so that a run can be resumed."""

import json
import logging
import time
from pathlib import Path
from typing import Any

from tilewise.core.errors import FileError
from tilewise.core.position import Position
from tilewise.kernels.problem import LOST
from tilewise.solver.exact.ranking import Ranking
from tilewise.storage.files import FilePath, check_format, parse_json, read_text
from tilewise.storage.writing import check_writable, write_chunks

FORMAT, VERSION = "tilewise-checkpoint", 2

SECONDS_BETWEEN_SAVES = 1.0

_SAVED_LOST = 1 << 30
"""The bound, in a file, of an opener that can't win every game."""


def recorded_fold(path: FilePath) -> str | None:
    """The folding of the search that a checkpoint is of. None if there is no checkpoint yet."""
    return str(saved["fold"]) if (saved := _read(path)) else None


def _read(path: FilePath) -> dict[str, Any]:
    if not (Path(path).exists() and (text := read_text(path))):
        return {}
    return {"fold": "none", **check_format(parse_json(text, path), path, FORMAT, VERSION)}


class Checkpoint:
    """A file of a ranking's totals and bounds. If it exists, the ranking resumes from it.

    Its figures don't depend on how many openers are ranked, so a run may resume with another `top`.
    """

    def __init__(
        self, path: FilePath, position: Position, breadth: int | None, ranking: Ranking
    ) -> None:
        self._path, self._ranking, self._saved = path, ranking, time.monotonic()
        self._is_failing, self._lexicon = False, position.lexicon
        self._problem = {
            "fold": position.lexicon.fold,
            "words": position.lexicon.fingerprint,
            "rule": position.rule,
            "clues": list(map(str, position.folded)),
            "max_guesses": position.limit,
            "breadth": breadth,
        }
        check_writable(path)
        if saved := _read(path):
            self._resume(saved)

    def save_if_due(self) -> None:
        if time.monotonic() - self._saved >= SECONDS_BETWEEN_SAVES:
            self.save()

    def save(self) -> None:
        """A failure to write is a warning and not an error, so that the search can still finish."""
        bounds = {word: min(bound, _SAVED_LOST) for word, bound in self._ranking.bounds.items()}
        results = {"totals": self._ranking.totals, "bounds": bounds}
        version = 1 if self._lexicon.fold == "none" else VERSION  # which only adds the folding
        document = {"format": FORMAT, "version": version, **self._problem, **results}
        try:
            write_chunks(self._path, [json.dumps(document), "\n"])
            self._is_failing = False
        except FileError as error:
            if not self._is_failing:
                logging.getLogger("tilewise").warning("%s Going on without saving.", error)
            self._is_failing = True
        self._saved = time.monotonic()

    def _resume(self, saved: dict[str, Any]) -> None:
        if differing := [key for key, value in self._problem.items() if saved.get(key) != value]:
            raise FileError(
                f"{self._path} is the checkpoint of a search with other {' and '.join(differing)}. "
                "Repeat that search's options, or name another file."
            )
        # A file may have a finite bound for a guess that is sure to lose.
        least = {word: bound % LOST for word, bound in self._ranking.contenders}
        for key, ceiling in (("totals", LOST), ("bounds", 0)):
            if not isinstance(saved.get(key), dict):
                raise FileError(f'{self._path} is damaged: it has no "{key}".')
            for text, cost in saved[key].items():
                word = self._lexicon.spellings.spelt.get(self._lexicon.letters(text), text)
                if type(cost) is not int or not least.get(word, LOST + 1) <= cost <= _SAVED_LOST:
                    raise FileError(f'{self._path} is damaged: "{key}" has an impossible entry.')
                self._ranking.record(word, LOST if cost == _SAVED_LOST else cost, ceiling)
