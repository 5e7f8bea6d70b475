import pytest

import tilewise as tw
from tilewise.solver.effort import Effort
from tilewise.solver.exact.engine import Engine


@pytest.mark.parametrize(
    ("words", "rule", "opener", "total"),
    [
        ("original", "normal", "salet", 7920),
        ("original", "hard", "salet", 8122),
        ("classic", "normal", "tarse", 7883),
        ("classic", "hard", "salet", 8097),
    ],
)
def test_the_shipped_trees_are_optimal(words, rule, opener, total):
    start = tw.start(words, rule=rule)
    report, (first,) = tw.bench(start), tw.rank(start, top=1)
    assert (report.total, report.failed) == (total, [])
    assert (first.word, first.proven) == (opener, True)
    assert first.expected_guesses == total / start.remaining


@pytest.mark.parametrize("rule", ["normal", "hard"])
def test_play_off_the_tree_is_optimal(rule):
    start = tw.start("original", rule=rule)
    assert tw.bench(start, opener="cobra").total == tw.optimize(start, "cobra").total


def test_suggestions_have_their_exact_expected_guesses(original):
    position = original.after("raise=00200")
    suggestions = tw.rank(position, top=5)
    assert all(suggestion.proven for suggestion in suggestions)
    assert [(s.word, s.expected_guesses) for s in suggestions] == [
        (word, total / 51) for word, total in tw.optimize(position, top=5).ranking
    ]


def test_the_command_follows_the_shipped_tree(cli):
    assert "Play TARSE (proven optimal)" in cli("hint --words classic --top 1").out


def test_a_family_of_words_is_split(original):
    assert tw.rank(original.after("catch=02222"))[0].groups >= 5


def test_past_the_budget_it_says_unproven(cli, monkeypatch):
    monkeypatch.setenv("TILEWISE_EFFORT", "0.001")
    assert "unproven" in cli("hint crane=00000 --words classic").out
    first = cli("hint crane=00000 --words classic --json").json["suggestions"][0]
    assert not first["proven"]
    assert 734 <= round(first["expected_guesses"] * 263) < 750


@pytest.fixture
def work(monkeypatch):
    """The work of each call of the exact search's kernels."""
    real, calls = Engine.count, []

    def count(engine, nodes, work):
        real(engine, nodes, work)
        calls.append(work)

    monkeypatch.setattr(Engine, "count", count)
    return calls


def test_no_proof_is_tried_where_no_guess_is_a_sure_win(work):
    position = tw.start("classic").after("vivid=00000", "mummy=00000", "jiffy=00000")
    (first,) = tw.rank(position, top=1)
    assert not first.proven and first.risk > 0
    assert 0 < sum(work) < Effort().proof / 10


def test_a_search_that_finds_no_sure_win_is_not_repeated(work):
    position = tw.start("classic", rule="hard").after("qajaq=02000", "mamma=02000")
    adviser = tw.strategy("best", effort=0.05)
    assert tw.rank(position, adviser)[0].risk > 0
    assert adviser.effort.proof < sum(work) < 2 * adviser.effort.proof


def test_the_first_guess_does_not_depend_on_how_many_are_asked_for(original):
    for clue in ("salet=00000", "crane=01000", "mummy=00000"):
        position = original.after(clue)
        assert tw.rank(position, top=1)[0] == tw.rank(position, top=15)[0]


def test_a_shipped_tree_proves_nothing_for_another_game(original, short_searches):
    position = original.after("salet=00000").with_limit(3)
    assert tw.optimize(position, max_guesses=3).total is None
    assert not tw.rank(position, top=1)[0].proven
    (first,) = tw.rank(original.among(original.candidate_ids[:1]), top=1)
    assert (first.word, first.expected_guesses) == ("aback", 1)
