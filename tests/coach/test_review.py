import pytest

import tilewise as tw


def last_turns(original, *words, answer="watch"):
    return tw.review(original.after("catch=02222"), words, answer).turns


def test_equal_guesses_get_equal_skill(original):
    batch, watch = (last_turns(original, word)[0] for word in ("batch", "watch"))
    assert batch.skill == watch.skill < 99
    assert batch.luck < watch.luck


def test_a_good_guess_can_be_unlucky(original):
    (blimp,) = last_turns(original, "blimp")
    assert (blimp.remaining, blimp.expected_remaining) == (2, pytest.approx(4 / 3))
    assert (blimp.skill, blimp.luck, blimp.best) == (99, 16, "blimp")
    assert blimp.expected_guesses == blimp.best_expected_guesses == 13 / 6


def test_skill_falls_by_the_guesses_lost(original):
    opener = tw.review(original, ["audio", "tangy"]).turns[0]
    assert (opener.best, opener.proven) == ("salet", True)
    assert opener.expected_guesses == 8404 / 2315
    assert opener.skill == round(99 * (1 - (8404 - 7920) / 2315))


def test_a_wasted_guess_and_a_forced_one(original):
    turns = tw.review(original.after("raise=00200", "cling=20200"), ["fuzzy", "chick"]).turns
    assert [(turn.skill, turn.luck, turn.best) for turn in turns] == [
        (0, None, "chick"),
        (99, None, "chick"),
    ]


@pytest.mark.parametrize("rule", ["normal", "hard", "strict"])
def test_on_weights_the_best_play_scores_99_and_a_poor_one_less(rule):
    start = tw.start(rule=rule).after("crane=00000")
    words = [clue.word for clue in tw.play(start, "ghost").clues[1:]]
    assert {turn.skill for turn in tw.review(start, words).turns} == {99}
    assert tw.review(start, ["fuffy", "ghost"]).turns[0].skill < 70


def test_a_lost_game_and_its_summary(cli):
    line = "review catch batch hatch latch match patch --answer watch --words original --hard"
    result = cli(line, "--json").json
    assert [turn["remaining"] for turn in result["turns"]] == [6, 5, 4, 3, 2, 1]
    assert not result["won"]
    assert "WATCH" in cli(line).out
    summary = cli(line, "--no-spoiler").out
    assert summary.strip() == result["summary"]
    assert "atch" not in summary.lower()
    assert not tw.parse_shares(summary)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("crane xyzzy tangy", "XYZZY is not in the word list"),
        ("crane boats --words classic", "--answer"),
        ("tangy crane --answer tangy", "already won"),
        ("eerie crane there --hard", "must contain E"),
    ],
)
def test_bad_games(cli, line, cause):
    status, _, err = cli("review " + line)
    assert status == 2
    assert cause in err


def test_the_last_guess_tries_to_win_however_many_words_are_left(original):
    position = original.after(*["fuzzy=00002"] * 5)
    assert tw.rank(position)[0].probability > 0
    (turn,) = tw.review(position, ["parts"], "tangy").turns
    assert (turn.skill, turn.best in position.candidates) == (0, True)


def test_the_summary_follows_the_palette(cli):
    summary = cli("review salet tangy --words original --no-spoiler --high-contrast").out
    assert ("🟧🟧🟧🟧🟧" in summary, "🟩" in summary) == (True, False)
