"""Tilewise: a Wordle assistant, solver and benchmark.

The names here are the public interface. The modules below them may change between releases.
Each is imported on first use, so that a command pays only for what it needs.
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tilewise.backup import export_data as export_data
    from tilewise.backup import import_data as import_data
    from tilewise.coach.daily import review_puzzle as review_puzzle
    from tilewise.coach.keeping import keep as keep
    from tilewise.coach.review import Review as Review
    from tilewise.coach.review import review as review
    from tilewise.core.diagnosis import NoAnswerError as NoAnswerError
    from tilewise.core.errors import DoubtError as DoubtError
    from tilewise.core.errors import FileError as FileError
    from tilewise.core.errors import IllegalGuessError as IllegalGuessError
    from tilewise.core.errors import NotationError as NotationError
    from tilewise.core.errors import TilewiseError as TilewiseError
    from tilewise.core.lexicon import Lexicon as Lexicon
    from tilewise.core.notation import format_pattern as format_pattern
    from tilewise.core.position import Position as Position
    from tilewise.core.position import Strategy as Strategy
    from tilewise.core.share import Share as Share
    from tilewise.core.tree import Tree as Tree
    from tilewise.core.words import Clue as Clue
    from tilewise.core.words import score as score
    from tilewise.crowd.inference import Crowd as Crowd
    from tilewise.crowd.inference import Verdict as Verdict
    from tilewise.game.absurdle_advice import advise_absurdle as advise_absurdle
    from tilewise.game.autoplay import play as play
    from tilewise.game.record import discard_game as discard_game
    from tilewise.game.record import find_game as find_game
    from tilewise.game.record import games as games
    from tilewise.game.record import move_game as move_game
    from tilewise.game.record import restore_game as restore_game
    from tilewise.game.stats import remove_game as remove_game
    from tilewise.game.stats import stats as stats
    from tilewise.history.stored import remove_answers as remove_answers
    from tilewise.lab.benchmark import bench as bench
    from tilewise.lab.bots.bot import Bot as Bot
    from tilewise.lab.results import Report as Report
    from tilewise.leagues.groups import add_to_group as add_to_group
    from tilewise.leagues.groups import groups as groups
    from tilewise.leagues.groups import merge_players as merge_players
    from tilewise.leagues.groups import remove_group as remove_group
    from tilewise.leagues.table import league as league
    from tilewise.lexicons.adding import add_list as add_list
    from tilewise.lexicons.choices import start as start
    from tilewise.lexicons.kept import lists as lists
    from tilewise.lexicons.kept import remove_list as remove_list
    from tilewise.screenshots.scan import scan as scan
    from tilewise.shares.sieve import parse_shares as parse_shares
    from tilewise.shares.sieve import read_shares as read_shares
    from tilewise.solver.advice import Suggestion as Suggestion
    from tilewise.solver.advice import advise as advise
    from tilewise.solver.advice import rank as rank
    from tilewise.solver.exact.optimize import optimize as optimize
    from tilewise.solver.exact.optimum import Optimum as Optimum
    from tilewise.solver.openings.search import best_openings as best_openings
    from tilewise.solver.strategies import strategy as strategy

_EXPORTS = {
    "core.diagnosis": "NoAnswerError",
    "core.errors": "DoubtError FileError IllegalGuessError NotationError TilewiseError",
    "core.lexicon": "Lexicon",
    "core.notation": "format_pattern",
    "core.position": "Position Strategy",
    "core.share": "Share",
    "core.tree": "Tree",
    "core.words": "Clue score",
    "crowd.inference": "Crowd Verdict",
    "shares.sieve": "parse_shares read_shares",
    "game.absurdle_advice": "advise_absurdle",
    "game.autoplay": "play",
    "coach.daily": "review_puzzle",
    "leagues.groups": "add_to_group groups merge_players remove_group",
    "backup": "export_data import_data",
    "coach.keeping": "keep",
    "game.record": "discard_game find_game games move_game restore_game",
    "history.stored": "remove_answers",
    "leagues.table": "league",
    "coach.review": "Review review",
    "game.stats": "remove_game stats",
    "lab.benchmark": "bench",
    "lab.bots.bot": "Bot",
    "lab.results": "Report",
    "lexicons.adding": "add_list",
    "lexicons.choices": "start",
    "lexicons.kept": "lists remove_list",
    "screenshots.scan": "scan",
    "solver.advice": "Suggestion advise rank",
    "solver.exact.optimize": "optimize",
    "solver.exact.optimum": "Optimum",
    "solver.openings.search": "best_openings",
    "solver.strategies": "strategy",
}
_HOMES = {name: module for module, names in _EXPORTS.items() for name in names.split()}

if not TYPE_CHECKING:  # else a type checker would accept any name
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return __all__
