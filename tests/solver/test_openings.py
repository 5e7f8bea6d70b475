"""Fixed openings, against brute force and the published figures."""

import math
import random
from collections import Counter, defaultdict
from functools import cache
from itertools import combinations, permutations

import pytest
import slow

import tilewise as tw
from tilewise.lexicons.familiar import familiar_words
from tilewise.lexicons.offensive import offensive_words
from tilewise.solver.effort import Effort
from tilewise.solver.splits import measure


def joint_groups(opening, answers):
    found = defaultdict(list)
    for answer in answers:
        found[tuple(slow.score(word, answer) for word in opening)].append(answer)
    return list(map(tuple, found.values()))


def mean_left(opening, answers):
    return sum(len(group) ** 2 for group in joint_groups(opening, answers)) / len(answers)


@cache
def later_cost(group, guesses, left):
    return min(slow.totals(group, guesses, "normal", left).values()) if left else math.inf


def total(opening, lexicon, limit):
    return sum(
        opening.index(group[0]) + 1
        if group[0] in opening
        else len(opening) * len(group) + later_cost(group, lexicon.guesses, limit - len(opening))
        for group in joint_groups(opening, lexicon.answers)
    )


def all_totals(lexicon, given, length, limit):
    """Of every set of words in its best order, if it wins in time."""
    pool = [word for word in lexicon.guesses if word not in given]
    sets = combinations(pool, length - len(given))
    found = (min(total((*given, *o), lexicon, limit) for o in permutations(s)) for s in sets)
    return sorted(each for each in found if each < math.inf)


def short_lists(seed):
    """Longer words would compile the kernels again, for wider codes."""
    if seed % 2:
        return slow.random_family(seed, most_others=12)
    lists = (slow.random_lists(1000 * seed + more) for more in range(1000))
    return next(each for each in lists if each.length <= 5 and len(each.guesses) > 3)


@pytest.mark.parametrize("seed", range(30))
def test_the_ranking_is_that_of_brute_force(seed):
    dice, lexicon = random.Random(seed), short_lists(seed)
    length = dice.choice([2, 2, 3])
    given = dice.sample(lexicon.guesses, dice.choice([0, 0, 1, 1, length]))
    limit, top = length + dice.choice([0, 1, 2, 2, 3, 3]), dice.choice([1, 5, 1000])
    found = tw.best_openings(tw.start(lexicon), given, length=length, top=top, max_guesses=limit)
    expected = all_totals(lexicon, given, length, limit)[:top]
    assert [opening.total for opening in found.ranking] == expected
    assert (found.proven, found.lower_bound) == (True, min(expected, default=None))
    for opening in found.ranking:
        assert list(opening.words[: len(given)]) == given
        assert opening.total == total(opening.words, lexicon, limit)
        assert opening.mean_left == pytest.approx(mean_left(opening.words, lexicon.answers))


@pytest.fixture(scope="module")
def few_guesses(original):
    """Many answers and poor openers, which leave the large groups that the kernels treat apart."""
    answers = random.Random(0).sample(original.lexicon.answers, 400)
    return tw.start(tw.Lexicon(answers, ["qajaq", "xylyl"]))


def test_large_groups_are_ranked_by_the_words_that_they_leave(original):
    start = tw.start(tw.Lexicon(original.lexicon.answers[::4], ["qajaq"]))
    groups = start.outcomes("qajaq").values()
    squares = sum(
        measure(group, start.candidate_ids).expected_remaining * group.remaining for group in groups
    )
    expected = sorted(squares / start.remaining)
    assert max(group.remaining for group in groups) > 255  # more than a lane can count
    found = tw.best_openings(start, "qajaq", by="left", top=5, max_guesses=3)
    assert [opening.mean_left for opening in found.ranking] == pytest.approx(expected[:5])
    assert {opening.total for opening in found.ranking} == {None}


def test_bounds_drop_no_opening_that_belongs_in_the_top(few_guesses):
    start = tw.start(tw.Lexicon(few_guesses.lexicon.answers[::2], ["qajaq"]))
    unpruned = tw.best_openings(start, "qajaq", top=1000, max_guesses=9).ranking
    found = tw.best_openings(start, "qajaq", top=5, max_guesses=9).ranking
    assert len(unpruned) == 200
    assert [opening.total for opening in found] == [opening.total for opening in unpruned[:5]]


