"""Choosing one guess for several boards."""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice

import numpy as np

from tilewise.core.boards import Boards
from tilewise.core.errors import TilewiseError
from tilewise.core.lexicon import Lexicon
from tilewise.core.position import Position, Strategy
from tilewise.core.text import counted, percentage
from tilewise.core.words import Word
from tilewise.solver.advice import Advice, Suggestion, Tried, advise
from tilewise.solver.best import best
from tilewise.solver.greedy import Greedy, ranked
from tilewise.solver.manners import is_familiar, offensive_to_avoid
from tilewise.solver.splits import Splits, measure
from tilewise.solver.strategies import DEFAULT, Adviser, guesses_of, led_by, resolve


def guesses_for(boards: Boards, strategy: str | Strategy = DEFAULT) -> Iterator[Word]:
    """The guesses to advise, from the best down.

    Once each guess left has to solve a board, the possible answers come first, from the likeliest
    down. Until then these are the `strategy_guesses`.
    """
    unsolved = boards.unsolved
    if not unsolved:
        return iter(())
    adviser, position = resolve(strategy), _with_game_limit(boards, unsolved[0])
    _check_safe(boards, adviser)
    if len(unsolved) == 1:
        return adviser.advised(position)
    guesses = strategy_guesses(boards, adviser)
    if 0 < position.guesses_left <= len(unsolved):
        guesses = led_by(_possible_answers(unsolved), guesses)
    if adviser.any_word:
        return guesses
    never = frozenset.intersection(
        *(offensive_to_avoid(_with_game_limit(boards, p)) for p in unsolved)
    )
    return (word for word in guesses if word not in never)


def _check_safe(boards: Boards, adviser: Adviser) -> None:
    if adviser.safe and len(boards.positions) > 1:
        raise TilewiseError("A sure win is looked for on one board only.", tip="Leave out --safe.")


def strategy_guesses(boards: Boards, strategy: str | Strategy = DEFAULT) -> Iterator[Word]:
    """What the strategy itself plays on boards that are not all solved, from the best down.

    Greedy strategies sum their figure over the unsolved boards, and `best` sums bits and chances
    to win. Any other strategy plays the board with the fewest words as a single game. The last
    board is a single game for every strategy.
    """
    adviser, unsolved = resolve(strategy), boards.unsolved
    _check_safe(boards, adviser)
    if len(unsolved) == 1 or not (adviser.base is best or isinstance(adviser.base, Greedy)):
        narrowest = min(unsolved, key=lambda position: position.remaining)
        return guesses_of(adviser, _with_game_limit(boards, narrowest))
    # A board's known answer has to be played anyway, and may tell something of the other boards.
    known = dict.fromkeys(min(p.candidates) for p in unsolved if p.remaining == 1)
    return led_by(known, _by_sums(unsolved, adviser.base))


def _with_game_limit(boards: Boards, position: Position) -> Position:
    """One board keeps its own limit. Several share a higher one."""
    return position if len(boards.positions) == 1 else position.with_limit(boards.limit)


def _by_sums(unsolved: list[Position], chooser: Strategy) -> Iterator[Word]:
    sums = _summed(unsolved)
    cost = chooser.cost(sums) if isinstance(chooser, Greedy) else -sums.promise
    cost = np.where((sums.groups > len(unsolved)) | (sums.probability > 0), cost.round(9), np.inf)
    yield from ranked(unsolved[0], sums.ids, cost, -sums.probability, -sums.bits)


def _possible_answers(unsolved: list[Position]) -> dict[Word, None]:
    """Those of all boards: by the chance to solve one, then by bits, then by spelling."""
    words = {word for position in unsolved for word in position.candidates}
    bits, ids = _summed(unsolved).bits, unsolved[0].lexicon.spellings.ids
    order = sorted((-round(_chance(unsolved, w), 12), -bits[ids[w]], w) for w in words)
    return dict.fromkeys(word for *_, word in order)


def _chance(unsolved: list[Position], word: Word) -> float:
    """The chance that the word solves some board."""
    return 1 - math.prod(1 - position.candidates.get(word, 0) for position in unsolved)


def advise_boards(
    boards: Boards, strategy: str | Strategy = DEFAULT, top: int = 10, tried: Iterable[str] = ()
) -> Advice:
    """As `advise`. Figures are sums over the boards, but `probability` is that of solving any."""
    _check_safe(boards, resolve(strategy))
    if len(boards.unsolved) <= 1 or top < 0:
        return advise(_with_game_limit(boards, boards.foremost), strategy, top, tried)
    words = islice(guesses_for(boards, strategy), top)
    own = dict.fromkeys(map(boards.check, tried))
    sums = _summed(boards.unsolved)
    return Advice(
        [_suggestion(boards.unsolved, sums, word) for word in words],
        [Tried(_suggestion(boards.unsolved, sums, word), None) for word in own],
    )


def _suggestion(unsolved: list[Position], sums: Splits, word: Word) -> Suggestion:
    place, chance = unsolved[0].lexicon.spellings.ids[word], _chance(unsolved, word)
    bits, expected, worst, groups = (float(column[place]) for column in sums[1:5])
    before = counted(sum(position.remaining for position in unsolved), "word")
    comment = f"leaves {expected:,.1f} of the {before} on these boards, on average"
    if chance == 1:
        comment = "is the answer of a board"
    elif chance >= 0.01:
        comment = f"solves a board {percentage(chance)} of the time, and {comment}"
    figures = bits, expected, int(worst), int(groups), chance
    return Suggestion(word, *figures, familiar=is_familiar(word), comment=f"It {comment}.")


def _summed(positions: list[Position]) -> Splits:
    each = [_measured(p.lexicon, p.candidate_ids.tobytes()) for p in positions]
    return Splits(
        each[0].ids, *(sum(column[1:], column[0]) for column in list(zip(*each, strict=True))[1:])
    )


@lru_cache(maxsize=128)
def _measured(lexicon: Lexicon, candidates: bytes) -> Splits:
    """Cached, since many boards and games pass through the same candidates."""
    position = Position(lexicon).among(np.frombuffer(candidates, np.intp))
    return measure(position, position.legal_ids())
