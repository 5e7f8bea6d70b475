"""The review of a game."""

from collections.abc import Container, Sequence
from dataclasses import replace

from tilewise.api import schema, screenshots
from tilewise.api.advice import BEST, StrategyChoice, candidates_json, marked, row_json
from tilewise.core.errors import TilewiseError
from tilewise.game import kept
from tilewise.game.daily import review_day
from tilewise.game.review import Review, Turn
from tilewise.game.sharing import in_palette
from tilewise.lexicons.choices import Choices, Setup
from tilewise.lexicons.offensive import offensive_words
from tilewise.solver.reasons import count_likely
from tilewise.storage.files import FilePath

CANDIDATES = 100
"""How many of a turn's candidates its JSON lists."""


def review(
    choices: Choices,
    guesses: Sequence[str] = (),
    answer: str | None = None,
    chooser: StrategyChoice = BEST,
    remember: bool = False,
    picture: FilePath | bytes | None = None,
) -> Review:
    """The review of the game with these guesses, or in the picture, or else saved on the day."""
    if guesses and picture is not None:
        raise TilewiseError("Give the game's words or its picture, not both.")
    setup = choices.resolve()
    if picture is not None:
        guesses = screenshots.game_in(setup, picture)
    return review_in(setup, guesses, answer, chooser, remember)


def review_in(
    setup: Setup,
    guesses: Sequence[str],
    answer: str | None,
    chooser: StrategyChoice,
    remember: bool = False,
) -> Review:
    """As `review`, for a caller that has resolved the choices. The bot is always `best`."""
    adviser = replace(BEST, any_word=chooser.any_word, safe=chooser.safe).build()
    return review_day(setup, guesses, answer, adviser, remember)


def can_keep(reviewed: Review) -> bool:
    return kept.refusal(reviewed) is None


def keep(reviewed: Review, replace: bool = False) -> None:
    kept.keep(reviewed, replace)


def review_json(review: Review, high_contrast: bool = False) -> schema.Review:
    offensive = offensive_words(review.start.lexicon) - {review.answer} if review.start else ()
    return {
        "answer": review.answer,
        "puzzle": review.puzzle,
        "puzzle_from": review.puzzle_from,
        "turns": [_turn_json(turn, offensive) for turn in review.turns],
        "bot": list(map(row_json, review.bot)),
        "typical_guesses": review.typical_guesses,
        "won": review.won,
        "over": review.over,
        "skill": review.skill,
        "luck": review.luck,
        "summary": in_palette(review.summary(), high_contrast),
    }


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
