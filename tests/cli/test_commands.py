import csv
import json
import os
import random
import re
import subprocess
import sys
from pathlib import Path

import pytest
import typer

from tilewise.cli import typers
from tilewise.cli.commands import COMMANDS, command_named
from tilewise.cli.params import Option, params_of, quickly
from tilewise.core.notation import Notation

SMALL = "cat\ncot\ncut\ncop\ndog\ndig\nbig\nbog\n"


def process(*args, **environment):
    command = [sys.executable, *args]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | environment)


def test_hint_as_json(cli):
    hint = cli("hint raise,xxoxx --words original --strategy entropy --top 3 --json").json
    assert hint["remaining"] == 51
    assert hint["candidates"] == [
        {"word": word, "probability": pytest.approx(1 / 51), "last_used": None}
        for word in ("blimp", "blind", "blink")
    ]
    assert len(hint["suggestions"]) == 3
    keys = {"word", "bits", "expected_remaining", "worst_case", "groups", "probability"}
    assert keys <= hint["suggestions"][0].keys()


def test_hint_as_text_with_a_clue_that_begins_with_a_dash(cli):
    shown = cli("hint --words original", "(N) -O- -I- -S- -E-", "-L- -U- .N. (A) -R-").out
    assert shown.startswith("(N) -O- -I- -S- -E-\n-L- -U- .N. (A) -R-\n\n9 words left")
    assert "tangy 11.1%" in shown


def test_hint_after_a_win(cli):
    assert "Solved in 1: CRANE" in cli("hint crane=ggggg").out


def test_hint_in_another_alphabet(cli, file):
    hint = cli("hint ЖУК=022 --json --answers", file("жук,1\nлук,3\nсук,1\nкот,9")).json
    assert hint["candidates"][0] == {
        "word": "лук",
        "probability": pytest.approx(0.75),
        "last_used": None,
    }


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("hint speed=00010", "speed=00100"),
        ("hint xyzzy=00000", "XYZZY is not in the word list"),
        ("hint cranes=000000", "6 letters"),
        ("hint --hard eerie=10102 crane=01002", "must contain E"),
        ("hint --hrad", "No such option: --hrad"),
        ("hint --top -1", "--top"),
        ("hint --words nope", "classic"),
        ("hint --answers missing.txt", "Can't read missing.txt"),
        ("hint --model-path model.json", "--strategy trained"),
        ("score crane cat", "CAT has 3"),
        ("score crane", "ANSWER"),
        ("bench --strategy clever", "no strategy 'clever'"),
        ("bench --opener xyzzy", "XYZZY"),
        ("bench --notes missing/notes.md", "no folder"),
        ("train --train-size 2000 --eval-size 2000", "more than the 2,309"),
    ],
)
def test_bad_input(cli, line, cause):
    status, out, err = cli(line)
    assert (status, out) == (2, "")
    assert cause in err
    assert len(err.splitlines()) <= 2
    assert cause in cli(line, "--json").json["error"]


def test_a_word_that_looks_like_a_clue_is_taken_whole(cli, file):
    sums = file("12+35=47\n52-10=42\n10+20=30")
    solved = cli("solve --answers", sums, typed="10+20=30\n22222222\n")
    assert solved.out.endswith("Solved in 1: 10+20=30\n")
    turns = cli("review 12+35=47 10+20=30 --json --answers", sums).json["turns"]
    assert [turn["word"] for turn in turns] == ["12+35=47", "10+20=30"]


def test_solve_survives_typos_and_undoes(cli):
    typed = "undo\n99\nxyzzy\nraise\n0020\nxxoxx\nu\nraise=00200\ncling\n20200\n1\nggggg\n"
    status, out, err = cli("solve --words original --strategy entropy", typed=typed)
    assert status == 0
    assert [out.count(f"\n{left} left") for left in ("2,315 words", "51 words", "1 word")] == [
        2,
        2,
        1,
    ]
    assert "Confidence: 100% that it is CHICK" in out
    assert out.endswith("Solved in 3: CHICK\n")
    assert err.count("Error: ") == 4


def test_solve_goes_on_when_only_unlisted_words_fit(cli):
    out = cli("solve --words original --strategy entropy", typed="boast=22211\n\n22222\n").out
    assert "No listed answer fits" in out
    assert "Solved in 2: BOATS" in out


@pytest.mark.parametrize("typed", ["", "0\n", "cat\nquit\n"])
def test_solve_quits(cli, file, typed):
    assert cli("solve --answers", file(SMALL), typed=typed)[::2] == (0, "")


