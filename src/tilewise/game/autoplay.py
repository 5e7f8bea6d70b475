"""Letting a strategy play."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from tilewise.core.errors import TilewiseError
from tilewise.core.position import MAX_CLUES, Position, Strategy
from tilewise.core.stopping import check_wanted
from tilewise.core.words import Word
from tilewise.solver.strategies import DEFAULT, first_guess, resolve


def play(position: Position, answer: str, strategy: str | Strategy = DEFAULT) -> Position:
    """The end of the game that the strategy plays from here, past six guesses if need be."""
    word = position.lexicon.word(answer)
    if word not in position.candidates:
        raise TilewiseError(f"{position.lexicon.upper(word)} can't be the answer in {position!r}.")
    return next(play_all(position, [word], resolve(strategy)))[1]


def play_all(
    start: Position, answers: Iterable[Word], chooser: Strategy, opener: str | None = None
) -> Iterator[tuple[Word, Position]]:
    """Each answer with the end of its game. The answers must be candidates.

    Games share their positions, so the strategy is asked about each only once. A game that is
    not won after `MAX_CLUES` guesses ends there.
    """
    pending = [(start, list(answers))]
    while pending:
        check_wanted()
        position, words = pending.pop()
        if position.won or len(position.clues) >= MAX_CLUES or not words:
            yield from ((word, position) for word in words)
            continue
        if opener is not None and position is start:
            guess = position.check(opener)
        else:
            guess = first_guess(chooser, position)
        groups, outcomes = defaultdict(list), position.outcomes(guess)
        for word in words:
            groups[start.lexicon.pattern(guess, word)].append(word)
        pending += [(outcomes[pattern], group) for pattern, group in groups.items()]
