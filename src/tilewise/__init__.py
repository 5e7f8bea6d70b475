"""Tilewise: a Wordle assistant, solver and benchmark.

The names here are the public interface. The modules below them may change between releases.
"""

from tilewise.core.diagnosis import NoAnswerError
from tilewise.core.errors import FileError, IllegalGuessError, NotationError, TilewiseError
from tilewise.core.lexicon import Lexicon
from tilewise.core.notation import format_pattern
from tilewise.core.position import Position, Strategy
from tilewise.core.share import Share
from tilewise.core.tree import Tree
from tilewise.core.words import Clue, score
from tilewise.crowd.inference import Crowd, Verdict
from tilewise.crowd.sources import parse_shares, read_shares
from tilewise.game.autoplay import play
from tilewise.game.review import Review, review
from tilewise.lab.benchmark import Report, bench
from tilewise.lexicons.loading import start
from tilewise.solver.advice import Suggestion, rank
from tilewise.solver.exact.optimize import Optimum, optimize
from tilewise.solver.strategies import strategy

__all__ = [
    "Clue",
    "Crowd",
    "FileError",
    "IllegalGuessError",
    "Lexicon",
    "NoAnswerError",
    "NotationError",
    "Optimum",
    "Position",
    "Report",
    "Review",
    "Share",
    "Strategy",
    "Suggestion",
    "TilewiseError",
    "Tree",
    "Verdict",
    "bench",
    "format_pattern",
    "optimize",
    "parse_shares",
    "play",
    "rank",
    "read_shares",
    "review",
    "score",
    "start",
    "strategy",
]
