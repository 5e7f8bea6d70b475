"""The bounds from covers, against their definition and against brute force."""

import math
import random
from dataclasses import replace
from functools import cache

import pytest
import slow

import tilewise as tw
from tilewise.kernels.problem import LOST
from tilewise.solver.effort import Effort
from tilewise.solver.exact import long_lists
from tilewise.solver.exact.engine import Engine
from tilewise.solver.exact.pricing import Pricer
from tilewise.solver.exact.search import Search
from tilewise.solver.exact.sieve import Sieve, can_sift, letter_ranks


def lists(seed, length=3, answers=36):
    """The letters differ in how common they are, and often repeat."""
    dice = random.Random(seed)
    words = [
        "".join(dice.choices("abcdefgh", range(9, 1, -1), k=length)) for _ in range(answers + 8)
    ]
    return tw.Lexicon(words[:answers], words)


def search_of(position, effort, **thresholds):
    effort = Effort(thresholds=replace(effort.thresholds, **thresholds))
    return Search(Engine(2**20, effort=effort), position, everything=True)


def lifted(floors):
    guesses = floors.search.table.guesses
    floors.lift(guesses, LOST, LOST)
    words = floors.search.table.position.lexicon.guesses
    return {words[id_]: floors.by_id[id_] for id_ in guesses}


def merit(guess, words):
    return len(slow.groups(guess, words)) + (guess in words)


@cache
def most_merit(guesses, words):
    return max(merit(guess, words) for guess in guesses)


@cache
def tiles(letter, guess, word):
    return [tile for own, tile in zip(guess, slow.score(guess, word), strict=True) if own == letter]


def by_definition(lexicon, words, played, common):
    """The floor of the last of the played guesses, from the finest covers."""
    floor = 3 * len(words) - merit(played[-1], words)
    for group in (each for each in slow.groups(played[-1], words).values() if len(each) >= 3):
        kept = [
            (letter, guess)
            for guess in played
            for letter in guess
            if letter in common or letter in group[0]
        ]
        cover = [
            word
            for word in lexicon.answers
            if all(tiles(*test, word) == tiles(*test, group[0]) for test in kept)
        ]
        floor += max(0, len(group) + 1 - most_merit(lexicon.guesses, tuple(cover)))
    return floor


@pytest.mark.parametrize("length", [3, 4, 6, 11])
def test_floors_are_those_of_the_definition(every_shortcut, length):
    """One cache serves all the openers, so a key that two covers shared would show."""
    lexicon = lists(length, length, answers=150 // length + 30)
    start = tw.Position(lexicon)
    sieve = Sieve(search_of(start, every_shortcut, common_letters=(2, 5)))
    ranks = zip(lexicon.spellings.alphabet, letter_ranks(start), strict=True)
    common = {letter for letter, rank in ranks if rank < 5}
    for opener in lexicon.guesses[::9]:
        group = max(start.outcomes(opener).values(), key=lambda rest: rest.remaining)
        for guess, floor in lifted(sieve.after(opener, group)).items():
            assert floor == by_definition(lexicon, list(group.candidates), [opener, guess], common)
    for guess, floor in lifted(sieve.whole()).items():
        assert floor == by_definition(lexicon, lexicon.answers, [guess], common)


def test_floors_against_brute_force(every_shortcut):
    gains = 0
    for seed in range(6):
        lexicon = lists(seed)
        start, opener = tw.Position(lexicon), lexicon.guesses[seed]
        sieve = Sieve(search_of(start, every_shortcut, common_letters=(seed // 2, 2 + seed)))
        group = max(start.outcomes(opener).values(), key=lambda rest: rest.remaining)
        for position, floors in ((start, sieve.whole()), (group, sieve.after(opener, group))):
            words = list(position.candidates)
            totals = slow.totals(words, lexicon.guesses, "normal", 9)
            for guess, floor in lifted(floors).items():
                assert floor <= totals[guess]
                gains += floor > 3 * len(words) - merit(guess, words)
    assert gains > 100


@pytest.mark.parametrize("thresholds", [{}, {"long_list": LOST}, {"sieve": LOST, "keys": 1}])
def test_each_opener_is_priced_as_by_brute_force(every_shortcut, thresholds):
    outcomes = set()
    for seed in range(6):
        lexicon, limit = lists(seed), 3 + seed % 3
        totals = slow.totals(lexicon.answers, lexicon.guesses, "normal", limit)
        start = tw.Position(lexicon).with_limit(limit)
        pricer = Pricer(search_of(start, every_shortcut, **thresholds))
        for turn, (guess, total) in enumerate(totals.items()):
            ceiling = min(total, 200) + turn % 3 - 1
            assert pricer([(guess, ceiling)]) == [min(total, ceiling)]
            outcomes.add("lost" if total == math.inf else total < ceiling)
    assert outcomes == {"lost", True, False}


@pytest.mark.parametrize("rule", ["hard", "strict"])
def test_covers_serve_only_normal_play(rule):
    """Their table leaves out the dominated guesses, which other rules need."""
    engine = Engine(2**10)
    assert can_sift(engine, tw.start("original"))
    assert not can_sift(engine, tw.start("original", rule=rule))


def test_a_long_list_takes_every_opener_once_and_like_ones_together(original):
    table = Search(Engine(2**10), original, everything=True).table
    words = long_lists.in_turn(table, 12)
    assert sorted(words) == list(original.lexicon.guesses)
    assert abs(words.index("bucks") - words.index("mucks")) < 10
