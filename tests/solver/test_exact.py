import json
import math
import random
from functools import partial

import pytest
import slow

import tilewise as tw
from tilewise.solver.effort import Effort, Thresholds
from tilewise.solver.exact import engine, planning
from tilewise.solver.exact.ranking import Contenders, Ranking
from tilewise.trees.verification import verify

RULES = ["normal", "hard", "strict"]


def check(optimum, expected, limit):
    assert optimum.proven
    assert optimum.total == (None if expected == math.inf else expected)
    if optimum.tree:
        assert verify(optimum.tree, optimum.position, limit).total == expected


@pytest.mark.parametrize("shortcuts", [False, True])
@pytest.mark.parametrize("rule", RULES)
def test_against_brute_force(every_shortcut, rule, shortcuts):
    optimize = partial(tw.optimize, effort=every_shortcut if shortcuts else None)
    outcomes = set()
    for seed in range(50):
        lexicon = slow.random_lists(seed + 1000 * shortcuts)
        start, opener = tw.Position(lexicon, rule), lexicon.answers[seed % len(lexicon.answers)]
        for limit in (1, 2, 3, 4, 6):
            totals = slow.totals(lexicon.answers, lexicon.guesses, rule, limit)
            for first, expected in ((None, min(totals.values())), (opener, totals[opener])):
                check(optimize(start, first, max_guesses=limit, threads=2), expected, limit)
                outcomes.add((limit, expected < math.inf))
    assert {(3, True), (3, False), (4, True), (4, False)} <= outcomes


@pytest.mark.parametrize("rule", RULES)
def test_larger_sets_and_rankings_against_brute_force(every_shortcut, rule):
    for seed in range(4):
        dice = random.Random(seed)
        words = ["".join(dice.choices("abcdefg", k=3)) for _ in range(46)]
        lexicon, limit = tw.Lexicon(words[:42], words), 4 + seed % 2
        totals = slow.totals(lexicon.answers, lexicon.guesses, rule, limit)
        optimum = tw.optimize(
            tw.Position(lexicon, rule), top=5, max_guesses=limit, effort=every_shortcut
        )
        best = sorted(total for total in totals.values() if total < math.inf)[:5]
        assert [opener.total for opener in optimum.ranking] == best
        assert all(totals[word] == total for word, total in optimum.ranking)


@pytest.mark.parametrize("rule", RULES)
def test_after_a_clue_against_brute_force(rule):
    for seed in range(40):
        lexicon = slow.random_lists(seed, most_answers=30)
        guess = lexicon.answers[0]
        pattern, words = max(slow.groups(guess, lexicon.answers).items(), key=lambda g: len(g[1]))
        if words != [guess]:
            legal = [
                w
                for w in lexicon.guesses
                if rule != "hard" or slow.obeys_hard_mode(w, guess, pattern)
            ]
            position = tw.Position(lexicon, rule).after(tw.Clue(guess, pattern))
            check(
                tw.optimize(position, max_guesses=4),
                min(slow.totals(words, legal, rule, 3).values()),
                4,
            )


@pytest.mark.parametrize("seed", range(6))
def test_families_among_many_guesses_against_brute_force(seed):
    """With so many guesses, one that fails strikes others out."""
    family, dice = slow.random_family(seed), random.Random(seed)
    others = ["".join(dice.choices("abcdefghijklmnopqrstuvwxyz", k=4)) for _ in range(120)]
    lexicon = tw.Lexicon(family.answers, others)
    for limit in (3, 4):
        expected = min(slow.totals(lexicon.answers, lexicon.guesses, "normal", limit).values())
        check(tw.optimize(tw.Position(lexicon), max_guesses=limit), expected, limit)


def fixed_total(words, guesses, opening, rule, left):
    """Each word of the opening is played while it is legal, and then the best."""
    if left == 0:
        return math.inf
    if not opening or opening[0] not in (words if rule == "strict" else guesses):
        return min(slow.totals(words, guesses, rule, left).values())
    guess, *later = opening
    return len(words) + sum(
        fixed_total(group, slow.allowed_after(guess, pattern, guesses, rule), later, rule, left - 1)
        for pattern, group in slow.groups(guess, words).items()
        if group != [guess]
    )


