"""The best fixed openings."""

from collections.abc import Sequence
from typing import Any

from tilewise.api.schema import Json
from tilewise.lexicons.choices import Choices
from tilewise.lexicons.shipped import Shipped
from tilewise.solver.openings.search import Openings, best_openings


def openings(choices: Choices, words: Sequence[str] = (), **search: Any) -> Openings:
    """`search` has the arguments of `tilewise.best_openings`."""
    start = choices.resolve(Shipped.CLASSIC).start()
    # One text may hold several words, as in parse,clint.
    return best_openings(start, words[0] if len(words) == 1 else words, **search)


def openings_json(found: Openings) -> Json:
    start = found.start
    return {
        "lexicon": start.lexicon.name,
        "max_guesses": start.limit,
        "games": start.remaining,
        "length": found.length,
        "given": found.given,
        "familiar": found.familiar,
        "by": found.by,
        "proven": found.proven,
        "lower_bound": found.lower_bound,
        "stopped": found.stopped,
        "ranking": [opening._asdict() for opening in found.ranking],
    }
