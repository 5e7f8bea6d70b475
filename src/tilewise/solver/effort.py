"""How hard the searches try: every budget of work, scaled by one number.

Budgets count work and not seconds, so the same effort gives the same result on any machine.
"""

import math
import os
from dataclasses import dataclass, fields
from functools import lru_cache
from typing import TypeAlias

from tilewise.core.errors import TilewiseError
from tilewise.core.text import quoted
from tilewise.kernels.problem import UNLIMITED

VARIABLE = "TILEWISE_EFFORT"
"""The environment variable that gives the effort where a caller gives none."""

MAX_EFFORT = 1000

_LEAST = {
    "lookahead_words": 100,
    "lookahead_guesses": 16,
    "lookahead_probes": 512,
    "board_samples": 8,
    "second_look": 4,
}
"""No effort takes these lower."""


@dataclass(frozen=True)
class Thresholds:
    """Where the exact search changes from one correct method to another that is then quicker.

    They change its time, but not the totals that it proves. Most are numbers of candidates.
    """

    arranging: int = 59
    """Above this, a table's guesses are sorted by their bits, and its groups are renamed."""
    thinning: int = 100
    """From this many, finding a table's dominated guesses is quicker than searching them."""
    own_table: int = 100
    """From this many, a branch of a tree is searched on a table of its own."""
    team: int = 60
    """From this many, threads share a search, and a narrow search goes first."""
    brief: int = 2_000_000
    """Below `team`: the work that a search may do in the calling thread, where Ctrl-C can't act.

    Most need less, and are spared the wait for another thread. The others begin again in one.
    """
    seeding: int = 100
    """From this many, narrow searches of the first openers give their ranking a ceiling."""
    huge_family: int = 14
    """A family of this many words is tested first: it may be lost even with five guesses left."""
    long_list: int = 5_000
    """From this many, openers are priced as `long_lists` describes."""
    first_price: int = 32_000
    """On a long list, the work that a group may at first spend on each guess that it adds."""
    sieve: int = 100
    """From this many, guesses are bounded by their groups' covers before they are searched."""
    covered: int = 4
    """An opener's groups that are worth a cover have at least this many."""
    covered_later: int = 12
    """The same for the groups of a second guess, which are sifted only on a long list."""
    common_letters: tuple[int, int] = (6, 12)
    """In the coarse mesh and the fine, a cover keeps the absence of only so many letters."""
    keys: int = 0
    """The seed of the random keys, by which sets and tests are told apart."""
    rounds: int = 100
    """From this many, a search on weights begins with rounds that ignore the least likely words."""
    left_out: tuple[float, ...] = (3e-2, 2e-3)
    """The share of the whole chance that each of those rounds ignores."""
    tries: tuple[int, ...] = (20, 20_000, UNLIMITED)
    """The most guesses tried in a position by successive searches for any way to win."""


@dataclass(frozen=True)
class Effort:
    """The budgets of the searches. The defaults are those of effort 1, and `of` scales them.

    Unless a field says otherwise, its unit is the kernels' unit of work, which takes about 10 ns.

    >>> Effort.of(0.5).turn
    500000
    """

    # The lookahead, which gives the advice on weights
    turn: int = 1_000_000
    opener: int = 3_000_000
    """In place of `turn` before any clue, since that search starts from every word."""
    recheck: int = 500_000
    """The most of a turn's budget that goes to searching doubtful guesses again."""
    comparison: int = 100_000
    """For one guess at one breadth, when a few given guesses are compared."""
    lookahead_words: int = 4_000
    """The most candidates that it searches, the likeliest. This scales by the square root."""
    lookahead_guesses: int = 32
    """How many of the most promising guesses it prices. It takes more where few are legal."""
    lookahead_probes: int = 2_048
    """With more candidates, in normal mode, its later guesses are so many of the likeliest."""

    regret_proof: int = 300_000
    """For the least cost of a position or a guess, where a regret is wanted."""

    board_samples: int = 64
    """On several boards: the outcomes that are followed for each guess, in the first round."""

    # Proofs for the advice
    proof: int = 150_000_000
    """For the first suggestion: enough after any sensible opener on the shipped lists."""
    later_proofs: int = 30_000_000
    """For the order of the suggestions after the first."""
    given_proof: int = 300_000_000
    """For the exact cost of a guess that a player gives."""
    narrow: int = 40_000_000
    """For the narrow search that stands in when a proof runs out."""
    weighted_proof: int = 2_000_000
    """On weights a proof only confirms the advice, so it may take no more than a moment."""

    # Sure wins. Each budget is given anew for each of `Thresholds.tries`.
    sure_guess: int = 400_000
    """For testing one guess."""
    sure_position: int = 4_000_000
    """For finding any guess."""
    sure_boards: int = 1_000_000
    """For testing one guess on several boards."""

    # Where a benchmark loses against best play
    loss_position: int = 70_000_000
    """For each kind of search in one position: enough to price a sensible opener exactly."""
    losses: int = 1_000_000_000
    """For all positions together."""
    loss_guesses: int = 16
    """The most guesses that are priced in one position, where a random strategy plays many."""

    # After `optimize` or `best_openings` is stopped
    finish_exactly: int = 50_000_000
    """For the exact tree of the best opener so far."""
    finish_narrowly: int = 100_000_000
    """For filling in that tree by a narrow search, beside `finish_tables`."""
    finish_tables: int = 50
    """That search also gets this many times the work of building the position's table."""
    finish_openings: int = 100_000_000
    """For the totals of the openings that lead by the words left."""

    opening_pairs: int = 50_000
    """Up to this many pairs of words, the best opening of three is proven by trying them all."""
    absurdle: int = 400_000_000
    """For one search of a short win in Absurdle, in cells of the table, at about 1 ns each."""
    second_look: int = 80
    """The most answers, the likeliest, that the crowd's finer model weighs."""

    thresholds: Thresholds = Thresholds()

    @staticmethod
    def of(effort: "GivenEffort" = None) -> "Effort":
        """The budgets for a number. None takes that from `VARIABLE`, or else is 1."""
        if isinstance(effort, Effort):
            return effort
        if effort is None:
            return _scaled(_checked(os.environ.get(VARIABLE) or 1, VARIABLE))
        return _scaled(_checked(effort, "The effort"))


GivenEffort: TypeAlias = float | Effort | None
"""What a caller may give as an effort. `Effort.of` resolves it."""


def _checked(given: float | str, name: str) -> float:
    try:
        scale = float(given)
    except (TypeError, ValueError, OverflowError):
        scale = math.nan
    if not 0 < scale <= MAX_EFFORT:
        raise TilewiseError(
            f"{name} must be a number above 0 and up to {MAX_EFFORT}, not {quoted(str(given))}. "
            "The usual effort is 1."
        )
    return scale


@lru_cache(maxsize=16)
def _scaled(scale: float) -> Effort:
    usual = Effort()
    budgets = {field.name: getattr(usual, field.name) for field in fields(usual)}
    scaled = {name: math.ceil(n * scale) for name, n in budgets.items() if isinstance(n, int)}
    scaled["lookahead_words"] = round(usual.lookahead_words * math.sqrt(scale))
    raised = {name: max(least, scaled[name]) for name, least in _LEAST.items()}
    return Effort(**scaled | raised, thresholds=usual.thresholds)
