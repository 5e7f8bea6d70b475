"""A game with a referee: it knows the answers, and scores the player's guesses."""

from dataclasses import dataclass, replace

from tilewise.core.boards import Boards, Row
from tilewise.core.errors import IllegalGuessError, TilewiseError
from tilewise.core.position import MAX_CLUES, Position, Strategy
from tilewise.core.words import Word, parse_word, upper
from tilewise.game import absurdle
from tilewise.solver.advice import Suggestion
from tilewise.solver.best import best
from tilewise.solver.boards import guesses_for, rank_boards
from tilewise.solver.strategies import DEFAULT, resolve


@dataclass(frozen=True)
class Match:
    """It never changes: `after` gives the next one."""

    boards: Boards
    answers: tuple[Word, ...] | None
    """One for each board. None in Absurdle."""
    limit: int

    @classmethod
    def of(cls, start: Position, *answers: str) -> "Match":
        """With a board for each answer."""
        boards, words = Boards.of(start, len(answers)), tuple(map(parse_word, answers))
        for word in words:
            if not start.lexicon.probability(word):
                raise TilewiseError(
                    f"{upper(word)} is not among the answers of {start.lexicon.name}."
                )
        return cls(boards, words, boards.limit)

    @classmethod
    def absurdle(cls, start: Position) -> "Match":
        return cls(Boards.of(start), None, MAX_CLUES)

    @property
    def rows(self) -> list[Row]:
        return self.boards.rows

    @property
    def won(self) -> bool:
        return self.boards.won

    @property
    def over(self) -> bool:
        return self.won or len(self.rows) >= self.limit

    def after(self, guess: str) -> "Match":
        """Raises `IllegalGuessError` or `NotationError`, which cost no turn."""
        word = self.boards.check(guess)
        if self.over:
            raise IllegalGuessError(
                f"{upper(word)} comes too late: all {self.limit} guesses are used."
            )
        if self.answers is None:
            return replace(self, boards=Boards((absurdle.reply(self.boards.positions[0], word),)))
        return replace(self, boards=self.boards.scored(word, self.answers))

    def next_guess(self, strategy: str | Strategy = DEFAULT) -> Word:
        """The first of the suggestions, which never look at the answers."""
        for word in guesses_for(self.boards, self._chooser(strategy)):
            return word
        raise TilewiseError("The strategy has no guess.")

    def suggestions(self, strategy: str | Strategy = DEFAULT, top: int = 10) -> list[Suggestion]:
        return [] if self.over else rank_boards(self.boards, self._chooser(strategy), top)

    def _chooser(self, strategy: str | Strategy) -> Strategy:
        chooser = resolve(strategy)
        return absurdle.strategy if chooser is best and self.answers is None else chooser
