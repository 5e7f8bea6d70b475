"""Inference, on simulated players. Accuracy on real grids is in benchmarks/crowd.py."""

import json
from itertools import islice, product

import numpy as np
import pytest
import slow

import tilewise as tw
from tilewise.core.calendar import today
from tilewise.crowd import findings
from tilewise.crowd.likelihood import Likelihood
from tilewise.crowd.players import shipped_players
from tilewise.crowd.simulation import simulated_shares
from tilewise.crowd.watching import watch
from tilewise.history.stored import save_answers
from tilewise.shares.text import share_text
from tilewise.solver.scoring import scorer_for

CLASSIC = tw.start("classic").lexicon


def grids(answer, count, puzzle=900, seed=0):
    return list(islice(simulated_shares(answer, puzzle, seed), count))


@pytest.fixture
def chat(file):
    return lambda shares: file("\n\n".join(map(share_text, shares)), "chat.txt")


def test_a_finding_has_the_pattern_and_the_letters_revealed():
    words = ["".join(letters) for letters in product("abc", repeat=5)][::3]
    scorer = scorer_for(tw.Lexicon(words))
    terms = findings.finding_terms(scorer)
    for answer, placements in zip(words, scorer.placements, strict=True):
        for guess, key in zip(words, terms[placements].sum(0).tolist(), strict=False):
            pattern, found = slow.score(guess, answer), key % 32
            assert key // 32 == int(pattern, 3) == findings.PATTERN[findings.NUMBER[key]]
            shown = [letter for letter, tile in zip(guess, pattern, strict=True) if tile != "0"]
            assert sorted(answer[i] for i in range(5) if found >> i & 1) == sorted(shown)


def test_copies_of_a_letter_settle_to_the_left():
    (settle,) = findings.settled(np.frombuffer(b"eerie", np.uint8)[None])
    assert [settle[bits] for bits in (0b10000, 0b10010, 0b11100)] == [0b00001, 0b00011, 0b01101]


@pytest.mark.parametrize("hard", [False, True])
@pytest.mark.parametrize("rows", [(), ("01100",), ("00102", "20202"), ("02222", "02222")])
def test_the_chances_of_every_next_row_add_up(rows, hard):
    likelihood = Likelihood(tw.Lexicon(["eerie", "shame", "watch", "mamma"]), shipped_players())
    longer = [tw.Share(1, hard, (*rows, "".join(row))) for row in product("012", repeat=5)]
    assert likelihood(longer).sum(0) == pytest.approx(
        likelihood([tw.Share(1, hard, rows)])[0], rel=1e-4
    )


@pytest.mark.parametrize("answer", ["crane", "mummy", "laser"])
def test_the_answer_emerges(answer):
    crowd = tw.Crowd().add(grids(answer, 1))
    assert not crowd.verdict().sure
    verdict = crowd.add(grids(answer, 50, seed=1)).verdict()
    assert (list(verdict.top(1)), verdict.sure, verdict.grids) == ([answer], True, 51)
    assert len(verdict.lexicon.answers) == 14855


@pytest.mark.parametrize(
    "noise",
    [
        lambda: grids("light", 12),
        lambda: [tw.Share(900, False, ("02222",) * 6)] * 10_000,
        lambda: [tw.Share(900, False, ("22221",) * n + ("22222",)) for n in range(6)],
    ],
    ids=["another word", "a flood", "impossible rows"],
)
def test_noise_does_not_overturn_a_clear_result(noise):
    verdict = tw.Crowd(CLASSIC).add(noise()).add(grids("tangy", 40)).verdict()
    assert list(verdict.top(1)) == ["tangy"]


def test_the_order_of_many_shares_changes_nothing():
    shares = grids("tangy", 1200)
    one, other = (tw.Crowd(CLASSIC).add(some).verdict() for some in (shares, shares[::-1]))
    assert one.top(5) == other.top(5)
    assert one.grids == 1200


def test_the_prior_counts_and_a_users_words_may_be_unknown():
    shares, words = grids("crane", 1), ["crane", "crate", "xxqzz"]
    even = tw.Crowd(tw.Lexicon(words)).add(shares).verdict().top()
    tilted = (
        tw.Crowd(tw.Lexicon(dict(zip(words, (1, 5, 1), strict=True)))).add(shares).verdict().top()
    )
    assert tilted["crate"] / tilted["crane"] == pytest.approx(
        5 * even["crate"] / even["crane"], rel=0.2
    )


