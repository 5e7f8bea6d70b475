"""A game with a referee: it knows the answers, and scores the player's guesses."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import reduce
from itertools import accumulate, chain

from tilewise.core.boards import Boards, Row
from tilewise.core.errors import IllegalGuessError, TilewiseError
from tilewise.core.lexicon import Lexicon
from tilewise.core.position import MAX_CLUES, Position, Strategy
from tilewise.core.words import Word, upper
from tilewise.game import absurdle
from tilewise.game.deal import Deal
from tilewise.solver.advice import Suggestion
from tilewise.solver.best import best
from tilewise.solver.boards import guesses_for, rank_boards
from tilewise.solver.strategies import DEFAULT, resolve


@dataclass(frozen=True)
class Game:
    """It never changes: `after` gives the next one."""

    deal: Deal
    boards: Boards
    overtime: bool = False
    """Whether it goes on past its limit, as in autoplay."""

    @classmethod
    def of(cls, deal: Deal, lexicon: Lexicon) -> "Game":
        """Before the first guess. The lexicon must have the deal's answers."""
        return cls(deal, Boards.of(Position(lexicon, deal.rule), len(deal.answers) or 1))

    @property
    def lexicon(self) -> Lexicon:
        return self.boards.lexicon

    @property
    def rows(self) -> list[Row]:
        return self.boards.rows

    @property
    def guesses(self) -> tuple[Word, ...]:
        return tuple(row.word for row in self.rows)

    @property
    def limit(self) -> int | None:
        """The guesses allowed. Absurdle has no limit."""
        return self.boards.limit if self.deal.answers else None

    @property
    def solved(self) -> bool:
        return self.boards.won

    @property
    def won(self) -> bool:
        """Whether it was solved within the limit."""
        return self.solved and len(self.rows) <= (self.limit or MAX_CLUES)

    @property
    def over(self) -> bool:
        last = self.limit if self.limit and not self.overtime else MAX_CLUES
        return self.solved or len(self.rows) >= last

    @property
    def score(self) -> str:
        return f"{len(self.rows) if self.won else 'X'}/{self.limit or '∞'}"

    def after(self, *guesses: str) -> "Game":
        """Raises `IllegalGuessError` or `NotationError`, which cost no turn."""
        return reduce(Game._scored, guesses, self)

    def steps(self, *guesses: str, then: str | Strategy | None = None) -> Iterator["Game"]:
        """The game after each guess: the given ones, and `then` a strategy's until it is solved.

        The given ones are checked at once. The strategy plays on past the limit.
        """
        given = list(accumulate(guesses, Game._scored, initial=self))
        return chain(given[1:], given[-1]._played_on(then) if then else ())

    def next_guess(self, strategy: str | Strategy = DEFAULT) -> Word:
        """The first of the suggestions, which never look at the answers."""
        for word in guesses_for(self.boards, self._chooser(strategy)):
            return word
        raise TilewiseError("The strategy has no guess.")

    def suggestions(self, strategy: str | Strategy = DEFAULT, top: int = 10) -> list[Suggestion]:
        return [] if self.over else rank_boards(self.boards, self._chooser(strategy), top)

    def document(self) -> dict[str, object]:
        """As JSON. The answers stay null until the game is over."""
        answers = list(self.deal.answers or self.guesses[-1:] * self.won) if self.over else []
        return {
            "kind": self.deal.kind,
            "puzzle": self.deal.puzzle,
            "lexicon": self.lexicon.name,
            "rule": self.deal.rule,
            "limit": self.limit,
            "rows": [row.document() for row in self.rows],
            "remaining": [position.remaining for position in self.boards.positions],
            "won": self.won,
            "over": self.over,
            "answers": answers or None,
        }

    def _scored(self, guess: str) -> "Game":
        word = self.boards.check(guess)
        if self.over:
            raise IllegalGuessError(
                f"{upper(word)} comes too late: all {len(self.rows)} guesses are used."
            )
        if not self.deal.answers:
            return replace(self, boards=Boards((absurdle.reply(self.boards.positions[0], word),)))
        return replace(self, boards=self.boards.scored(word, self.deal.answers))

    def _played_on(self, strategy: str | Strategy) -> Iterator["Game"]:
        game = replace(self, overtime=True)
        while not game.over:
            yield (game := game.after(game.next_guess(strategy)))

    def _chooser(self, strategy: str | Strategy) -> Strategy:
        chooser = resolve(strategy)
        return absurdle.strategy if chooser is best and not self.deal.answers else chooser
