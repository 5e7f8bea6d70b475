import subprocess
import sys

import pytest
from games import dealt

from tilewise.cli import board, screen
from tilewise.core.calendar import today
from tilewise.core.share import Share
from tilewise.game.sharing import share_of
from tilewise.history.schedule import schedule
from tilewise.history.stored import save_answers
from tilewise.lexicons.choices import Choices
from tilewise.shares.text import find_shares

QUIET = "--suggestions 0 --json"
MISSES = "noise lunar crane blush vivid fjord"


def test_given_words_are_scored_and_not_saved(cli, home):
    game = cli("play 209 noise lunar --json").json
    assert game["rows"] == [
        {"word": "noise", "pattern": "10000"},
        {"word": "lunar", "pattern": "00210"},
    ]
    assert (game["won"], game["answers"], len(game["suggestions"])) == (False, None, 10)
    assert "tangy" not in cli(f"play 209 noise lunar {QUIET}").out
    shown = cli("play 209 noise lunar tangy").out
    assert all(part in shown for part in ("the NYT's answer", "-L- -U- .N. (A) -R-", "Solved: 3/6"))
    assert not home.exists()


@pytest.mark.parametrize(
    "day", ["209", "#209", "2022-01-14", "--puzzle 209", "209 --date 2022-01-14", "2,518"]
)
def test_naming_a_day(cli, day):
    assert cli(f"play {day} TANGY {QUIET}").json["won"]


def test_today_is_a_day_unless_the_game_is_named(cli):
    assert cli(f"play crane {QUIET}").json["puzzle"] == today()
    assert cli(f"play today {QUIET}").json["rows"] == []
    assert cli(f"play today --answer today {QUIET}").json["won"]


def test_the_real_answer_with_only_earlier_weights(cli):
    save_answers([(900, "crane")])
    game = cli(f"play 900 crane --hard {QUIET}").json
    assert (game["kind"], game["lexicon"], game["won"]) == ("nyt", "nyt", True)
    assert find_shares(game["share"])[0] == [Share(900, True, ("22222",))]
    assert cli(f"play 900 crane --words classic {QUIET}").json["kind"] == "schedule"
    one, other = (
        dealt(Choices(puzzle=900, history={5: "blush", 900: word, 901: word})).lexicon
        for word in ("crane", "tangy")
    )
    assert (one.weights == other.weights).all()


@pytest.mark.parametrize("answer", ["aahed", "zzzzz"])
def test_a_real_answer_is_playable_whatever_the_lists(cli, file, answer):
    assert cli(f"play 5 {answer} {QUIET} --history", file(f"5 {answer}")).json["won"]


def test_an_unlisted_answer_is_playable_and_not_singled_out(cli):
    assert cli(f"play --answer aahed aahed {QUIET}").json["won"]
    assert dealt(answers=("aahed",)).boards.positions[0].remaining == 14855


@pytest.mark.parametrize("contrast", [False, True])
@pytest.mark.parametrize(
    "request_",
    [
        {"choices": Choices(puzzle=209)},
        {"random": True},
        {"answers": ("crane",)},
        {"choices": Choices(puzzle=209), "boards": 2},
    ],
)
def test_no_other_share_passes_for_the_nyts(request_, contrast):
    game = dealt(**request_)
    text = share_of(game.after(*game.deal.answers), contrast)
    assert find_shares(text)[0] == []
    assert ("🟧" in text, "🟩" in text) == (contrast, not contrast)


def test_absurdle(cli):
    game = cli(f"play --absurdle --words original abler piony chest skiff {QUIET}").json
    assert [row["pattern"] for row in game["rows"]] == ["00000", "01000", "00010", "22222"]
    assert (game["answers"], find_shares(game["share"])[0]) == (["skiff"], [])


def test_draws_repeat_and_ignore_the_history():
    answers = dealt(Choices(puzzle=209), boards=32).deal.answers
    assert len(set(answers) - {schedule()[209]}) == 32
    assert dealt(Choices(puzzle=209, history={209: answers[0]}), boards=32).deal.answers == answers
    assert dealt(Choices(puzzle=209), boards=4).deal.answers == (
        "thong",
        "rifle",
        "close",
        "preen",
    )
    draws = [dealt(random=True, seed=seed, boards=3).deal for seed in (1, 1, 2)]
    assert draws[0] == draws[1] != draws[2]


