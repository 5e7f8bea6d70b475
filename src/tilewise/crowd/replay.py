"""A group's days in order, so that each verdict knows only the habits shown before it."""

from collections.abc import Iterator, Mapping
from itertools import islice

import numpy as np

from tilewise.core.lexicon import Floats, Lexicon
from tilewise.core.share import Share
from tilewise.core.stopping import check_wanted
from tilewise.core.words import Word
from tilewise.crowd.evidence import FEW, Evidence, Witness, first_row
from tilewise.crowd.habits import Author, Habits, PastAnswer
from tilewise.crowd.likelihood import Likelihood
from tilewise.solver.effort import Effort

_RECENT, _INFERRED = 80, 30
"""A verdict learns from the latest `_RECENT` days, and infers at most `_INFERRED` answers."""

_LIKELY = 4_400
"""A past answer is sought among this many words, which hold 99% of the NYT's chance."""

_RIVALS = 40
"""An inferred answer is kept as up to this many words, with their chances."""


class Replay:
    """Learns a group's habits day by day, and can't go back to an earlier day.

    Any lexicon that its methods are given must have the same answers as `likelihood`.
    """

    def __init__(
        self,
        games: Mapping[int, Mapping[Author, Share]],
        answers: Mapping[int, Word],
        likelihood: Likelihood,
    ) -> None:
        self._games, self._answers, self._likelihood = games, answers, likelihood
        self._inferred: dict[int, PastAnswer] = {}
        self.habits = Habits(likelihood)
        self.next_day = 0
        """The habits have taken in the days before this one."""

    def posterior(
        self, puzzle: int, lexicon: Lexicon, strangers: list[Witness], effort: Effort
    ) -> Floats:
        """The probability of each answer, by the day's grids and the habits as of its morning."""
        self._catch_up(puzzle, lexicon)
        prior, witnesses = lexicon.weights[lexicon.answer_ids], self._witnesses(puzzle) + strangers
        evidence = Evidence(self._likelihood, prior, witnesses, self.habits.club.chances)
        chances = evidence.posterior(effort.second_look)
        self._inferred[puzzle] = _leaders(self._likelihood, chances)
        return chances

    def learning(self, days: list[int], lexicon: Lexicon) -> Iterator[tuple[int, PastAnswer]]:
        """Learn the habits of these days, and yield each day with its answer once it is learnt."""
        inferring = self._inferring([day for day in days if not self._outcome(day)], lexicon)
        for day in days:
            check_wanted()
            outcome = self._outcome(day) or self._inferred.setdefault(day, next(inferring))
            self.habits.learn(self._games[day], outcome, self._outcome(day - 1))
            yield day, outcome

    def _catch_up(self, puzzle: int, lexicon: Lexicon) -> None:
        days = sorted(day for day in self._games if self.next_day <= day < puzzle)
        for day in days[:-_RECENT]:
            if (answer := self._answer(day)) is not None:
                self.habits.remember(self._games[day], answer)
        recent = days[-_RECENT:]
        too_old = [day for day in recent if not self._outcome(day)][:-_INFERRED]
        list(self.learning([day for day in recent if day not in too_old], lexicon))
        self.next_day = puzzle

    def _answer(self, day: int) -> int | None:
        return self.habits.words.spellings.ids.get(self._answers.get(day, ""))

    def _outcome(self, day: int) -> PastAnswer | None:
        """The day's answer, if it is known or has been inferred."""
        if (answer := self._answer(day)) is None:
            return self._inferred.get(day)
        return PastAnswer(np.array([answer]), np.ones(1))

    def _inferring(self, days: list[int], lexicon: Lexicon) -> Iterator[PastAnswer]:
        """A quick verdict on each day, by the habits as they are when it is asked for."""
        likelihood = self._likelihood.commonest(_LIKELY)
        is_likely = np.isin(self._likelihood.answer_ids, likelihood.answer_ids)
        prior = lexicon.weights[lexicon.answer_ids[is_likely]]
        prior /= prior.sum()
        for first in range(0, len(days), _INFERRED):  # in batches, as grids share most of the work
            batch = days[first : first + _INFERRED]
            grids = [grid for day in batch for grid in islice(self._games[day].values(), FEW)]
            chances = likelihood.of([*grids, *map(first_row, grids)])
            for day in batch:
                club = self.habits.club.chances
                evidence = Evidence(likelihood, prior, self._witnesses(day), club, chances)
                yield _leaders(likelihood, evidence.posterior(second_look=0))

    def _witnesses(self, day: int) -> list[Witness]:
        yesterday = self._outcome(day - 1)
        return [
            Witness(share, self.habits.expected(author, share, yesterday))
            for author, share in islice(self._games.get(day, {}).items(), FEW)
        ]


def _leaders(likelihood: Likelihood, chances: Floats) -> PastAnswer:
    leaders = np.argsort(-chances, kind="stable")[:_RIVALS]
    leaders = leaders[chances[leaders] > chances.max() / 100]
    return PastAnswer(likelihood.answer_ids[leaders], 0.98 * chances[leaders])  # it may be another
