"""Advice for Absurdle, against brute force and through the front doors."""

from functools import cache

import pytest
import slow

import tilewise as tw
from tilewise.lexicons.offensive import offensive_words


def kept(guess, words):
    groups = slow.groups(guess, words)
    pattern = min(groups, key=lambda p: (-len(groups[p]), p.count("2"), p.count("1"), p))
    return pattern, tuple(groups[pattern])


def lengths(lexicon, rule):
    """The shortest win that begins with each guess that splits the words."""

    @cache
    def after_each(words, guesses):
        found = {}
        for guess in words if rule == "strict" else guesses:
            pattern, rest = kept(guess, words)
            if words == (guess,):
                found[guess] = 1
            elif rest != words:
                later = after_each(rest, slow.allowed_after(guess, pattern, guesses, rule))
                found[guess] = 1 + min(later.values())
        return found

    return after_each(tuple(lexicon.answers), tuple(lexicon.guesses))


def check_line(position, line):
    """Each guess is legal and gets the host's reply, and the last one wins."""
    for word, pattern, remaining in line:
        assert kept(word, position.candidates)[0] == pattern
        position = position.after(tw.Clue(word, pattern))
        assert position.remaining == remaining
    assert position.won


@pytest.mark.parametrize("rule", ["normal", "hard", "strict"])
@pytest.mark.parametrize("seed", range(8))
def test_lines_are_as_short_as_by_brute_force(seed, rule):
    lexicon = slow.random_family(seed, most_others=20)
    start, expected = tw.start(lexicon, rule=rule), lengths(lexicon, rule)
    advice = tw.advise_absurdle(start, top=4, tried=list(expected)[:4])
    assert advice.lower_bound == min(expected.values())
    assert len(advice.suggestions[0].line) == advice.lower_bound
    for each in advice.suggestions + [tried.suggestion for tried in advice.tried]:
        assert (len(each.line), each.proven) == (expected[each.word], True)
        check_line(start, each.line)


def test_the_shortest_game_takes_four(cli, original):
    hint = cli("hint --absurdle --words original --top 2 --try qajaq --json").json
    assert hint["absurdle"] == {"shortest": 4, "proven": True, "lower_bound": 4, "departures": []}
    (tried,) = hint["tried"]
    assert (tried["expected_guesses"], tried["extra_guesses"], tried["proven"]) == (5, 1, True)
    words = " ".join(step["word"] for step in hint["suggestions"][1]["line"])
    game = cli(f"play --absurdle --words original {words} --json").json
    assert (game["won"], len(game["rows"])) == (True, 4)


def test_a_spent_budget_gives_an_unproven_win(original):
    advice = tw.advise_absurdle(original, top=1, effort=0.025)
    assert (advice.suggestions[0].proven, advice.lower_bound) == (False, 2)
    check_line(original, advice.suggestions[0].line)


def test_an_offensive_word_is_not_played_but_counts_for_the_proof(original):
    word = min(each for each in offensive_words(original.lexicon) if len(set(each)) == 5)
    start = tw.start(tw.Lexicon([f"{letter}qqqq" for letter in word[:4]], [word]))
    assert tw.advise_absurdle(start, any_word=True).suggestions[0].word == word
    advice = tw.advise_absurdle(start)
    assert word not in {step.word for each in advice.suggestions for step in each.line}
    first = advice.suggestions[0]
    assert (len(first.line), first.proven, advice.lower_bound) == (4, False, 2)


def test_words_alone_get_the_hosts_colours(cli):
    typed = cli("hint --absurdle --top 1 terns=00000 --hard")
    assert cli("hint --absurdle --top 1 terns --hard") == typed
    assert cli("hint --absurdle --top 1 terns 00000 --hard") == typed
    assert "255 words left (classic, hard mode)" in typed.out
    assert "wins in 4, proven the shortest" in typed.out


def test_solve_offers_the_reply_and_takes_another(cli):
    line = "solve --absurdle --words original --top 1 abler"
    run = cli(line, typed="piony\n\nundo\npiony\n02020\ntry chest\nundo\n" + "\n" * 6)
    assert "Colours of PIONY [01000]> " in run.out
    assert "This host would give PIONY 01000" in run.err
    assert "No listed answer fits" in run.out
    assert "Your CHEST" in run.out
    assert "Solved in 4" in run.out
    assert "review" not in run.err


@pytest.mark.parametrize("command", ["hint", "solve"])
@pytest.mark.parametrize(
    ("option", "cause"),
    [
        ("--boards 2", "one board"),
        ("--puzzle 100", "a day or Absurdle"),
        ("--safe", "no safe play"),
        ("--strategy entropy", "shortest win"),
        ("--shares chat.txt", "Absurdle has none"),
        ("crane smlot", "SMLOT is not in the word list"),
        ("--hard abler piony crumb", "Hard mode"),
    ],
)
def test_options_that_make_no_sense(cli, command, option, cause):
    run = cli(f"{command} --absurdle {option}")
    assert (run.status, run.out, cause in run.err) == (2, "", True)
