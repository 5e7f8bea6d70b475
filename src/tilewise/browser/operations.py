"""The pages' operations, with the names and the keys of `web/static/engine/types.d.ts`."""

import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import chdir
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from tilewise import api
from tilewise.api.schema import Json
from tilewise.core.rules import rule_of
from tilewise.core.share import Share
from tilewise.lexicons.choices import Choices
from tilewise.lexicons.wordlist import ListText

if TYPE_CHECKING:
    from tilewise.api.advice import Situation
    from tilewise.api.crowd import Event, Survey
    from tilewise.game.reading import Reading

MAX_PUZZLES = 20

games = api.open_games.OpenGames()

_demo: list[Iterator["Event"]] = []
_feed: list["Survey"] = []
"""Each holds the latest stream, since a page follows one at a time."""


def _choices(words: str | None = None, hard: bool = False, puzzle: int | None = None) -> Choices:
    return Choices(words, rule=rule_of(hard), puzzle=puzzle)


def _survey(choices: Choices, shares: Sequence[Json], group: str | None) -> "Survey":
    grids = [Share(grid.get("puzzle"), grid["hard"], tuple(grid["rows"])) for grid in shares]
    return api.crowd.Survey(choices, people=api.crowd.People(group)).read([]).add_grids(grids)


def _situation(
    clues: Sequence[str] = (),
    boards: int = 1,
    shares: Sequence[Json] = (),
    group: str | None = None,
    absurdle: bool = False,
    **game: Any,
) -> "Situation":
    choices = _choices(**game)
    if absurdle:
        return api.advice.absurdle_situation(choices, clues, boards, bool(shares or group))
    survey = _survey(choices, shares, group) if shares or group else None
    return api.advice.situation(choices, clues, boards, survey)


def _hint(
    top: int, strategy: str = "best", safe: bool = False, any_word: bool = False, **position: Any
) -> object:
    chooser = api.advice.StrategyChoice(strategy, any_word=any_word, safe=safe)
    tried = position.pop("try", ())
    return api.advice.hint_json(api.advice.hint(_situation(**position), chooser, top, tried))


def _scan(file: bytes, width: int, words: str | None = None) -> object:
    """The file is the picture's pixels, since the browser decodes it."""
    pixels = np.frombuffer(file, np.uint8).reshape(-1, width, 4)
    return api.screenshots.scan_json(api.screenshots.scan(Choices(words).resolve(), pixels))


def _reading(
    guesses: Sequence[str] = (),
    answer: str | None = None,
    lost: bool = False,
    reveal: bool = False,
    game: str | None = None,
    **day: Any,
) -> "Reading":
    account = api.reviews.Account(guesses, answer, lost, reveal, game)
    return api.reviews.read(_choices(**day), account)


def _review(
    remember: bool = False,
    keep: bool = False,
    replace: bool = False,
    again: bool | None = None,
    **game: Any,
) -> object:
    keeping = api.reviews.Keeping(replace, again) if keep else None
    result, _ = api.reviews.review(_reading(**game), remember=remember, terms=keeping)
    return api.reviews.review_json(result)


def _begin(
    save: bool = False,
    finished: bool = False,
    new: bool = False,
    words: str | None = None,
    hard: bool = False,
    puzzle: int | None = None,
    **kind: Any,
) -> object:
    variant = api.open_games.variant_of(**kind)
    return games.begin(_choices(words, hard, puzzle), variant, new, save, finished)


def _crowd(
    top: int, shares: Sequence[Json] = (), group: str | None = None, puzzle: int | None = None
) -> object:
    survey = _survey(Choices(puzzle=puzzle), shares, group)
    return survey.json(survey.verdicts(MAX_PUZZLES), top)


def _friends(group: str) -> object:
    survey = _survey(Choices(), (), group)
    return api.crowd.friends_json(api.crowd.friends(survey), survey.skipped)


