"""The rounds of one `optimize`. Equal weights need one; otherwise each adds less likely words."""

from tilewise.core.position import MAX_CLUES
from tilewise.core.tree import Tree
from tilewise.kernels.arrays import Ints
from tilewise.kernels.problem import LOST
from tilewise.solver.exact.engine import Engine
from tilewise.solver.exact.one_round import Round, RoundResult
from tilewise.solver.exact.optimum import Objective, Optimum, mean_of
from tilewise.solver.exact.ranking import Opener
from tilewise.solver.exact.task import Task
from tilewise.solver.exact.weights import WHOLE, heavy_weights, whole_weights

_ROUNDING = 1e-7
"""Means that differ by less are equal but for the rounding of weights."""


class Rounds:
    """The best tree and the best lower bound of the rounds so far."""

    def __init__(self, task: Task, engine: Engine) -> None:
        self._task, self._engine = task, engine
        self._round: Round | None = None
        self._tree: Tree | None = None
        self._leaders: list[Opener] = []
        self._bound = self._light_cost = 0

    @property
    def has_searched(self) -> bool:
        return bool(self._round and self._round.has_searched)

    def search(self) -> None:
        """Raises `Stopped`."""
        task, position = self._task, self._task.position
        if not position.lexicon.weighted:
            self._finish(task, None)
            return
        coarse = (
            list(heavy_weights(position, self._engine.thresholds)) if self._engine.is_exact else []
        )
        single = task._replace(top=1)
        if coarse:  # to find the rarest words in time is the slow part, so first ignore the limit
            self._finish(single._replace(position=position.with_limit(MAX_CLUES)), *coarse[-1])
        if not self._tree:  # a tree that happens to keep the limit is what these rounds would find
            for weights, light_cost in coarse:
                self._finish(single, weights, light_cost)
        self._finish(task, whole_weights(position))

    def cut_short(self) -> Optimum:
        assert self._round
        if self._round.task.position is not self._task.position:  # its plans may be too long
            self._begin(self._task, self._engine.weights, self._light_cost)
        self._take(self._round.cut_short(self._tree))
        return self.optimum(stopped=True)

    def _begin(self, task: Task, weights: Ints | None, light_cost: int) -> Round:
        self._engine.weights, self._light_cost = weights, light_cost
        self._round = Round(task, self._engine)
        return self._round

    def _finish(self, task: Task, weights: Ints | None, light_cost: int = 0) -> None:
        if self._bound < LOST:
            self._take(self._begin(task, weights, light_cost).finished(self._tree))

    def _take(self, found: RoundResult) -> None:
        position, tree = self._task.position, found.tree
        self._bound = max(self._bound, found.lower_bound + self._light_cost)
        if not tree or tree.worst > position.guesses_left:
            return
        if not self._tree or mean_of(tree, position) <= mean_of(self._tree, position) + _ROUNDING:
            self._tree, self._leaders = tree, [] if self._light_cost else found.leaders

    def optimum(self, stopped: bool) -> Optimum:
        position, tree, any_tree = self._task.position, self._tree, self._task.any_tree
        is_lost, is_weighted = self._bound >= LOST, position.lexicon.weighted
        is_best = bool(tree and (any_tree or (self._engine.is_exact and not stopped)))
        whole = WHOLE if is_weighted else position.remaining
        least = None if is_lost else self._bound / whole
        if tree and least and not any_tree and is_best:
            least = mean_of(tree, position)  # the same, but for the rounding of weights
        return Optimum(
            position,
            tree,
            proven=is_lost or is_best,
            lower_bound=None if is_lost or is_weighted else self._bound,
            ranking=self._ranking(),
            stopped=stopped,
            nodes=self._engine.nodes,
            lower_bound_mean=least,
            objective=Objective.WORST if any_tree else Objective.MEAN,
        )

    def _ranking(self) -> list[Opener]:
        position, tree = self._task.position, self._tree
        if not position.lexicon.weighted:
            return self._leaders
        means = {word: cost / WHOLE for word, cost in self._leaders}
        if tree:  # whose mean is known without rounding
            means[tree.guess] = mean_of(tree, position)
        return [Opener(word, mean * position.remaining) for word, mean in means.items()]
