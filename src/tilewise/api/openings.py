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
    # A text may hold several words, as in parse,clint. In a user's list a comma may be a letter.
    is_plain = all(word in start.lexicon.spellings for word in words)
    return best_openings(start, words if is_plain else " ".join(words), **search)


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