def _demo_step(seed: int, is_first: bool) -> object:
    if is_first:
        _demo[:] = [api.crowd.demo(Choices(), seed)]
    return next(_demo[0], None)


def _feed_step(frames: Sequence[str], is_first: bool) -> object:
    if is_first:
        _feed[:] = [api.crowd.Survey(Choices())]
    return api.crowd.relayed(_feed[0], frames)


def _list(name: str) -> object:
    (kept,) = api.lists.lists(name)
    return {**api.lists.lists_json([kept]), **api.lists.letters_json(kept)}


def _add_list(name: str, answers: str, guesses: str | None = None, **options: Any) -> object:
    texts = ListText("answers", answers), None if guesses is None else ListText("guesses", guesses)
    with api.lists.noting() as notes:
        kept = api.lists.add_list(name, *texts, **options)
    return {**api.lists.lists_json([kept]), "notes": notes}


def _import_history(file: bytes, name: str) -> object:
    with (
        tempfile.TemporaryDirectory() as folder,
        chdir(folder),
    ):  # so that errors name only the file
        (path := Path(Path(name).name.strip("-. ") or "answers")).write_bytes(file)
        return api.history.import_json(*api.history.import_file(path, None, False, 0))


OPERATIONS: dict[str, Callable[..., object]] = {
    "hint": _hint,
    "candidates": lambda top, **position: api.advice.left_json(_situation(**position), top),
    "split": lambda guess, **position: api.advice.split_json(_situation(**position), guess),
    "scan": _scan,
    "review": _review,
    "reading": lambda **game: api.reviews.reading_json(_reading(**game)),
    "record": lambda top, removed=False: api.record.games_json(
        api.record.games(removed=removed), top
    ),
    "entry": lambda id: api.record.played_json(api.record.find_game(id)),
    "moveGame": lambda id, puzzle, replace=False: api.record.played_json(
        api.record.move_game(id, puzzle, replace=replace)
    ),
    "discardGame": lambda id: api.record.played_json(api.record.discard_game(id)),
    "restoreGame": lambda id, replace=False: api.record.played_json(
        api.record.restore_game(id, replace=replace)
    ),
    "begin": _begin,
    "guess": games.guess,
    "resign": games.give_up,
    "save": games.save,
    "hints": games.hints,
    "stats": lambda words=None: api.stats.stats_json(api.stats.own_stats(words)),
    "groups": lambda: api.groups.groups_json(api.groups.groups()),
    "addToGroup": lambda group, file, name=None: api.groups.update_json(
        api.groups.add_to_group(group, file, name=name)
    ),
    "mergePlayers": lambda group, merges: api.groups.group_json(
        api.groups.merge_players(group, *merges)
    ),
    "removeGroup": lambda group, name=None: api.groups.remove_group(group, name=name),
    "league": lambda **terms: api.stats.league_json(api.stats.league(**terms)),
    "friends": _friends,
    "shares": lambda file: api.shares.shares_json([file]),
    "crowd": _crowd,
    "demoStep": _demo_step,
    "feedStep": _feed_step,
    "tree": lambda words, hard, path: api.trees.node_json(
        words, rule_of(hard), filter(None, path.split(","))
    ),
    "bench": lambda strategy, words, hard: api.lab.quick_bench_json(strategy, words, hard),
    "lists": lambda: api.lists.lists_and_options_json(api.lists.lists()),
    "list": _list,
    "addList": _add_list,
    "removeList": lambda name, yes=False: api.lists.remove_list(name, yes=yes),
    "history": lambda: api.history.status_json(),
    "addAnswers": lambda answers: api.history.add_answers(answers),
    "removeAnswers": lambda puzzles: api.history.remove(puzzles),
    "importHistory": _import_history,
    "player": lambda: {"owner": True, "may_be_owner": False, "owner_has_data": False},
    "exportData": lambda: api.players.export_json(),
    "importData": lambda file: api.players.import_json(file),
}
"""A module of `api` is imported when an operation first uses it, so that a visit starts sooner."""
