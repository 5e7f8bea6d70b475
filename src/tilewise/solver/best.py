"""The strategy `best`: the fewest guesses on average, as far as a budget of work can tell."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any, Generic, TypeVar

from tilewise.core.position import Position
from tilewise.core.words import Word
from tilewise.solver import exact, greedy, manners
from tilewise.solver.book import Book, lookahead_for
from tilewise.solver.effort import Effort, GivenEffort
from tilewise.solver.lookahead import Forecast, Lookahead, cost_of, unpriced

Value = TypeVar("Value")

_MOST_TO_PROVE_QUICKLY, _MOST_TO_CONFIRM = 250, 120
"""With more candidates, on equal weights and on others, a proof hardly ever fits its budget."""


class _Lazy(Generic[Value]):
    """As `cached_property`, whose one lock in Python 3.11 would make all searches take turns."""

    def __init__(self, compute: Callable[[Any], Value]) -> None:
        self._compute = compute

    def __get__(self, owner: object, _: type) -> Value:
        value = vars(owner)[self._compute.__name__] = self._compute(owner)
        return value


def best(position: Position, effort: GivenEffort = None) -> Iterator[Word]:
    """The guesses from the best down, whatever words they are."""
    analysis = Analysis(position, effort=effort)
    if position.remaining <= 2:  # the likelier word is right without a search
        first = next(iter(position.candidates))
        yield first
        yield from (word for word in on_demand(analysis.forecasts) if word != first)
    else:
        yield from on_demand(analysis.forecasts)


def on_demand(forecasts: Callable[[int], list[Forecast]]) -> Iterator[Word]:
    """The words of a ranking. A longer one takes more work, so it is made only when it is read."""
    given = set()
    for top in (1, 10, 1 << 30):
        for word, *_ in forecasts(top):
            if word not in given:
                given.add(word)
                yield word


class Analysis:
    """What `best` makes of one position. Each search runs when it is first needed.

    Unless `any_word` is set, it prefers familiar words and avoids offensive ones, as `manners`
    describes. A `quick` one tries no proof among more than `_MOST_TO_PROVE_QUICKLY` candidates.
    With `findable`, an unfamiliar word has a far higher handicap.
    """

    def __init__(
        self,
        position: Position,
        any_word: bool = True,
        quick: bool = False,
        effort: GivenEffort = None,
        findable: bool = False,
    ) -> None:
        self.effort, self._findable = Effort.of(effort), findable
        self.position, self._any_word, self._quick = position, any_word, quick
        self._found_no_win = False

    @_Lazy
    def avoided(self) -> frozenset[Word]:
        """The offensive words that must not be offered."""
        return frozenset() if self._any_word else manners.offensive_to_avoid(self.position)

    def forecasts(self, top: int) -> list[Forecast]:
        """The `top` best guesses. The first is the same for any `top`.

        If the search ranks too few, the others follow by bits.
        """
        position, top = self.position, min(top, len(self.position.lexicon.guesses))
        found = (self._exact(top) or self._weighted)[:top]
        named = self.avoided | {forecast.word for forecast in found}
        others = (unpriced(position, w) for w in greedy.entropy(position) if w not in named)
        return found + list(islice(others, top - len(found)))

    def confirmed(self, first: Forecast) -> Forecast:
        """The first forecast, which on weights gains a proof if one is quickly found."""
        position = self.position
        is_open = position.lexicon.weighted and position.guesses_left > 1 and first.risk == 0
        if not is_open or position.remaining > _MOST_TO_CONFIRM:
            return first
        return exact.budgeted.confirmed(position, first, self.effort)

    @property
    def best_of_all(self) -> Forecast | None:
        """The best word that may be offered, if a familiar word was put before it."""
        if not self._prefers_familiar:
            return None
        first, priced = self._weighted[0], filter(_is_priced, self._weighted)
        leader = min(priced, key=lambda forecast: round(cost_of(forecast), 9), default=first)
        return None if leader is first else leader

    def priced_alike(self, first: Forecast, guesses: list[Word]) -> list[Forecast]:
        """`first` and the guesses, priced by the same search so that they compare fairly."""
        position = self.position
        if all(word == first.word for word in guesses) and _is_priced(first):
            return [first] * (1 + len(guesses))
        if first.proven and not position.lexicon.weighted:
            proven = [exact.budgeted.exact_forecast(position, w, self.effort) for w in guesses]
            if all(proven):
                return [first, *filter(None, proven)]
        return self.estimated([first.word, *guesses])

    def estimated(self, guesses: list[Word]) -> list[Forecast]:
        """The guesses as the lookahead prices them, with no proof."""
        if self.position.guesses_left == 1:
            return [unpriced(self.position, word) for word in guesses]
        return self._lookahead.priced_alike(guesses)

    def _exact(self, top: int) -> list[Forecast]:
        position = self.position
        if position.lexicon.weighted or self._found_no_win:
            return []
        tree = exact.budgeted.shipped_branch(position)
        if self._quick and not tree and position.remaining > _MOST_TO_PROVE_QUICKLY:
            return []
        avoided = self.avoided - {tree.guess} if tree else self.avoided
        found = exact.budgeted.exact_forecasts(position, top, self.effort)
        self._found_no_win = not found  # it would find none for another `top` either
        if left_out := sum(forecast.word in avoided for forecast in found):
            found = exact.budgeted.exact_forecasts(position, top + left_out + 2, self.effort)
        offered = [forecast for forecast in found if forecast.word not in avoided]
        if offered and cost_of(offered[0]) > cost_of(found[0]):  # so it is not the optimum
            offered = [forecast._replace(proven=False) for forecast in offered]
        return offered

    @_Lazy
    def _lookahead(self) -> Lookahead | Book:
        return lookahead_for(self.position, self.effort)

    @property
    def _prefers_familiar(self) -> bool:
        """Never on the last guess, where only the chance to win counts."""
        has_choice = not self._any_word and self.position.guesses_left != 1
        return has_choice and manners.prefers_familiar(self.position.lexicon)

    @_Lazy
    def _weighted(self) -> list[Forecast]:
        position = self.position
        if position.guesses_left == 1:
            return self._offered(unpriced(position, word) for word in position.candidates)
        ranked = self._offered(self._lookahead.ranked())
        return self._familiar_first(ranked) if self._prefers_familiar else ranked

    def _familiar_first(self, ranked: list[Forecast]) -> list[Forecast]:
        lexicon = self.position.lexicon
        familiar, ids = manners.familiar_flags(lexicon), lexicon.spellings.ids

        def handicapped(forecast: Forecast) -> tuple[bool, float]:
            handicap = 0 if familiar[ids[forecast.word]] else self._handicap(forecast.word)
            return not _is_priced(forecast), round(cost_of(forecast) + handicap, 9)

        if not ranked or not familiar[ids[ranked[0].word]]:
            # The search has spent most on its leaders, so the familiar words get a turn too.
            ranked = ranked + self._offered(self._lookahead.ranked(familiar))
        cheapest: dict[Word, Forecast] = {}
        for forecast in sorted(ranked, key=handicapped):
            cheapest.setdefault(forecast.word, forecast)
        return list(cheapest.values())

    def _handicap(self, word: Word) -> float:
        if not self._findable:
            return manners.HANDICAP
        return manners.UNFINDABLE_ANSWER if word in self.position.candidates else manners.UNFINDABLE

    def _offered(self, forecasts: Iterable[Forecast]) -> list[Forecast]:
        return [forecast for forecast in forecasts if forecast.word not in self.avoided]


def _is_priced(forecast: Forecast) -> bool:
    return forecast.expected_guesses is not None
