"""The reviews that a player keeps, one for each day of the NYT's game and of each kept list."""

import sqlite3
from typing import NamedTuple

from tilewise.core.calendar import today
from tilewise.core.errors import TilewiseError
from tilewise.core.rules import Rule
from tilewise.core.words import Word
from tilewise.game.commentary import Mistake
from tilewise.game.review import Review
from tilewise.lexicons.kept import kept_name
from tilewise.lexicons.shipped import Shipped, shipped_lexicon
from tilewise.storage import store


class KeptReview(NamedTuple):
    """A row of the table `reviews`."""

    puzzle: int
    answer: Word
    rule: Rule
    guesses: tuple[Word, ...]
    won: bool
    skill: int
    luck: int
    mistakes: tuple[Mistake, ...]


def keep(review: Review, replace: bool = False) -> None:
    """Add a reviewed game to the statistics. Keeping the same game again renews its scores.

    Another game of the same day is refused, unless it is to `replace` the kept one.
    """
    if error := refusal(review):
        raise error
    guesses = " ".join(turn.word for turn in review.turns)
    mistakes = " ".join(turn.mistake for turn in review.turns if turn.mistake)
    rule = review.start.rule if review.start else Rule.NORMAL
    game = review.puzzle, review.answer, rule, guesses, review.won
    kept = list_of(review)
    with store.writing() as connection:
        other = "SELECT 1 FROM reviews WHERE list = ? AND puzzle = ? AND guesses != ?"
        if not replace and connection.execute(other, (kept, review.puzzle, guesses)).fetchone():
            option = f" --words {kept}" if kept else ""
            raise TilewiseError(
                f"Another game of puzzle {review.puzzle} is kept already. Remove that one first.",
                tip=f"That is: tilewise stats remove {review.puzzle}{option}",
            )
        statement = "REPLACE INTO reviews VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"
        connection.execute(statement, (*game, review.skill, review.luck, mistakes, kept))


def list_of(review: Review) -> str:
    """The name of the kept list that the game was judged on, if it was."""
    return kept_name(review.start.lexicon) if review.start else ""


def refusal(review: Review) -> TilewiseError | None:
    """Why the game can't count in the daily record, or None if it can."""
    words, accepted = (turn.word for turn in review.turns), shipped_lexicon(Shipped.CLASSIC)
    is_nyt = all(word in accepted.spellings.ids for word in (review.answer, *words))
    if not (is_nyt or list_of(review)):
        return TilewiseError("Only a game in the NYT's words, or on a kept list, can be kept.")
    if review.puzzle is None:
        return TilewiseError(
            "Only the game of a known day can be kept.", tip="Give --puzzle or --date."
        )
    if review.puzzle > today() + 1:  # it is already tomorrow in some time zones
        return TilewiseError(f"Puzzle {review.puzzle} is still to come. Today's is {today()}.")
    if not review.over:
        return TilewiseError("Only a finished game can be kept.")
    return None


def kept_reviews(kept: str = "") -> list[KeptReview]:
    """Those of the NYT's game or of a kept list, in the order of their puzzles."""
    with store.reading() as connection:
        return reviews_in(connection, kept)


def reviews_in(connection: sqlite3.Connection, kept: str) -> list[KeptReview]:
    query = f"SELECT {', '.join(KeptReview._fields)} FROM reviews WHERE list = ? ORDER BY puzzle"
    rows = connection.execute(query, [kept])
    return [
        KeptReview(
            puzzle,
            answer,
            Rule(rule),
            tuple(guesses.split()),
            bool(won),
            skill,
            luck,
            tuple(map(Mistake, mistakes.split())),
        )
        for puzzle, answer, rule, guesses, won, skill, luck, mistakes in rows
    ]
