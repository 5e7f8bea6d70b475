"""Playing a game turn by turn, for players that can't be asked once for many games."""

import inspect
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial

from tilewise.core.boards import Boards
from tilewise.core.position import MAX_CLUES, Position, Strategy
from tilewise.core.stopping import check_wanted
from tilewise.core.words import Clue, Word
from tilewise.game.autoplay import fixed_guess
from tilewise.lab.schedules import Match

Chooser = Callable[[Boards], Word]

_EXTRAS = ("seed", "boards")


class Turns:
    """Plays the games of one benchmark. It remembers what they have in common."""

    def __init__(self, opening: Sequence[Word], deterministic: bool) -> None:
        self.opening, self._deterministic = opening, deterministic
        self._chosen: dict[object, Word] = {}
        self._after = lru_cache(maxsize=512)(Position.after)

    def of(self, start: Position, match: Match, choose: Chooser) -> Iterator[tuple[Word, Boards]]:
        """Each guess, with the boards after it. A game that is not won ends after `MAX_CLUES`."""
        boards = Boards.of(start, len(match.answers))
        played: list[Word] = []
        while not boards.won and len(start.clues) + len(played) < MAX_CLUES:
            check_wanted()
            guess = fixed_guess(self.opening, played, boards.foremost)
            played.append(guess := guess or self._choice(match, boards, choose))
            boards = Boards(
                tuple(map(partial(self._scored, guess), boards.positions, match.answers))
            )
            yield guess, boards

    def _choice(self, match: Match, boards: Boards, choose: Chooser) -> Word:
        if not self._deterministic:
            return choose(boards)
        key = match.seed, match.puzzle, *(position.clues for position in boards.positions)
        if key not in self._chosen:
            self._chosen[key] = choose(boards)
        return self._chosen[key]

    def _scored(self, guess: Word, position: Position, answer: Word) -> Position:
        clue = Clue(guess, position.lexicon.pattern(guess, answer))
        return position if position.won else self._after(position, clue)


def can_play(start: Position, match: Match) -> bool:
    """Whether the answers are candidates. Any other game is a failure before its first guess."""
    return all(answer in start.candidates for answer in match.answers)


def extras_of(function: Strategy) -> list[str]:
    """Which of `seed` and `boards` a user's function asks for, by a parameter without a default."""
    try:
        others = list(inspect.signature(function).parameters.values())[1:]
    except ValueError:  # some compiled functions have no signature
        return []
    return [p.name for p in others if p.name in _EXTRAS and p.default is p.empty]


def consulted(function: Strategy, boards: Boards, seed: int) -> tuple[Strategy, Position]:
    """A user's function with the extras that it asks for filled in, and the position to give it.

    Of several boards, that is the unsolved one with the fewest words.
    """
    offered = {"seed": seed, "boards": boards.positions}
    filled = partial(function, **{name: offered[name] for name in extras_of(function)})
    position = min(boards.unsolved, key=lambda position: position.remaining)
    return filled, position.with_limit(boards.limit) if boards.positions[1:] else position
