from itertools import product

import pytest
import slow

import tilewise as tw
from tilewise.solver import cores

RULES = ["normal", "hard", "strict"]

GUESSES_FOR_ENES = """
    abeam alive allow aspis beths bobby busby byway chank codon crowd debit dolci dooks dotty
    doura dress ester faurd felch fetal flaky frate ginny gofer gunny gyral hasks hates herse
    hilum hucks ivied karzy kebar kebob kloof libri limbi mocha moral narks natty neese nudge
    pooka rheum rider salts sayer sheva shool sluit state surfy tains teiid toast turks twink
    tynes udons uncoy usury vinic wangs wills wytes yince yippy
"""


@pytest.mark.parametrize("lists", [slow.random_lists, slow.random_family])
@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("limit", [1, 2, 3, 4, 6])
def test_small_lists_are_played_as_well_as_can_be(lists, rule, limit):
    for seed in range(20):
        lexicon = slow.with_random_weights(lists(seed), seed)
        start = tw.Position(lexicon, rule).with_limit(limit)
        chances = start.candidates
        plays = slow.best_wins(chances, lexicon.guesses, rule, limit)
        scores = {guess: slow.mean_score(wins, chances, limit) for guess, wins in plays.items()}
        least = pytest.approx(min(scores.values()), abs=1e-3)
        played = {game.answer: len(game.guesses) for game in tw.bench(start).played}
        assert slow.mean_score(played, chances, limit) == least
        for suggestion in tw.rank(start, top=3):
            if suggestion.expected_guesses:
                claimed = suggestion.expected_guesses + 30 * suggestion.risk
                assert claimed == pytest.approx(scores[suggestion.word], abs=1e-3)


@pytest.mark.parametrize("others", [0, 400], ids=["a short list", "a longer list"])
def test_a_guess_whose_first_plan_falls_into_a_trap_is_not_dropped(others):
    """After POOKA, the guesses that split best reveal _ENES, and hard mode then allows no probe."""
    weights = (37.439, 21.927, 24.049, 31.069, 33.919, 89.826, 696.373, 31.558, 33.840)
    answers = {first + "enes": weight for first, weight in zip("bdglmnpst", weights, strict=True)}
    guesses = GUESSES_FOR_ENES.split() + list(map("".join, product("cfhjq", repeat=5)))[:others]
    start = tw.Position(tw.Lexicon(answers, guesses), "hard")
    first = tw.rank(start)[0]
    assert (first.word, round(first.expected_guesses, 3), first.risk) == ("pooka", 2.536, 0)
    assert tw.bench(start).failed == []


def weighted(rule):
    """The list of 2022, with weights that barely differ."""
    classic = tw.start("classic").lexicon
    weights = {word: 1 + i / 1e6 for i, word in enumerate(classic.answers)}
    return tw.Position(tw.Lexicon(weights, classic.guesses), rule)


def test_it_comes_close_to_the_proven_optimum():
    position = weighted("normal").after("crane=00000")
    assert 734 <= tw.bench(position).total - position.remaining <= 737


@pytest.mark.parametrize(("clue", "family"), [("irone=00002", "shave"), ("sober=00000", "watch")])
def test_hard_mode_stays_out_of_traps(clue, family):
    position = weighted("hard").after(clue)
    assert family in position.candidates
    assert tw.bench(position).failed == []


def test_a_likely_word_is_played_unless_that_risks_the_game():
    family = {letter + "ill": 1 for letter in "dfghk"} | {"bill": 12}
    start = tw.Position(tw.Lexicon(family, ["dfgh", "zzzz", "yyyy", "xxxx", "wwww"]))
    assert tw.rank(start)[0].word == "bill"
    late = start.after("zzzz=0000", "yyyy=0000", "xxxx=0000", "wwww=0000")
    assert (tw.rank(late)[0].word, tw.rank(late)[0].risk) == ("dfgh", pytest.approx(1 / 17))


def test_extreme_weights():
    start = tw.Position(tw.Lexicon({a + "ill": 1e-30**i for i, a in enumerate("bdfghkmp")}))
    assert tw.bench(start).distribution == dict.fromkeys(range(1, 9), 1)


def test_the_number_of_cores_changes_nothing(monkeypatch):
    position, results = tw.start().after("crane=00000"), []
    for count in (1, 3):
        monkeypatch.setattr(cores, "cores", lambda count=count: count)
        results.append(tw.rank(position))
    assert results[0] == results[1]