@pytest.mark.parametrize("rule", RULES)
def test_fixed_openings_against_brute_force(rule):
    for seed in range(25):
        lexicon, limit = slow.random_lists(seed, most_answers=12), 2 + seed % 5
        words = dict.fromkeys([lexicon.answers[-1], *lexicon.guesses])
        opening = list(words)[: 2 + seed % 2]
        expected = fixed_total(lexicon.answers, lexicon.guesses, opening, rule, limit)
        check(tw.optimize(tw.Position(lexicon, rule), opening, max_guesses=limit), expected, limit)


def test_the_command_says_what_an_opening_leaves_out(cli, tmp_path):
    assert "hard mode forbids" in cli("optimize crane=00000 --hard --opener split,mould").out
    stopped = cli("optimize --opener fuzzy --time-limit 1e-9 --checkpoint", tmp_path / "run.json")
    assert "Unproven" in stopped.out
    assert "resume" not in stopped.err


def test_the_published_pair(cli, file, original):
    guesses = file("\n".join(original.lexicon.guesses))
    printed = cli("optimize --opener PARSE,clint --guesses", guesses).out
    assert "PARSE, CLINT: total 8,302" in printed
    assert "Proven: no play with PARSE, CLINT does better." in printed


@pytest.mark.parametrize(
    ("words", "rule", "opener", "limit", "total"),
    [
        ("original", "normal", "salet", 6, 7920),
        ("original", "hard", "salet", 6, 8122),
        ("original", "hard", "palet", 5, 8206),
        ("original", "hard", "salet", 4, math.inf),
        ("classic", "normal", "tarse", 6, 7883),
        ("classic", "hard", "salet", 6, 8097),
        ("classic", "normal", "audio", 6, 8378),
    ],
)
def test_published_optima(words, rule, opener, limit, total):
    check(tw.optimize(tw.start(words, rule=rule), opener, max_guesses=limit), total, limit)


@pytest.mark.parametrize(
    ("rule", "opener", "nodes"),
    [
        ("normal", "salet", 214),
        ("hard", "salet", 455),
        ("strict", "crane", 429),
        ("normal", "audio", 360),
    ],
)
def test_the_node_count_signature(rule, opener, nodes):
    """A change to these is a change to the search's behaviour: say so in the commit."""
    optimum = tw.optimize(tw.start("original", rule=rule), opener, threads=1, max_guesses=8)
    assert optimum.nodes == nodes


@pytest.mark.parametrize("rule", RULES)
def test_neither_threads_nor_a_full_cache_change_the_tree(rule):
    position = tw.start("original", rule=rule).after("crane=00000")
    plain = tw.optimize(position, top=3, threads=1)
    cramped = tw.optimize(position, top=3, threads=3, cache_mb=0.0002)
    assert (cramped.tree, cramped.ranking) == (plain.tree, plain.ranking)
    assert cramped.nodes > plain.nodes


def test_with_two_guesses_left_a_ranking_prices_only_guesses_that_tell_all_apart(original):
    position = original.after("catch=02222", "watch=02222").with_limit(4)
    perfect = [w for w in original.lexicon.guesses if len(slow.groups(w, position.candidates)) == 5]
    ranking = Ranking(Contenders(position), len(perfect) + 1)
    assert sorted(word for word, _ in ranking.open_guesses()) == perfect != []


def test_a_checkpoint_may_hold_bounds_of_guesses_that_are_sure_to_lose(original, tmp_path):
    position, path = original.after("catch=02222", "watch=02222"), tmp_path / "run.json"
    tw.optimize(position, max_guesses=4, checkpoint=path)
    saved = json.loads(path.read_text())
    path.write_text(json.dumps(saved | {"bounds": {"hatch": 12, "latch": 2**30}}))
    assert tw.optimize(position, max_guesses=4, checkpoint=path, top=2).total == 10


def test_a_narrow_search_gives_bounds(original):
    optimum = tw.optimize(original, "salet", breadth=1)
    assert not optimum.proven
    assert optimum.lower_bound < 7920 < optimum.total == verify(optimum.tree, original).total


def test_a_narrow_ranking_agrees_with_its_tree(original):
    optimum = tw.optimize(
        original.after("mummy=00000", "fuzzy=00000", "vivid=00000"), breadth=2, max_guesses=9
    )
    assert optimum.ranking == [(optimum.opener, optimum.total)]


