"""From what a player asks for to a game."""

import secrets
from dataclasses import dataclass, field
from functools import cached_property

from tilewise.core.boards import Boards
from tilewise.core.calendar import chosen_puzzle
from tilewise.core.errors import TilewiseError, counted
from tilewise.core.files import FilePath
from tilewise.core.lexicon import Lexicon
from tilewise.core.position import Position
from tilewise.core.rules import Rule
from tilewise.core.words import Word
from tilewise.game.deal import Deal, Kind, draw
from tilewise.game.match import Match
from tilewise.game.round import Round
from tilewise.lexicons.loading import History, start
from tilewise.lexicons.shipped import Shipped, schedule


@dataclass(frozen=True)
class Dealer:
    """A request for a game: today's, unless it names another day or another kind.

    >>> Dealer(puzzle=209).deal().answers, Dealer(puzzle=209, history={209: "crane"}).deal().answers
    (('tangy',), ('crane',))
    """

    puzzle: int | None = None
    chosen: tuple[str, ...] = ()
    """The answers, if the player gives them."""
    random: bool = False
    seed: int | None = None
    absurdle: bool = False
    boards: int | None = None
    rule: Rule = Rule.NORMAL
    words: str | None = None
    answers: FilePath | None = None
    guesses: FilePath | None = None
    history: History = field(default_factory=dict)
    solver_sees_history: bool = True

    def __post_init__(self) -> None:
        asked = {
            "a day": self.puzzle is not None,
            "--answer": bool(self.chosen),
            "--random": self.random,
            "--absurdle": self.absurdle,
        }
        if len(names := [name for name, wanted in asked.items() if wanted]) > 1:
            raise TilewiseError(f"Choose one game: {' or '.join(names)}.")
        if self.absurdle and self._count != 1:
            raise TilewiseError("Absurdle has one board. Leave out --boards.")
        if self.chosen and self._count != len(self.chosen):
            raise TilewiseError(
                f"--boards {self.boards} needs {counted(self._count, 'answer')}, "
                f"but --answer has {len(self.chosen)}. Join them with commas."
            )

    @cached_property
    def day(self) -> int | None:
        """The number, if this is a day's game. It holds past midnight."""
        return None if self.chosen or self.random or self.absurdle else chosen_puzzle(self.puzzle)

    @cached_property
    def slot(self) -> str:
        """The same for requests that resume each other's game. Rule and history play no part."""
        if self.day is not None:
            game = f"day {self.day}"
        elif self.random:
            game = "random" if self.seed is None else f"random {self.seed}"
        else:
            game = " ".join(["chosen", *self._chosen]) if self.chosen else "absurdle"
        words = "" if self.words in (None, Shipped.NYT) else self.words
        lists = self._pool.fingerprint if self.answers or self.guesses else ""
        return f"{game}/{self._count}/{words}/{lists}"

    def deal(self) -> Deal:
        Boards.of(Position(self._pool, self.rule), self._count)  # refuses what can't be played
        kind, answers = self._undated() if self.day is None else self._daily(self.day)
        return Deal(kind, self.day, answers, self.rule)

    def begin(self, deal: Deal | None = None) -> Round:
        """Before the first guess of a new deal, or of one that this request dealt earlier."""
        deal = deal or self.deal()
        position = Position(_including(self._lexicon(deal), deal.answers), deal.rule)
        match = Match.of(position, *deal.answers) if deal.answers else Match.absurdle(position)
        return Round(deal, match)

    def _daily(self, day: int) -> tuple[Kind, tuple[Word, ...]]:
        scheduled = schedule()[day % len(schedule())]
        if self._count > 1 or self.answers:
            return Kind.DRAWN, draw(self._pool, self._count, f"day {day} {self._count}", scheduled)
        if self.words in (None, Shipped.NYT) and day in self.history:
            return Kind.NYT, (self.history[day],)
        return Kind.SCHEDULE, (scheduled,)

    def _undated(self) -> tuple[Kind, tuple[Word, ...]]:
        if self.random:
            seed = secrets.token_hex() if self.seed is None else self.seed
            return Kind.RANDOM, draw(self._pool, self._count, f"random {seed}")
        return (Kind.CHOSEN, self._chosen) if self.chosen else (Kind.ABSURDLE, ())

    @property
    def _count(self) -> int:
        return (len(self.chosen) or 1) if self.boards is None else self.boards

    @cached_property
    def _chosen(self) -> tuple[Word, ...]:
        return tuple(map(Position(self._pool).check, self.chosen))

    @cached_property
    def _pool(self) -> Lexicon:
        """What answers are drawn from. Never `nyt`, whose weights change with the history."""
        words = self.words if self.words and self.words != Shipped.NYT else Shipped.CLASSIC
        return start(words, answers=self.answers, guesses=self.guesses).lexicon

    def _lexicon(self, deal: Deal) -> Lexicon:
        if self.answers or not (deal.kind is Kind.NYT or self.words == Shipped.NYT):
            return self._pool
        history = self.history if self.solver_sees_history else {}
        return start(Shipped.NYT, guesses=self.guesses, puzzle=deal.puzzle, history=history).lexicon


def _including(lexicon: Lexicon, answers: tuple[Word, ...]) -> Lexicon:
    """For an unlisted answer all words become answers: adding it alone would point hints at it."""
    if all(map(lexicon.probability, answers)):
        return lexicon
    if all(word in lexicon.spellings.ids for word in answers):
        return lexicon.opened()
    return Lexicon([*lexicon.guesses, *answers], name=f"all of {lexicon.name}")
