"""Which games a benchmark plays, so that several strategies can be put through the same."""

from dataclasses import dataclass
from functools import cached_property

from tilewise.core.calendar import today
from tilewise.core.errors import TilewiseError
from tilewise.core.position import Position, Strategy
from tilewise.core.progress import Progress, silent
from tilewise.core.tree import Tree
from tilewise.core.words import Word
from tilewise.lab.benchmark import Report, bench, bench_tree, evenly_spaced
from tilewise.lab.boards import GAMES, bench_boards
from tilewise.lab.replay import answers_of, replay
from tilewise.lexicons.loading import before
from tilewise.lexicons.starting import Setup


@dataclass(frozen=True)
class Trial:
    """Every answer; or the real `puzzles`; or so many `games` drawn for several `boards`."""

    setup: Setup
    puzzles: range | None = None
    boards: int = 1
    games: int | None = None
    word_limit: int | None = None
    opener: str | None = None
    seeds: range = range(1)
    tree_start: Position | None = None
    """Where a tree is played too, all begin where it does."""

    def __post_init__(self) -> None:
        if (self.puzzles is not None) + (self.tree_start is not None) + (self.boards > 1) > 1:
            raise TilewiseError(
                "A benchmark plays real puzzles, a tree or several boards.",
                tip="Use only one of --puzzles, --tree and --boards.",
            )
        is_used = self.puzzles is not None or self.setup.uses_history(is_real=False)
        if self.setup.history is not None and not is_used:
            raise TilewiseError("A history is for real puzzles.", tip="Add --puzzles A-B.")
        if self.games and self.boards == 1:
            raise TilewiseError(
                "Games are drawn only for several boards.", tip="On one, use --word-limit."
            )

    def play(self, strategy: str | Strategy, progress: Progress = silent) -> Report:
        opener, seeds = self.opener, self.seeds
        if self.puzzles is not None:
            answers, start_of = self._real_answers(self.puzzles), self.setup.real_start
            return replay(
                answers, start_of, strategy, opener=opener, seeds=seeds, progress=progress
            )
        if self.boards > 1:
            drawn = self._start, self.boards, self.games or self.word_limit or GAMES
            return bench_boards(*drawn, strategy, opener=opener, seeds=seeds, progress=progress)
        start, words = self._start, self._answers
        return bench(start, strategy, opener=opener, answers=words, seeds=seeds, progress=progress)

    def play_tree(self, tree: Tree) -> Report:
        return bench_tree(tree, self._start, self.opener, self._answers, self.seeds)

    @cached_property
    def _start(self) -> Position:
        return self.tree_start or self.setup.plain_start()

    @property
    def _answers(self) -> list[Word]:
        return evenly_spaced(sorted(self._start.candidates), self.word_limit)

    def _real_answers(self, puzzles: range) -> dict[int, Word]:
        known = self.setup.known
        if self.setup.history is None:  # the store may hold today's, and a report would spoil it
            known = before(today(), known)
        return answers_of(evenly_spaced(puzzles, self.word_limit), known)