def test_the_published_figures(original):
    lexicon = tw.Lexicon(tw.start("classic").lexicon.answers, original.lexicon.guesses)
    best = tw.best_openings(tw.start(lexicon), "parse", top=1).ranking[0]
    assert (best.words, best.total) == (("parse", "clint"), 8302)
    best = tw.best_openings(original, "soare", top=1, by="left").ranking[0]
    assert (best.words, round(best.mean_left, 3)) == (("soare", "clint"), 4.369)


@pytest.mark.parametrize("by", ["total", "left"])
def test_the_local_search_finds_the_best_three_of_a_short_list(original, by):
    start = tw.start(tw.Lexicon(original.lexicon.answers[::25]))
    proven = tw.best_openings(start, length=3, top=1, by=by)
    found = tw.best_openings(start, length=3, top=3, by=by, effort=Effort(opening_pairs=0))
    figure = "total" if by == "total" else "mean_left"
    assert (proven.proven, found.proven, found.stopped) == (True, False, False)
    assert found.lower_bound <= getattr(found.ranking[0], figure) == proven.lower_bound
    assert max(Counter(frozenset(each.words) for each in found.ranking).values()) == 1


def test_familiar_openings_have_no_obscure_or_offensive_word(original):
    offensive = offensive_words(original.lexicon)
    lexicon = tw.Lexicon(["crane", "tangy", "moist"], ["soare", "clint", *offensive])
    found = tw.best_openings(tw.start(lexicon), "soare", familiar=True, top=1000)
    chosen = {opening.words[1] for opening in found.ranking}
    assert chosen == set(lexicon.guesses) & familiar_words() - offensive
    assert "clint" not in chosen


@pytest.mark.parametrize("by", ["total", "left"])
def test_ctrl_c_gives_the_best_so_far(few_guesses, by):
    def interrupt(done, total):
        assert (done, total) == (401, math.comb(402, 2))
        raise KeyboardInterrupt

    found = tw.best_openings(few_guesses, top=2, by=by, progress=interrupt)
    assert (found.stopped, found.proven, len(found.ranking)) == (True, False, 2)
    best = found.ranking[0]
    assert best == tw.best_openings(few_guesses, best.words).ranking[0]
    assert found.lower_bound <= (best.total if by == "total" else best.mean_left)


def test_a_time_limit_ends_the_search(cli):
    found = cli("openings --words original --max-guesses 4 --time-limit 0.01 --json").json
    assert (found["ranking"], found["stopped"], found["proven"]) == ([], True, False)


def test_the_command_with_own_lists(cli, file):
    answers = file("bat\ncat\nhat\nmat\nrat\nsat")
    lists = "--answers", answers, "--guesses", file("bch\nmrs", "more.txt")
    found = cli("openings --top 1 --by left --json", *lists).json
    assert found["ranking"] == [{"words": ["bch", "mrs"], "total": 18, "mean": 3, "mean_left": 1}]
    assert (found["proven"], found["lower_bound"], found["games"]) == (True, 1, 6)
    shown = cli("openings BAT --top 1", *lists).out
    assert "bat mrs     17  2.8333     1.333" in shown
    assert "Proven: no opening of BAT and one more word does better." in shown
    assert "can't always win within 3" in cli("openings bat,cat --max-guesses 3", *lists).out


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("--words nyt", "equally likely"),
        ("--hard", "needs normal mode"),
        ("--length 1", "2 or 3 words, not 1"),
        ("crane moist lumpy vodka", "2 or 3 words, not 4"),
        ("crane moist lumpy --length 2", "can't keep the 3"),
        ("crane,moist crane", "CRANE more than once"),
        ("crxne", "not in the word list"),
        ("--length 3 --max-guesses 2", "from 3 to 100"),
        ("--time-limit 0", "above zero"),
    ],
)
def test_bad_input_names_its_cause(cli, line, cause):
    run = cli(f"openings {line}")
    assert (run.status, cause in run.err) == (2, True)


def test_lists_that_have_no_opening_to_offer():
    with pytest.raises(tw.TilewiseError, match="needs 2 more, but the list has 1 word"):
        tw.best_openings(tw.start(tw.Lexicon(["cat"])))
    with pytest.raises(tw.TilewiseError, match="only for English of five letters"):
        tw.best_openings(tw.start(tw.Lexicon(["cañón", "árbol"])), familiar=True)
    with pytest.raises(tw.TilewiseError, match="can't have clues"):
        tw.best_openings(tw.start("classic").after("crane=00000"))
