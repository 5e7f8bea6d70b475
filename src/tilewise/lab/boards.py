"""Benchmarking on several boards, whose games are too many to play them all."""

from collections.abc import Iterable

import numpy as np

from tilewise.core.boards import Boards
from tilewise.core.errors import TilewiseError
from tilewise.core.position import MAX_CLUES, Position, Strategy
from tilewise.core.progress import Progress, silent
from tilewise.core.words import Pattern, Word, pattern_of
from tilewise.lab.benchmark import Played, Report, strategy_name
from tilewise.solver.boards import guesses_for
from tilewise.solver.strategies import resolve

GAMES = 1000


def bench_boards(
    start: Position,
    count: int,
    games: int,
    strategy: str | Strategy,
    *,
    opener: str | None = None,
    seeds: Iterable[int] = (0,),
    progress: Progress = silent,
) -> Report:
    """For each seed, so many games with different answers on their boards, drawn evenly."""
    empty, seeds = Boards.of(start, count), list(seeds)
    if count > start.remaining:
        raise TilewiseError(f"{count} boards need more than {start.remaining} answers.")
    opener, played = None if opener is None else start.check(opener), []
    for seed in seeds:
        dice, chooser = np.random.default_rng(seed), resolve(strategy, seed)
        first = opener or next(guesses_for(empty, chooser))
        outcomes = start.outcomes(first)
        for _ in range(games):
            answers = start.lexicon.words_at(dice.choice(start.candidate_ids, count, replace=False))
            guesses = _played(answers, first, outcomes, chooser)
            played.append(Played("/".join(answers), guesses, seed))
            progress(len(played), games * len(seeds))
    return Report(strategy_name(strategy), start, tuple(played), opener, count)


def _played(
    answers: tuple[Word, ...], first: Word, outcomes: dict[Pattern, Position], chooser: Strategy
) -> tuple[Word, ...]:
    boards = Boards(tuple(outcomes[pattern_of(first, answer)] for answer in answers))
    guesses = [first]
    while not boards.won and len(guesses) < MAX_CLUES:
        guesses.append(next(guesses_for(boards, chooser)))
        boards = boards.scored(guesses[-1], answers)
    return tuple(guesses)
