"""Advice and replays for real puzzles, on a made-up history."""

import datetime

import pytest

import tilewise as tw
from tilewise.core.calendar import date_of, today
from tilewise.history.stored import save_answers
from tilewise.storage.store import store_path

WORDS = tw.start("classic").lexicon.answers
HISTORY = dict(enumerate(WORDS[::2][:1000]))


@pytest.fixture
def history_file(file):
    rows = "".join(f"{date_of(puzzle)},{word}\n" for puzzle, word in HISTORY.items())
    return file("date,answer\n" + rows, "history.csv")


def test_a_used_answer_is_less_likely_but_possible():
    used, unused = HISTORY[990], HISTORY[995]
    lexicon = tw.start(puzzle=991, history=HISTORY).lexicon
    assert 0 < lexicon.probability(used) < lexicon.probability(unused) / 5


@pytest.mark.parametrize("strategy", ["best", "entropy"])
def test_advice_has_no_hindsight(cli, strategy):
    line = f"hint crane=00000 --puzzle 900 --strategy {strategy} --top 50 --json"
    without = cli(line).json
    save_answers((puzzle, word) for puzzle, word in HISTORY.items() if puzzle < 900)
    with_the_past = cli(line).json
    save_answers([*HISTORY.items(), (today(), "ghost")])
    assert cli(line).json == with_the_past != without
    assert cli(line, "--no-history").json == without


def test_a_day_by_number_or_by_date(cli, history_file):
    line = f"hint crane=01101 --history {history_file} --json"
    assert cli(line, "--puzzle", 1000).json == cli(line, "--date", "2024-03-15").json
    by_date = tw.start(puzzle=datetime.date(2024, 3, 15), history=history_file)
    assert by_date.candidates == tw.start(puzzle=1000, history=HISTORY).candidates


@pytest.mark.parametrize(
    "line", ["hint crane=22220/00000 --boards 2", "bench --word-limit 9 --strategy naive"]
)
def test_the_weights_of_nyt_heed_the_history_options_everywhere(cli, history_file, line):
    line += " --words nyt --json"
    given, none = cli(line, "--history", history_file).json, cli(line).json
    save_answers(HISTORY.items())
    assert cli(line).json == given != none == cli(line, "--no-history").json


@pytest.mark.parametrize(
    "line", ["hint crane=22220", "review tangy", "crowd --demo --no-habits", "play 900 crane"]
)
@pytest.mark.usefixtures("short_searches")
def test_a_history_without_effect_is_pointed_out(cli, history_file, line, short_searches):
    assert "no effect" in cli(line, "--words", "classic", "--history", history_file).err
    assert "no effect" not in cli(line, "--history", history_file).err
    assert cli(line, "--words", "classic", "--history", "missing.csv").status == 2


@pytest.mark.parametrize(
    ("line", "flag"),
    [
        ("hint --boards 2 crane=22220/22220 --puzzle 5", "--puzzle"),
        ("crowd - --since 2h", "--since"),
        ("crowd /dev/null --confidence 0.9", "--confidence"),
        ("optimize catch=02222 --tree-format dot", "--tree-format"),
    ],
)
def test_an_option_without_effect_is_pointed_out(cli, line, flag):
    status, _, err = cli(line)
    assert (status, f"{flag} has no effect" in err) == (0, True)


def test_hint_says_when_syncing_would_help(cli, history_file):
    line = "hint crane=22220 --puzzle 1000"
    assert cli(line).err.count("history sync") == 1
    for quiet in ("--no-history", "--words classic", f"--history {history_file}"):
        assert "sync" not in cli(f"{line} {quiet}").err
    save_answers(HISTORY.items())
    assert "sync" not in cli(line).err


def test_advice_goes_on_without_a_damaged_store(cli):
    save_answers(HISTORY.items())
    store_path().write_bytes(b"not a database" * 99)
    line = "hint hound=02222 --puzzle 1000 --top 1"
    hint = cli(line)
    assert (hint.status, hint.out) == (0, cli(line, "--no-history").out)
    assert hint.err.count("damaged") == 1
    assert "sync" not in hint.err
    assert cli("bench --puzzles 900").status == 2


def test_a_replay_plays_each_puzzle_from_its_own_history(cli, history_file):
    line = "bench --puzzles 900-903 --strategy entropy --per-game --json --history"
    result = cli(line, history_file).json
    assert (result["games"], result["lexicon"]) == (4, "nyt")
    for puzzle, game in enumerate(result["per_game"], 900):
        past = {number: word for number, word in HISTORY.items() if number < puzzle}
        end = tw.play(tw.start(puzzle=puzzle, history=past), HISTORY[puzzle], "entropy")
        assert (game["puzzle"], game["guesses"]) == (puzzle, [clue.word for clue in end.clues])


def test_a_replay_counts_repeats_and_fails_what_the_lexicon_lacks(cli):
    save_answers([(700, "tarse"), (701, "crane"), (702, "crane")])
    result = cli("bench --puzzles 700-702 --words classic --opener crane --json").json
    assert (result["games"], result["total"], result["failed"]) == (3, 2, ["tarse"])


def test_a_replay_never_spoils_today(cli):
    save_answers([(today(), "ghost")])
    status, out, err = cli(f"bench --puzzles {today()}")
    assert (status, out) == (2, "")
    assert "no past answer" in err


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("bench --puzzles 9-3", "not a range"),
        ("bench --puzzles 3-9", "history sync"),
        ("bench --history h.csv", "Add --puzzles"),
        ("hint --puzzle -1", "no puzzle -1"),
        ("hint --date 2020-01-01", "before the first puzzle"),
    ],
)
def test_bad_days(cli, line, cause):
    status, _, err = cli(line)
    assert status == 2
    assert cause in err
