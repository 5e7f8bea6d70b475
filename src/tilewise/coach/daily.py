"""Reviewing the game of a day, by what the player could know on it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from tilewise.coach.keeping import Kept, keep, plan_for
from tilewise.coach.review import Review, review_by
from tilewise.core.played import Kind
from tilewise.core.position import Position
from tilewise.core.rules import parse_rule
from tilewise.game.reading import Account, Reading, read
from tilewise.lexicons.choices import Choices, History
from tilewise.solver.strategies import DEFAULT, Adviser, strategy
from tilewise.storage.files import FilePath


def review_puzzle(
    words: Sequence[str] = (),
    answer: str | None = None,
    *,
    puzzle: int | None = None,
    history: FilePath | History | None = None,
    rule: str = "normal",
    remember: bool = False,
    any_word: bool = False,
    safe: bool = False,
    lexicon: str | None = None,
    lost: bool = False,
    reveal: bool = False,
    game: str | None = None,
) -> Review:
    """The review of one of the NYT's puzzles or, without `words`, that of a `game` of the record.

    The words may come with their colours, as clues. The history gives the answer of a
    `puzzle`, or the puzzle of an answer. Skill is judged without the past answers, unless
    the player claims to `remember` them. `lexicon` names a kept list to play on instead.

    `lost` says that the game was given up. A `DoubtError` asks for an answer that the words leave
    open, and for leave to `reveal` today's.
    """
    setup = Choices(lexicon, rule=parse_rule(rule), puzzle=puzzle, history=history).resolve()
    adviser = strategy(DEFAULT, any_word=any_word, safe=safe)
    return _review_of(read(setup, Account(words, answer, lost, reveal, game)), adviser, remember)


class Keeping(NamedTuple):
    """What the player has settled about keeping a game, as `keep` takes it."""

    replace: bool = False
    again: bool | None = None


def reviewed(
    reading: Reading, adviser: Adviser, remember: bool = False, terms: Keeping | None = None
) -> tuple[Review, Kept | None]:
    """The review and, if there are `terms` to keep it on, what became of it."""
    if terms is not None:
        plan_for(reading, *terms)  # any question comes before the slow part
    review = _review_of(reading, adviser, remember)
    return review, None if terms is None else keep(review, *terms)


def _review_of(reading: Reading, adviser: Adviser, remember: bool) -> Review:
    setup, game = reading.setup, reading.game
    puzzle = game.puzzle if reading.puzzle_from else None
    day = setup.day if puzzle is None else puzzle
    remember &= setup.is_nyt and game.kind is Kind.NYT
    lexicon = (setup.start(day) if remember else setup.everyday_start()).lexicon
    start, last_uses = (
        Position(lexicon, setup.choices.rule),
        setup.last_uses(day) if remember else {},
    )
    review = review_by(adviser, start, game.words, game.answers[0], last_uses)
    review = replace(review, resigned=game.won is False, remembers=remember)
    return replace(review, puzzle=puzzle, puzzle_from=reading.puzzle_from, reading=reading)