def ctrl_c_at(step):
    def progress(done, total):
        if done >= step:
            raise KeyboardInterrupt

    return progress


@pytest.mark.parametrize(("opener", "step"), [("audio", 500), (None, 1), (None, 40)])
def test_ctrl_c_gives_the_best_so_far(opener, step):
    start = tw.start("classic")
    optimum = tw.optimize(start, opener, progress=ctrl_c_at(step))
    assert (optimum.stopped, optimum.proven) == (True, False)
    assert optimum.lower_bound <= (8378 if opener else 7883) <= optimum.total
    assert verify(optimum.tree, start).total == optimum.total


def test_ctrl_c_before_any_search_just_ends(original):
    with pytest.raises(KeyboardInterrupt):
        tw.optimize(original, "salet", threads=1, progress=ctrl_c_at(0))


@pytest.mark.parametrize("rule", RULES)
def test_a_stop_before_any_opener_is_priced_gives_a_tree(rule):
    start = tw.start("original", rule=rule)
    optimum = tw.optimize(start, time_limit=1e-9)
    assert optimum.stopped
    assert optimum.lower_bound < optimum.total == verify(optimum.tree, start).total


def test_the_whole_dictionary_gets_a_tree_whatever_the_time_limit():
    start = tw.start("original", answers="all")
    optimum = tw.optimize(start, time_limit=1e-9)
    assert (optimum.winnable, optimum.proven) == (True, False)
    assert optimum.lower_bound < 52_762 <= optimum.total == verify(optimum.tree, start).total
    assert optimum.mean < 4.12


def test_finishing_a_lost_list_takes_bounded_work(monkeypatch):
    engines = []

    def new_engine(*args, **settings):
        engines.append(engine.Engine(*args, **settings))
        return engines[-1]

    monkeypatch.setattr(planning, "Engine", new_engine)
    effort = Effort(finish_narrowly=1_000_000, finish_tables=0)
    optimum = tw.optimize(tw.start("original"), max_guesses=4, time_limit=1e-9, effort=effort)
    assert (optimum.winnable, optimum.proven) == (None, False)
    assert 1_000_000 < sum(narrow.work for narrow in engines) < 3_000_000


@pytest.mark.parametrize("rule", RULES)
def test_small_searches_that_begin_again_in_another_thread_give_the_same_tree(rule):
    position = tw.start("original", rule=rule).after("slate=00000")
    restarted = tw.optimize(position, effort=Effort(thresholds=Thresholds(brief=1)))
    assert restarted.proven
    assert restarted.tree == tw.optimize(position).tree


def test_a_time_limit(original):
    optimum = tw.optimize(original, "qajaq", time_limit=0.01)
    assert (optimum.stopped, optimum.proven, optimum.opener) == (True, False, "qajaq")
    assert optimum.lower_bound < optimum.total == verify(optimum.tree, original).total


def test_the_command_writes_a_tree_that_verifies(cli, tmp_path):
    path = tmp_path / "tree.json"
    result = cli("optimize crane=00000 --hard --top 2 --json --tree", path).json
    assert result["proven"]
    assert result["ranking"][0] == {key: result[key] for key in ("total", "mean")} | {
        "word": result["opener"]
    }
    verdict = cli("verify --json", path).json
    assert (verdict["total"], verdict["worst"], verdict["rule"]) == (
        result["total"],
        result["worst"],
        "hard",
    )


def test_the_command_says_when_a_position_is_lost(cli):
    line = "optimize catch=02222 --hard --max-guesses 4"
    assert "can't be won within 4 guesses" in cli(line).out
    assert cli(line, "--json").json.items() >= {"total": None, "proven": True}.items()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("--words nyt --checkpoint run.json", "equally likely"),
        ("--objective worst --top 2", "first opener that wins"),
        ("--opener parse,clint --checkpoint run.json", "single openers"),
        ("--opener parse,,clint", "lacks a word"),
        ("--opener parse,clinx", "CLINX is not in the word list"),
        ("--opener salet --top 2", "Leave out --opener"),
        ("crane=22222", "already won"),
        ("--time-limit 0", "above zero"),
        ("--time-limit nan", "above zero"),
    ],
)
def test_bad_options(cli, line, cause):
    status, _, err = cli("optimize " + line)
    assert status == 2
    assert cause in err
