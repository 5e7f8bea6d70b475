"""The book: the price of every opener on the everyday weights, by which a review judges.

Those weights are the same on every day, so `python -m tilewise.solver.book` makes it ahead of time.
"""

import json
from functools import cache, partial
from pathlib import Path

import numpy as np

from tilewise.core.lexicon import Flags, Ids
from tilewise.core.position import Position
from tilewise.core.rules import Rule
from tilewise.core.words import TURNS, Word
from tilewise.lexicons.shipped import Shipped, everyday_lexicon, is_modelled, shipped_lexicon
from tilewise.solver.cores import cores, threaded
from tilewise.solver.effort import Effort
from tilewise.solver.lookahead import PENALTY, Forecast, Lookahead
from tilewise.storage.files import read_own_json
from tilewise.storage.writing import write_text

FORMAT, VERSION = "tilewise-book", 1
RULES = Rule.NORMAL, Rule.HARD

_UNIT = 10_000
"""Guesses and risks are stored as whole numbers, in so many parts of one."""

_BREADTH = 3
_LEADERS = 48


class Book:
    """It answers as a `Lookahead` does, before the first guess."""

    def __init__(self, rule: Rule) -> None:
        stored = read_own_json(_path(rule), FORMAT, VERSION)
        self._guesses, self._risks = (np.array(stored[key]) / _UNIT for key in ("guesses", "risks"))
        self._order = np.argsort(self._guesses + PENALTY * self._risks, kind="stable")
        self._words = shipped_lexicon(Shipped.CLASSIC)

    def leaders(self, among: Flags | None) -> Ids:
        return (self._order if among is None else self._order[among[self._order]])[:_LEADERS]

    def ranked(self, among: Flags | None = None) -> list[Forecast]:
        return self.priced_alike(list(self._words.words_at(self.leaders(among))))

    def priced_alike(self, guesses: list[Word]) -> list[Forecast]:
        ids = self._words.spellings.ids
        return [
            Forecast(word, self._guesses.item(ids[word]), False, self._risks.item(ids[word]))
            for word in guesses
        ]


def lookahead_for(position: Position, effort: Effort) -> Lookahead | Book:
    """The book if it has the position. On a day's own weights it names the openers to search."""
    lexicon = position.lexicon
    is_start = position.remaining == len(lexicon.guesses) and position.guesses_left == TURNS
    if not (is_start and position.rule in RULES and is_modelled(lexicon)):
        return Lookahead(position, effort)
    book = _book(position.rule)
    return book if lexicon is everyday_lexicon() else Lookahead(position, effort, book.leaders)


_book = cache(Book)


def _path(rule: Rule) -> Path:
    return Path(__file__).parent / "data" / f"book-{rule}.json"


def searched(rule: Rule, openers: tuple[Word, ...]) -> list[Forecast]:
    """The openers as the book prices them."""
    effort = Effort(lookahead_probes=Effort.lookahead_words)  # so it may play any word later
    lookahead = Lookahead(Position(everyday_lexicon(), rule), effort)
    with threaded(cores()) as run:
        return list(run(partial(lookahead.priced, breadth=_BREADTH), openers))


def write_book(rule: Rule) -> None:
    forecasts = searched(rule, everyday_lexicon().guesses)
    figures = {
        "guesses": [round((each.expected_guesses or 0) * _UNIT) for each in forecasts],
        "risks": [round((each.risk or 0) * _UNIT) for each in forecasts],
    }
    document = {"format": FORMAT, "version": VERSION, **figures}
    write_text(_path(rule), json.dumps(document, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    for each in RULES:
        write_book(each)