def test_bench_compares_and_writes(cli, file, tmp_path):
    notes, document = file("old", "notes.md"), tmp_path / "bench.json"
    line = "bench --solver entropy,naive --num-seeds 3 --seed-start 5 --word-limit 4 --per-game"
    out = cli(line, "--answers", file(SMALL), "--notes", notes, "--json-out", document).out
    runs = json.loads(document.read_text())["runs"]
    assert [(run["strategy"], run["games"], run["seeds"]) for run in runs] == [
        (name, 12, [5, 6, 7]) for name in ("entropy", "naive")
    ]
    for run in runs:
        assert run["total"] == sum(len(game["guesses"]) for game in run["per_game"])
        assert run["total"] == sum(int(turns) * n for turns, n in run["distribution"].items())
    for text in (out, notes.read_text()):
        assert "words.txt (8 answers, 8 accepted), normal mode" in text
        assert "Hardest across seeds" in text
    assert notes.read_text().startswith("# Benchmark")


def test_train_is_repeatable_and_its_model_loads(cli, tmp_path):
    model = tmp_path / "model.json"
    line = "train --guesses answers --iterations 4 --train-size 30 --eval-size 20 --seed 1 --json"
    fitted = cli(line, "--out", model).json
    assert fitted == json.loads(model.read_text()) == cli(line, "--out", model).json
    assert (fitted["train"]["games"], fitted["eval"]["games"]) == (30, 20)
    model.write_text(json.dumps(fitted | {"weights": dict.fromkeys(fitted["weights"], -1)}))
    hint = "hint --strategy trained --json"
    assert cli(hint, "--model-path", model).json["suggestions"] != cli(hint).json["suggestions"]


def test_table(cli, file, tmp_path):
    answers, expected = file("cat\nact\ncot"), "act,MNY act,MMY cat,MMY cat,YNY cot,NMY cot,YNY"
    rows = cli("table --notation ymn --answers", answers).out
    assert rows.split() == ["answer,feedback", *expected.split()]
    cli("table --notation ymn --answers", answers, "--out", tmp_path / "feedback.csv")
    assert (tmp_path / "feedback.csv").read_text() == rows
    pairs = cli("table --json --notation ymn --answers", answers).json["pairs"]
    assert [",".join(pair.values()) for pair in pairs] == expected.split()


@pytest.mark.parametrize("notation", Notation)
def test_no_cell_of_a_table_starts_a_formula(cli, file, notation):
    table = cli("table --notation", notation, "--answers", file("=1+1\n-1+2\n@a@b\n3456")).out
    cells = [cell for row in csv.reader(table.splitlines()) for cell in row]
    assert "'=1+1" in cells
    assert [cell for cell in cells if cell[0] in "=+-@"] == []


@pytest.mark.parametrize("command", ["", "crowd", "hint", "groups", "groups add", "history import"])
def test_help_shows_no_python_type(cli, command):
    shown = cli(command, "--help").out
    assert "Usage" in shown
    assert re.findall(r"<[a-z\[\]]+>", shown) == []


def test_score_and_help_load_little():
    for args, unneeded in ((["score", "Crane", "react"], "typer"), (["--help"], "llvmlite")):
        run = process("-X", "importtime", "-m", "tilewise", *args)
        assert run.returncode == 0
        assert "tilewise.core.words" in run.stderr
        assert unneeded not in run.stderr


@pytest.mark.parametrize("words", ["Crane react", "crane cat", "a b", "école ecole", "crane"])
def test_the_short_cut_of_score_says_what_the_command_does(cli, words):
    run = process("-m", "tilewise", "score", *words.split())
    assert (run.returncode, run.stdout, run.stderr) == cli(f"score {words}")


def test_a_score_in_json_loads_no_large_library():
    line = "-X importtime -m tilewise score crane react --json --notation colors --fold accents"
    run = process(*line.split())
    assert json.loads(run.stdout)["pattern"] == "yyg.y"
    assert [name for name in ("numpy", "rich", "typer") if f" {name}" in run.stderr] == []


