"""The review of a game."""

from collections.abc import Container
from dataclasses import replace
from typing import NamedTuple, cast

from tilewise.api import schema, screenshots
from tilewise.api.advice import BEST, StrategyChoice, candidates_json, marked, row_json
from tilewise.api.record import played_json
from tilewise.coach import keeping
from tilewise.coach.daily import review_of
from tilewise.coach.keeping import Kept, Plan
from tilewise.coach.keeping import keep as keep
from tilewise.coach.review import Review, Turn
from tilewise.core.errors import DoubtError, TilewiseError
from tilewise.game import reading
from tilewise.game.reading import Account as Account
from tilewise.game.reading import Reading
from tilewise.game.sharing import in_palette
from tilewise.lexicons.choices import Choices
from tilewise.lexicons.offensive import offensive_words
from tilewise.solver.reasons import count_likely
from tilewise.storage.files import FilePath

CANDIDATES = 100
"""How many of a turn's candidates its JSON lists."""


def read(choices: Choices, account: Account) -> Reading:
    """Which game the words are or, without words, the record's."""
    return reading.read(choices.resolve(), account)


def pictured(choices: Choices, account: Account, picture: FilePath | bytes) -> Account:
    """The account with the rows of a screenshot as its words."""
    if account.words:
        raise TilewiseError("Give the game's words or its picture, not both.")
    return replace(account, words=screenshots.game_in(choices.resolve(), picture))


class Keeping(NamedTuple):
    """What the player has settled about keeping a game, as `keeping.keep` takes it."""

    replace: bool = False
    again: bool | None = None


def review(
    game: Reading,
    chooser: StrategyChoice = BEST,
    remember: bool = False,
    terms: Keeping | None = None,
) -> tuple[Review, Kept | None]:
    """The review by `best` and, if there are `terms` to keep it on, what became of it."""
    if terms is not None:
        keeping.plan_for(game, *terms)  # any question comes before the slow part
    adviser = replace(BEST, any_word=chooser.any_word, safe=chooser.safe).build()
    result = review_of(game, adviser, remember)
    return result, None if terms is None else keep(result, *terms)


def reading_json(game: Reading) -> schema.Json:
    """What a review would go by, and what keeping it would do. It needs no search."""
    played = game.game
    return {
        "words": played.words,
        "answer": played.answers[0],
        "won": played.won,
        "puzzle": played.puzzle if game.puzzle_from else None,
        "puzzle_from": game.puzzle_from,
        "kind": played.kind,
        "lexicon": game.setup.choices.words,
        "assumes_win": game.assumes_win,
        **_plan_json(game),
    }


def _plan_json(game: Reading) -> schema.Json:
    plan, obstacle = Plan(), None
    try:
        plan = keeping.plan_for(game)
    except TilewiseError as error:
        obstacle = schema.error_json(error)
    held, misfiled = (each and played_json(each) for each in plan[:2])
    return {"held": held, "misfiled": misfiled, "obstacle": obstacle}


def review_json(review: Review, high_contrast: bool = False) -> schema.Review:
    offensive = offensive_words(review.start.lexicon) - {review.answer} if review.start else ()
    return {
        "answer": review.answer,
        "puzzle": review.puzzle,
        "puzzle_from": review.puzzle_from,
        "doubt": _doubt_json(review),
        "turns": [_turn_json(turn, offensive) for turn in review.turns],
        "bot": list(map(row_json, review.bot)),
        "typical_guesses": review.typical_guesses,
        "won": review.won,
        "over": review.over,
        "skill": review.skill,
        "luck": review.luck,
        "summary": in_palette(review.summary(), high_contrast),
    }


def _doubt_json(review: Review) -> schema.Doubt | None:
    doubt = review.reading.obstacle if review.reading else None
    return cast(schema.Doubt, doubt.details()) if isinstance(doubt, DoubtError) else None


def summary_json(review: Review, high_contrast: bool = False) -> schema.Json:
    """Only what spoils nothing."""
    return {"summary": review_json(review, high_contrast)["summary"]}


def _turn_json(turn: Turn, offensive: Container[str]) -> schema.Turn:
    return {
        "word": turn.word,
        "pattern": turn.pattern,
        "remaining": turn.remaining,
        "expected_remaining": turn.expected_remaining,
        "expected_guesses": turn.expected_guesses,
        "best": turn.best,
        "best_expected_guesses": turn.best_expected_guesses,
        "proven": turn.proven,
        "skill": turn.skill,
        "luck": turn.luck,
        "candidates": marked(candidates_json(turn.candidates, CANDIDATES), offensive),
        "remaining_before": len(turn.candidates),
        "likely_before": count_likely(turn.candidates.values()) if turn.candidates else 0,
        "comment": turn.comment,
        "mistake": turn.mistake,
    }