def test_boards(cli):
    game = cli(f"play --answer crane/tangy crane noise {QUIET}").json
    assert [row["pattern"] for row in game["rows"]] == ["22222/00110", "/10000"]
    assert (game["limit"], game["answers"]) == (7, None)
    shown = cli("play --answer crane,tangy,blush crane --suggestions 0 --show-query").out
    assert shown.count("select word") == 2


@pytest.mark.parametrize(("width", "abreast"), [(20, 1), (80, 2), (85, 4)])
def test_boards_fit_the_terminal(cli, monkeypatch, width, abreast):
    monkeypatch.setattr(screen.out, "_width", width)
    lines = cli("play 209 --boards 4", typed="vivid").out.splitlines()
    rows = [line for line in lines if line.startswith("-V- ")]
    assert len(rows) == 4 // abreast
    assert max(map(len, rows)) <= width


def test_a_list_of_ones_own(cli, file):
    words = file("süß\nöde\nähm")
    played = cli("play 3 --answers", words, typed="süß\nöde\nähm\n")
    assert "Solved" in played.out
    assert " Ä " in played.out
    assert cli("stats --json").json["games"] == 0


def test_autoplay(cli):
    game = cli("autoplay 209 noise --strategy entropy --json").json
    assert (game["rows"][0]["word"], game["rows"][-1]["word"]) == ("noise", "tangy")
    assert game["won"]
    assert "Solved: " in cli("autoplay 209 --boards 2 --strategy entropy").out
    late = cli(f"autoplay 209 {MISSES} --strategy entropy --json").json
    assert (late["rows"][-1]["word"], late["won"]) == ("tangy", False)


def test_invalid_words_cost_no_turn(cli):
    played = cli("play --answer there --hard", typed="eerie\nether\ncrane\nzzzzz\nab\n\nthere\n")
    for message in ("5th letter must be E", "Guess must contain E", "not in the word list"):
        assert message in played.err
    assert "2/6*" in played.out


def test_the_keyboard_keeps_each_letters_best_tile(cli):
    shown = cli("play --answer there", typed="eerie\nnoise\n").out
    assert " Q   W  .E. (R)  T   Y   U  -I- -O-  P" in shown


def test_the_high_contrast_palette(cli, monkeypatch):
    monkeypatch.setattr(board, "has_colour", lambda: True)
    lines = []
    monkeypatch.setattr(screen, "say", lambda text="", style=None: lines.append(text))
    cli("play 209 lunar --high-contrast --suggestions 0")
    styles = " ".join(str(span.style) for span in lines[0].spans)
    assert "orange" in styles
    assert "green" not in styles


def test_a_loss_tells_the_answer(cli):
    shown = cli("play 209", typed=MISSES.replace(" ", "\n")).out
    assert "X/6. The answer was TANGY." in shown


def test_hints_grow_and_start_again_each_turn(cli):
    typed = "noise\n?\nhint\n?\n?\n?\nlunar\n?\n"
    shown = cli("play 209 --strategy entropy", typed=typed).out
    hints = ["76 words left", "A is the likeliest", "begins with", "best guess is", "9 words left"]
    assert sorted(hints, key=shown.index) == hints


def test_playing_imports_no_numba():
    save_answers([(209, "tangy")])
    code = "import sys; from tilewise.cli.app import run; run(['play', '209'])\n"
    code += "sys.exit('numba' in sys.modules)"
    played = subprocess.run(
        [sys.executable, "-c", code], input=b"noise\ntangy\n", capture_output=True
    )
    assert played.returncode == 0
    assert b"Wordle 209 2/6" in played.stdout


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("play 99999", "no puzzle 99999"),
        ("play 2022-13-01", "no day"),
        ("play 209 --puzzle 210", "one game"),
        ("play 209 --random", "one game"),
        ("play --absurdle --boards 2", "one board"),
        ("play --answer zzzzz", "not in the word list"),
        ("play --answer crane,", "not a word"),
        ("play --answer crane --boards 2", "needs 2 answers"),
        ("play --boards 33", "32"),
        ("play --boards 2 --hard", "no hard mode"),
        ("play 209 tangy crane", "already won"),
        (f"play 209 {MISSES} tangy", "too late"),
        ("autoplay 209 zzzzz", "not in the word list"),
    ],
)
def test_bad_input(cli, line, cause):
    failed = cli(line)
    assert (failed.status, failed.out) == (2, "")
    assert cause in failed.err
