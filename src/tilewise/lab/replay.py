"""Replaying real puzzles, each with only what was known before it."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from tilewise.core.errors import TilewiseError
from tilewise.core.position import Position, Strategy
from tilewise.core.progress import Progress, silent
from tilewise.core.text import listed, quoted
from tilewise.core.words import Word
from tilewise.lab.benchmark import Played, Report, bench

_RANGE = re.compile(r"\s*(\d{1,6})\s*(?:(?:-|–|\.\.)\s*(\d{1,6})\s*)?")


def parse_puzzles(text: str) -> range:
    """Both ends included.

    >>> parse_puzzles("1689-1890"), parse_puzzles("209")
    (range(1689, 1891), range(209, 210))
    """
    match = _RANGE.fullmatch(text.replace(",", ""))
    if not match or not (puzzles := range(int(match[1]), int(match[2] or match[1]) + 1)):
        raise TilewiseError(f"{quoted(text)} is not a range of puzzles. Write it as 1689-1890.")
    return puzzles


def answers_of(puzzles: Iterable[int], history: Mapping[int, Word]) -> dict[int, Word]:
    if missing := [puzzle for puzzle in puzzles if puzzle not in history]:
        raise TilewiseError(
            f"The history has no past answer for puzzle {listed(missing, 5)}.",
            tip="Run `tilewise history sync`, or give --history FILE.",
        )
    return {puzzle: history[puzzle] for puzzle in puzzles}


def replay(
    answers: Mapping[int, Word],
    start_of: Callable[[int], Position],
    strategy: str | Strategy,
    *,
    opener: str | None = None,
    seeds: Iterable[int] = (0,),
    progress: Progress = silent,
) -> Report:
    """Play each puzzle from its own start. An answer that the lexicon lacks is a failure."""
    if not answers:
        raise TilewiseError("A replay needs at least one puzzle.")
    seeds = list(seeds)
    played: list[Played] = []
    for done, (puzzle, answer) in enumerate(answers.items(), 1):
        report = bench(start_of(puzzle), strategy, opener=opener, answers=[answer], seeds=seeds)
        played += [game._replace(puzzle=puzzle) for game in report.played]
        progress(done, len(answers))
    return replace(report, played=tuple(played))