@pytest.mark.parametrize("name", [name for name in COMMANDS if callable(command_named(name))])
def test_a_line_that_is_read_quickly_is_read_as_typer_would(name, monkeypatch):
    read, command, dice = [], command_named(name), random.Random(name)
    monkeypatch.setattr(typers, "call", lambda _, values: read.append(values))
    params, app = list(params_of(command)), typer.main.get_command(typers.app_for(name))
    flags = [flag for each in params if type(each.declared) is Option for flag in each.flags()]
    texts = "crane", "Nyt", "0", "3", "-1", "99999999", "1_0", "2.5", "", "emoji", "DMY", "a=b", "-"
    for _ in range(300):
        words = []
        for flag in dice.choices(flags, k=dice.randrange(3)):
            text = dice.choice(texts)
            words += dice.choice([[flag], [flag, text], [f"{flag}={text}"]])
        for text in dice.choices(texts, k=dice.randrange(3)):
            words.insert(dice.choice([0, len(words)]), text)
        if (values := quickly(command, words)) is not None:
            app([name, *words], standalone_mode=False)
            assert read[-1] == values, words
    assert len(read) > 3


def test_a_hint_loads_only_what_it_needs():
    loaded = process("-X", "importtime", "-m", "tilewise", "hint", "crane=22220", "--hard").stderr
    assert "tilewise.solver.lookahead" in loaded
    unneeded = "crowd.likelihood", "crowd.reading", "history.plain", "duckdb", "typer.main", "httpx"
    assert [name for name in unneeded if name in loaded] == []


def test_compiled_code_is_kept_and_a_damaged_copy_is_replaced(home):
    def hint():
        line = "-m tilewise hint crane=01101 --strategy entropy"
        return process(*line.split(), NUMBA_CACHE_DIR="")

    first, second = hint(), hint()
    for path in home.glob("cache/kernels-*/*"):
        path.write_bytes(b"damaged")
    mended, last = hint(), hint()
    assert ["Compiling" in run.stderr for run in (first, second, mended, last)] == [1, 0, 1, 0]
    assert "289 words left" in first.stdout
    assert first.stdout == second.stdout == mended.stdout == last.stdout


def test_an_empty_list_name_is_refused(cli):
    assert "name of a word list is empty" in cli("hint --answers", "").err


def test_a_narrow_encoding_never_turns_a_result_into_question_marks(file):
    line = ["-m", "tilewise", "score", "crane", "react", "--notation", "emoji"]
    refused = process(*line, PYTHONIOENCODING="cp1252")
    assert (refused.returncode, refused.stdout) == (2, "")
    table = process(
        "-m", "tilewise", "table", "--answers", file("да\nад"), PYTHONIOENCODING="ascii"
    )
    assert table.stdout == "answer,feedback\nад,11\nда,11\n"


@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "cp437"])
def test_a_narrow_encoding_gets_stand_ins(file, encoding):
    def printed(*line):
        return process("-m", "tilewise", *map(str, line), PYTHONIOENCODING=encoding).stdout

    assert printed("play", 209, "noise", "lunar", "tangy").endswith("y....\n..gy.\nggggg\n")
    assert r"\u0430\u0434 50.0%" in printed("hint", "--answers", file("да\nад"))


@pytest.mark.skipif(os.name == "nt", reason="Windows allows no such name")
@pytest.mark.parametrize(
    "line",
    ["hint", "solve", "bench", "optimize", "review cat", "hint xyz=000", "train --out model.json"],
)
def test_control_characters_in_a_files_name_reach_no_terminal(cli, file, monkeypatch, line):
    answers = file("cat\ncot\ncut", "\x1b[31m\u202e.txt")
    monkeypatch.chdir(answers.parent)
    _, out, err = cli(line, "--answers", answers)
    assert r"\x1b[31m\u202e.txt" in out + err
    assert not {"\x1b", "\u202e"} & set(out + err)


@pytest.mark.parametrize("number", ["1724", "1,724", "#1.724"])
def test_a_puzzle_is_numbered_as_in_shares(cli, number):
    assert cli("hint crane=22220 --json --puzzle", number).json["puzzle"] == 1724
    assert cli("play --json --top 0", number).json["puzzle"] == 1724


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a shell and a full device")
@pytest.mark.parametrize(
    ("line", "status", "err"),
    [
        (
            "score crane react >/dev/full",
            1,
            "Error: The disk is full. Free some space and try again.\n",
        ),
        ("score crane react >&-", 0, ""),
        (
            "solve --puzzle 0 crane=22222 <&-",
            0,
            "To see your skill and luck, with the same words, rule and day: "
            "tilewise review crane\n",
        ),
    ],
)
def test_streams_that_are_full_or_closed(line, status, err):
    command = ["sh", "-c", f'PYTHONUNBUFFERED= "$0" -m tilewise {line}', sys.executable]
    ended = subprocess.run(command, capture_output=True, text=True)
    assert (ended.returncode, ended.stderr) == (status, err)
