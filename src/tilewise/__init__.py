"""Tilewise: a Wordle assistant, solver and benchmark.

The names here are the public interface. The modules below them may change between releases.
"""

from tilewise.core.diagnosis import NoAnswerError
from tilewise.core.errors import FileError, IllegalGuessError, NotationError, TilewiseError
from tilewise.core.lexicon import Lexicon
from tilewise.core.notation import format_pattern
from tilewise.core.position import Position, Strategy
from tilewise.core.tree import Tree
from tilewise.core.words import Clue, score
from tilewise.game.autoplay import play
from tilewise.lab.benchmark import Report, bench
from tilewise.lexicons.loading import start
from tilewise.solver.advice import Suggestion, rank
from tilewise.solver.exact.optimize import Optimum, optimize
from tilewise.solver.strategies import strategy

__all__ = [
    "Clue",
    "FileError",
    "IllegalGuessError",
    "Lexicon",
    "NoAnswerError",
    "NotationError",
    "Optimum",
    "Position",
    "Report",
    "Strategy",
    "Suggestion",
    "TilewiseError",
    "Tree",
    "bench",
    "format_pattern",
    "optimize",
    "play",
    "rank",
    "score",
    "start",
    "strategy",
]
