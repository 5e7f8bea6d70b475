"""One effort reaches every search."""

from itertools import islice

import pytest

import tilewise as tw
from tilewise.crowd.simulation import simulated_shares
from tilewise.solver.effort import Effort

LEAST = 1e-9


def test_advisers_are_equal_by_their_resolved_effort(monkeypatch):
    usual, small = tw.strategy("best"), tw.strategy("best", effort=0.01)
    assert len({usual, tw.strategy("best", effort=1), tw.strategy("best", effort=Effort())}) == 1
    assert small != usual
    monkeypatch.setenv("TILEWISE_EFFORT", "0.01")
    assert (tw.strategy("best"), tw.strategy("best", effort=1)) == (small, usual)


@pytest.mark.parametrize("text", ["fast", "0", "-1", "nan", "inf", "1001"])
def test_a_bad_effort_is_refused_by_its_source(cli, monkeypatch, text):
    with pytest.raises(tw.TilewiseError, match="The effort must be a number above 0"):
        tw.strategy("best", effort=text)
    monkeypatch.setenv("TILEWISE_EFFORT", text)
    run = cli("hint crane=01101")
    assert run.status == 2
    assert "TILEWISE_EFFORT must be a number above 0" in run.err


@pytest.mark.parametrize("rule", ["normal", "hard"])
@pytest.mark.parametrize("words", ["nyt", "original"])
def test_the_least_effort_still_wins(words, rule):
    start = tw.start(words, rule=rule).after("fuzzy=00002")
    assert tw.play(start, "tangy", tw.strategy("best", effort=LEAST, safe=True)).won


def test_it_reaches_the_lookahead():
    position = tw.start("nyt", puzzle=1500).after("crane=00110", "moist=00000")
    quick, usual = (tw.rank(position, tw.strategy("best", effort=e), 20) for e in (LEAST, 1))
    assert quick[-1].expected_guesses is None
    assert usual[-1].expected_guesses >= usual[0].expected_guesses


def test_it_reaches_the_proofs_of_advice_and_of_play(original):
    position, adviser = original.after("crane=00000"), tw.strategy("best", effort=LEAST)
    assert tw.rank(position, top=1)[0].proven
    assert not tw.rank(position, adviser, top=1)[0].proven
    assert tw.bench(position, adviser).total > tw.bench(position).total


def test_it_reaches_the_sure_wins(original):
    position = original.after("crane=00000")
    advisers = (tw.strategy("entropy", safe=True, effort=effort) for effort in (LEAST, 1))
    assert [tw.advise(position, each, 1).safe is None for each in advisers] == [True, False]


def test_it_reaches_the_gap(original):
    report = tw.bench(original.after("crane=00000"), "entropy")
    assert report.gap().total > 0
    assert report.gap(effort=LEAST).unknown == "a short search proved no optimum"


def test_it_reaches_the_crowds_second_look():
    shares = list(islice(simulated_shares("tangy", 1500, seed=1), 2))
    few, usual = (tw.Crowd(puzzle=1500, effort=e).add(shares).verdict().top(20) for e in (LEAST, 1))
    assert few != pytest.approx(usual, rel=0.01)
