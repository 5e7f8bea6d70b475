"""The strategy `best`: the fewest guesses on average, as far as a fixed budget of work can tell."""

from collections.abc import Iterator
from itertools import islice

from tilewise.core.position import Position
from tilewise.core.words import Word
from tilewise.solver import greedy
from tilewise.solver.exact.budgeted import exact_forecasts
from tilewise.solver.forecast import Forecast
from tilewise.solver.lookahead import weighted_forecasts

_SECOND_HELPING = 10


def best(position: Position) -> Iterator[Word]:
    """Only the first guess is searched for unless more are asked for."""
    given = {next(iter(position.candidates))} if position.remaining <= 2 else set()
    yield from given
    for top in (1, _SECOND_HELPING, len(position.lexicon.guesses)):
        for word, *_ in forecasts(position, top):
            if word not in given:
                given.add(word)
                yield word


def forecasts(position: Position, top: int) -> list[Forecast]:
    """The first never depends on `top`. Where the search ends, the ranking by bits goes on."""
    found = [] if position.lexicon.weighted else exact_forecasts(position, top)
    found = found or weighted_forecasts(position)[:top]
    named = {forecast.word for forecast in found}
    others = (Forecast(word) for word in greedy.entropy(position) if word not in named)
    return found + list(islice(others, top - len(found)))
