"""The book of openers, and the searches that take their first guesses from it."""

import dataclasses
import random

import pytest

import tilewise as tw
from tilewise.lexicons.shipped import everyday_lexicon
from tilewise.solver import book
from tilewise.solver.effort import Effort
from tilewise.solver.lookahead import Lookahead, cost_of


@pytest.mark.parametrize("rule", book.RULES)
def test_the_book_is_what_the_search_gives_today(rule):
    """If not, run `make book`."""
    openers = ("slate", *random.Random(0).sample(everyday_lexicon().guesses, 8))
    shipped = book.Book(rule).priced_alike(list(openers))
    for held, searched in zip(shipped, book.searched(rule, openers), strict=True):
        assert held == pytest.approx(searched, abs=2e-3)


def test_a_review_takes_its_first_turn_from_the_book():
    turn = tw.review_puzzle(["fuzzy", "tangy"], rule="hard").turns[0]
    played, best = book.Book("hard").priced_alike(["fuzzy", turn.best])
    assert turn.expected_guesses == played.expected_guesses
    assert turn.best_expected_guesses == best.expected_guesses < played.expected_guesses - 0.3


@pytest.mark.parametrize("rule", book.RULES)
def test_a_days_opener_is_nearly_that_of_a_wide_search(rule):
    start = tw.start(puzzle=2020, history={}, rule=rule)
    wide = Lookahead(start, dataclasses.replace(Effort(), lookahead_probes=10**6))
    (first,) = tw.rank(start, tw.strategy("best", any_word=True), 1)
    costs = [cost_of(wide.priced(word, 1)) for word in (first.word, "slate", "tarse", "salet")]
    assert costs[0] < min(costs) + 0.02


def test_weights_that_no_editor_gave_get_an_opener_of_their_own():
    """A crowd's verdict keeps the name `nyt`."""
    lexicon = tw.start(puzzle=2020, history={}).lexicon
    weights = lexicon.weights.copy()
    weights[lexicon.spellings.ids["fuzzy"]] = 9
    assert tw.rank(tw.Position(lexicon.reweighted(weights)), top=1)[0].word == "fuzzy"
