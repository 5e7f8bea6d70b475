"""Letting a strategy play."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from tilewise.core.errors import IllegalGuessError, TilewiseError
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
    start: Position, answers: Iterable[Word], chooser: Strategy, opening: Sequence[Word] = ()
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
        played = [clue.word for clue in position.clues[len(start.clues) :]]
        guess = fixed_guess(opening, played, position) or first_guess(chooser, position)
        groups, outcomes = defaultdict(list), position.outcomes(guess)
        for word in words:
            groups[start.lexicon.pattern(guess, word)].append(word)
        pending += [(outcomes[pattern], group) for pattern, group in groups.items()]


def fixed_guess(opening: Sequence[Word], played: Sequence[Word], position: Position) -> Word | None:
    """The opening's next word after those `played`, or None if it is the strategy's turn.

    Hard mode may forbid the word. The strategy then takes over for the rest of the game.
    """
    turn = len(played)
    if turn >= len(opening) or list(played) != list(opening[:turn]):
        return None
    try:
        return position.check(opening[turn])
    except IllegalGuessError:
        return None
