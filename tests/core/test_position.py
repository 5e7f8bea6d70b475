import re
from itertools import compress, product
from pathlib import Path

import pytest
import slow
from hypothesis import given
from hypothesis import strategies as st

import tilewise as tw
from tilewise.core.rules import fitting


@pytest.mark.parametrize(
    ("clues", "words"),
    [
        ("guess=ooxux", "gusto gusty"),
        ("raise,xxoxx cling,oxoxx", "chick"),
        ("noise=10000 lunar=00210", "candy canny dandy fancy fanny handy manga mangy tangy"),
        ("catch=02222", "batch hatch latch match patch watch"),
    ],
)
def test_narrowing(original, clues, words):
    assert list(original.after(clues).candidates) == words.split()


def test_the_default_lexicon_has_words_off_the_old_list():
    assert "laser" in tw.start().after("crane=01101").candidates


def test_a_yellow_on_the_second_of_two_letters(original):
    with pytest.raises(tw.NoAnswerError, match=r"(?s)Row 2.*first of two.*speed=00100") as error:
        original.after("crown=00000", "speed=00010")
    left = original.after("crown=00000", "speed=00100").remaining
    assert error.value.corrections == ((2, ("speed", "00100"), left),)


def test_a_clash_names_only_the_rows_that_clash(original):
    clues = ["crane=22220", "jumpy=00000", "slate=00000"]
    with pytest.raises(tw.NoAnswerError, match=r"Rows 1 \(crane=22220\) and 3") as error:
        original.after(*clues)
    assert error.value.rows == (1, 3)
    assert error.value.corrections
    for row, clue, remaining in error.value.corrections:
        assert original.after(*clues[: row - 1], clue, *clues[row:]).remaining == remaining


def test_words_that_are_accepted_but_not_listed(original):
    with pytest.raises(tw.NoAnswerError, match=r"No listed answer.*boats") as error:
        original.after("boast=22211")
    assert error.value.accepted == ("boats",)


@pytest.mark.parametrize(
    ("rule", "guess", "cause"),
    [
        ("hard", "crane", "must contain E"),
        ("hard", "ether", "5th letter must be E"),
        ("hard", "theme", "must contain R"),
        ("strict", "erode", "can't be the answer after eerie=10102"),
        ("normal", "carne", "not in the word list.*crane"),
        ("normal", "cranes", "6 letters"),
    ],
)
def test_refused_guesses(rule, guess, cause):
    with pytest.raises(tw.IllegalGuessError, match=cause):
        tw.start("original", rule=rule).after("eerie=10102").check(guess)


def test_hard_mode_allows_words_that_cannot_be_the_answer():
    position = tw.start("original", rule="hard").after("eerie=10102")
    assert [position.check(word) for word in ("ERODE", "eerie")] == ["erode", "eerie"]


def test_no_clue_follows_a_win(original):
    with pytest.raises(tw.IllegalGuessError, match="already won"):
        original.after("crane=22222", "slate=00202")


def is_allowed(position, word):
    try:
        return bool(position.check(word))
    except tw.IllegalGuessError:
        return False


@given(slow.word_lists(lengths=(3, 5)), st.sampled_from(["normal", "hard", "strict"]), st.data())
def test_legal_guesses_follow_every_row_so_far(words, rule, data):
    answer = data.draw(st.sampled_from(words))
    position, legal, fitting = tw.Position(tw.Lexicon(words), rule), words, words
    for _ in range(4):
        assert list(position.lexicon.words_at(position.legal_ids())) == legal
        assert [word for word in words if is_allowed(position, word)] == legal
        if (guess := data.draw(st.sampled_from(legal))) == answer:
            break
        pattern = slow.score(guess, answer)
        position, fitting = (
            position.after(tw.Clue(guess, pattern)),
            slow.groups(guess, fitting)[pattern],
        )
        assert list(position.candidates) == fitting
        hard = [word for word in legal if slow.obeys_hard_mode(word, guess, pattern)]
        legal = {"normal": words, "hard": hard, "strict": fitting}[rule]


def test_the_public_names_are_those_that_type_checkers_see():
    declared = re.findall(r"import (\w+) as", Path(tw.__file__).with_suffix(".pyi").read_text())
    assert sorted(declared) == dir(tw)
    assert all(getattr(tw, name) for name in declared)
    assert not hasattr(tw, "Setup")


@pytest.mark.parametrize("letters", ["ab", "abc"])
def test_every_clue_leaves_just_the_words_that_give_it(letters):
    """Among so many words, arrays do the scoring. Most of these clues are impossible."""
    words = list(map("".join, product(letters, repeat=5)))
    start = tw.Position(tw.Lexicon(words))
    for guess in words[:: len(words) // 8]:
        groups, outcomes = slow.groups(guess, words), start.outcomes(guess)
        assert {pattern: list(each.candidates) for pattern, each in outcomes.items()} == groups
        for pattern in map("".join, product("012", repeat=5)):
            flags = fitting(start.lexicon.spellings, tw.Clue(guess, pattern))
            assert list(compress(words, flags)) == groups.get(pattern, [])
