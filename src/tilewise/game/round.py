"""A round: a deal, and the match played on it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from tilewise.core.lexicon import Lexicon
from tilewise.core.position import MAX_CLUES, Strategy
from tilewise.core.words import Word
from tilewise.game.deal import Deal
from tilewise.game.match import Match
from tilewise.solver.strategies import DEFAULT


@dataclass(frozen=True)
class Round:
    """It never changes: `after` gives the next one."""

    deal: Deal
    match: Match

    @property
    def lexicon(self) -> Lexicon:
        return self.match.boards.positions[0].lexicon

    @property
    def guesses(self) -> tuple[Word, ...]:
        return tuple(row.word for row in self.match.rows)

    @property
    def limit(self) -> int | None:
        """The guesses allowed. Absurdle has no limit."""
        return self.match.boards.limit if self.deal.answers else None

    @property
    def won(self) -> bool:
        """Whether it was solved within the limit, which autoplay may pass."""
        return self.match.won and len(self.guesses) <= (self.limit or MAX_CLUES)

    @property
    def score(self) -> str:
        return f"{len(self.guesses) if self.won else 'X'}/{self.limit or '∞'}"

    def after(self, *guesses: str) -> "Round":
        match = self.match
        for guess in guesses:
            match = match.after(guess)
        return replace(self, match=match)

    def autoplay(self, strategy: str | Strategy = DEFAULT) -> Iterator["Round"]:
        """The round after each of the strategy's guesses until it is solved, past the limit too."""
        match = replace(self.match, limit=MAX_CLUES)
        while not match.over:
            match = match.after(match.next_guess(strategy))
            yield replace(self, match=match)

    def document(self) -> dict[str, object]:
        """As JSON. The answers stay null until the game is over."""
        answers = list(self.deal.answers or self.guesses[-1:] * self.won) if self.match.over else []
        return {
            "kind": self.deal.kind,
            "puzzle": self.deal.puzzle,
            "lexicon": self.lexicon.name,
            "rule": self.deal.rule,
            "limit": self.limit,
            "rows": [{"word": row.word, "pattern": row.pattern} for row in self.match.rows],
            "remaining": [position.remaining for position in self.match.boards.positions],
            "won": self.won,
            "over": self.match.over,
            "answers": answers or None,
        }