@pytest.mark.usefixtures("short_searches")
def test_it_reads_neither_the_stored_answer_nor_the_schedule(cli, chat):
    line = f"crowd {chat(grids('crane', 2, puzzle=209))} --top 14855 --json"
    before = cli(line).json
    save_answers([(209, "crane"), (210, "crate")])
    assert cli(line).json == before
    prior = tw.start(puzzle=209).lexicon
    assert prior.probability("tangy") < 0.002


def test_counting_is_the_won_games_that_an_answer_explains():
    lexicon = tw.Lexicon(CLASSIC.answers[::40], CLASSIC.guesses[::9])
    shares = [*grids("tangy", 30), tw.Share(900, False, ("00000",) * 6)]
    crowd = tw.Crowd(lexicon, method="count").add(shares)
    for answer in (verdict := crowd.verdict()).top(60):
        possible = {slow.score(guess, answer) for guess in lexicon.guesses}
        count = verdict.counts[lexicon.spellings.ids[answer]]
        assert count == sum(s.won and possible >= set(s.rows) for s in shares)
    assert crowd.skipped["lost_game"] == sum(not share.won for share in shares)


def test_each_puzzle_gets_a_verdict(cli, chat):
    path = chat([*grids("tangy", 30), *grids("crane", 1, 901), *grids("crane", 2, None)])
    result = cli("crowd --words classic --json", path).json
    assert [(p["puzzle"], p["grids"], p["sure"]) for p in result["puzzles"]] == [
        (900, 30, True),
        (901, 1, False),
    ]
    assert result["skipped"] == {"no_number": 2}
    chosen = cli("crowd --words classic --puzzle 901 --json", path).json
    assert (chosen["puzzles"][0]["grids"], chosen["skipped"]) == (3, {"other_puzzle": 30})
    shown = cli("crowd --words classic", path).out
    assert all(text in shown for text in ("Sure: it is TANGY", "Not sure yet", "2 no number"))


@pytest.mark.parametrize("more", ["", "--json", "--method count"])
def test_no_spoiler(cli, chat, more):
    run = cli(f"crowd --words classic --no-spoiler {more}", chat(grids("tangy", 30)))
    assert "900" in run.out
    assert "tangy" not in (run.out + run.err).lower()


@pytest.mark.usefixtures("short_searches")
def test_friends_grids_shorten_a_game(cli, chat):
    path = chat([*grids("crane", 9, 899), *grids("tangy", 30), *grids("crane", 9, 9999)])
    run = cli("hint --json --shares", path)
    assert "30 grids of puzzle 900" in run.err
    assert (run.json["remaining"], run.json["suggestions"][0]["word"]) == (14855, "tangy")
    assert "Solved in 1: TANGY" in cli("solve --shares", path, typed="1\n22222\n").out
    assert cli("hint tangy=00000 --json --shares", path).json["remaining"] > 1000
    assert "No share of puzzle 5" in cli("hint --puzzle 5 --shares", path).err


@pytest.mark.usefixtures("short_searches")
def test_the_demo_is_labelled_and_finds_its_word(cli):
    shown = cli("crowd --demo").out
    word = shown.split()[-1].rstrip(".")
    assert "Simulated players" in shown
    assert f"Sure: it is {word}" in shown


@pytest.mark.usefixtures("short_searches")
def test_the_demo_is_labelled_in_json(cli):
    assert json.loads(cli("crowd --demo --json").out)["simulated"]


def test_watching_waits_for_todays_puzzle():
    batches = [
        grids("crane", 40, today() - 1),
        [],
        grids("tangy", 40, today()),
        grids("tangy", 5, today()),
    ]
    updates = list(watch(tw.Crowd(CLASSIC), batches, 0.99))
    assert [[verdict.grids for verdict in update] for update in updates] == [[40], [40, 40]]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("--demo chat.txt", "only simulated"),
        ("--demo --confidence 99", "between 0 and 1"),
        ("none.txt", "none.txt"),
    ],
)
def test_bad_options(cli, line, cause):
    status, _, err = cli("crowd " + line)
    assert status == 2
    assert cause in err


def test_shares_need_words_of_five_letters():
    with pytest.raises(tw.TilewiseError, match="five tiles"):
        tw.Crowd(tw.Lexicon(["cat", "dog"]))


@pytest.mark.parametrize(
    "rows", [(), ("222222",), ("00300",), ("gy..g",), ("00000",) * 7, ("22222", "00000"), "22222"]
)
def test_a_share_made_by_hand_is_checked(rows):
    crowd = tw.Crowd(CLASSIC)
    with pytest.raises(tw.NotationError, match="not a grid"):
        crowd.add([tw.Share(5, False, rows)])
    assert not crowd.grids
