"""`optimize` on weights, and the proofs that `best` takes from it."""

import math
import random
from functools import partial

import pytest
import slow

import tilewise as tw
from tilewise.solver.exact.engine import Engine, Stopped
from tilewise.trees.verification import verify

RULES = ["normal", "hard", "strict"]


def weighted(seed, rule):
    lists = slow.random_family(seed, 20) if seed % 3 == 0 else slow.random_lists(seed)
    return tw.Position(slow.with_random_weights(lists, seed), rule)


def means(start, limit):
    lexicon = start.lexicon
    return slow.totals(lexicon.answers, lexicon.guesses, start.rule, limit, start.candidates)


def check(optimum, least, limit):
    assert optimum.proven
    if least == math.inf:
        assert (optimum.tree, optimum.lower_bound_mean) == (None, None)
    else:
        assert optimum.mean == optimum.lower_bound_mean == pytest.approx(least, abs=1e-8)
        verify(optimum.tree, optimum.position, limit)


@pytest.mark.parametrize("shortcuts", [False, True])
@pytest.mark.parametrize("rule", RULES)
def test_against_brute_force(every_shortcut, rule, shortcuts):
    optimize = partial(tw.optimize, effort=every_shortcut if shortcuts else None)
    for seed in range(100 * shortcuts, 100 * shortcuts + 20):
        start = weighted(seed, rule)
        opener = start.lexicon.answers[0]
        for limit in (2, 3, 4, 6):
            least = means(start, limit)
            check(optimize(start, opener, max_guesses=limit), least[opener], limit)
            check(optimize(start, max_guesses=limit), min(least.values()), limit)
        for word, total in optimize(start, top=3).ranking:
            assert total / start.remaining == pytest.approx(least[word])


def test_words_that_weigh_nothing_must_still_be_found():
    family = {"bill": 1.0} | {letter + "ill": 1e-30 for letter in "dfgh"}
    start = tw.Position(tw.Lexicon(family, ["dfgh"]))
    assert tw.optimize(start, max_guesses=3).opener == "bill"
    assert tw.optimize(start, max_guesses=2).opener == "dfgh"


def test_almost_equal_weights_give_the_optimum_of_equal_ones(original):
    """Its sets are too large for brute force, and for one tile of the weighted scan."""
    equal, dice = original.after("crane=00000"), random.Random(0)
    chances = {word: 1 + 1e-7 * dice.random() for word in equal.candidates}
    start = tw.Position(tw.Lexicon(chances, original.lexicon.guesses))
    assert tw.optimize(start, max_guesses=5).total == tw.optimize(equal).total


@pytest.mark.parametrize("rule", RULES)
def test_a_stop_at_any_point_certifies_a_gap(monkeypatch, every_shortcut, rule):
    real, gaps = Engine.count, set()

    def count(engine, nodes, work):
        real(engine, nodes, work)
        if next(countdown, None) == 1:
            raise Stopped

    monkeypatch.setattr(Engine, "count", count)
    for seed in range(8):
        start = weighted(seed, rule)
        least = min(means(start, 6).values())
        for calls in (1, 4, 9, 16, 25) if least < math.inf else ():
            countdown = iter(range(calls, 0, -1))
            optimum = tw.optimize(start, threads=1, effort=every_shortcut)
            verify(optimum.tree, start)
            assert optimum.lower_bound_mean - 1e-8 <= least <= optimum.mean + 1e-8
            gaps.add(optimum.lower_bound_mean < optimum.mean)
    assert gaps == {True, False}


def test_the_command_on_the_nyts_weights(cli, tmp_path):
    line, tree = "optimize --words nyt slate=01000", tmp_path / "tree.json"
    result = cli(line, "--json", "--tree", tree).json
    assert (result["proven"], result["lower_bound"]) == (True, None)
    assert result["lower_bound_mean"] == result["mean"] < result["total"] / result["games"]
    verified = cli("verify --json", tree).json
    assert (verified["total"], verified["weighted_mean"]) == (result["total"], result["mean"])
    assert f"By their weights, the mean is {result['mean']:.4f}" in cli("verify", tree).out
    assert "no play that always wins within 6 guesses does" in cli(line, "crony=00000").out
    assert "the optimum is 2." in cli(line, "--breadth", 1).out


@pytest.mark.parametrize("rule", RULES)
def test_what_best_calls_proven_is_the_best(rule):
    proofs = 0
    for seed in range(20):
        start = weighted(seed, rule).with_limit(3 + seed % 4)
        (first,) = tw.rank(start, top=1)
        if first.proven:
            least = min(means(start, 9).values())
            assert first.expected_guesses == pytest.approx(least, abs=1e-8)
            assert means(start, start.limit)[first.word] == pytest.approx(least, abs=1e-8)
            proofs += 1
    assert 5 < proofs < 20
