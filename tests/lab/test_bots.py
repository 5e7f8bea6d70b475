"""Other people's bots, as real processes."""

import json
import os
import re
import select
import shlex
import signal
import subprocess
import sys
from contextvars import copy_context
from pathlib import Path

import pytest

import tilewise as tw
from tilewise.browser.calls import call
from tilewise.lab.bots import referee
from tilewise.lab.bots.bot import strategies_in

PAGE = (Path(__file__).parents[2] / "docs/programmers/bots.md").read_text("utf-8")
MINE, LUCKY = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
WORDS = ["bat", "cat", "cot", "cut", "dig", "dog", "hat", "pig"]
SMALL = tw.Position(tw.Lexicon(WORDS))

FIRST = """
import os, sys, time
told = {}
for line in sys.stdin:
    kind, *told[kind] = line.split()
    if kind == "game":
        told["left"] = told["answers"]
    elif kind == "ready":
        print("ready")
    elif kind == "guess":
        word = told["left"][0]
        MISCHIEF
        print(word)
"""

posix = pytest.mark.skipif(os.name == "nt", reason="It needs a shell and signals.")


def first_that_fits(position):
    return next(iter(position.candidates))


@pytest.fixture
def program(file):
    """The command of a bot that plays the first word that fits, after some mischief."""

    def write(mischief="pass", source=FIRST):
        path = file(source.replace("MISCHIEF", mischief), "bot.py")
        return shlex.join([sys.executable, "-S", path.as_posix()])

    return write


@pytest.fixture
def bench(cli, file):
    words = file("\n".join(WORDS))
    return lambda line, *more: cli(f"bench {line}", *more, "--answers", words)


def test_the_example_of_the_docs_plays_at_random_and_repeatably(program):
    bot = tw.Bot(program(source=LUCKY))
    report, again = (tw.bench(SMALL, bot, seeds=[0, 1]) for _ in range(2))
    assert len(LUCKY.splitlines()) == 10
    assert (report.games, report.faults, report.played) == (16, (), again.played)
    assert all(game.found for game in report.played)
    assert len({game.guesses[0] for game in report.played[:8]}) > 1
    assert report.played[:8] != tuple(game._replace(seed=0) for game in report.played[8:])


def test_the_game_in_the_docs_is_what_a_bot_is_told(program, tmp_path):
    log = tmp_path / "told.txt"
    source = FIRST.replace(
        "    kind, *", f"    print(line, end='', file=open({str(log)!r}, 'a'))\n    kind, *"
    )
    start = tw.Position(tw.Lexicon(["cat", "cot", "cut", "dog"]))
    tw.bench(start, tw.Bot(program(source=source)), opener="cat", answers=["cut"])
    setting, game = re.split(r"game \d+\n", log.read_text())
    assert game == re.sub(r"> .*\n", "", re.search(r"game 1234567\n(.*?)```", PAGE, re.DOTALL)[1])
    assert setting.splitlines() == [
        *("tilewise 1", "rule normal", "boards 1", "limit 6", "fold none", "lexicon custom"),
        *("guesses cat cot cut dog", "answers cat cot cut dog", "weights 0.25 0.25 0.25 0.25"),
        "ready",
    ]


def test_a_function_and_a_program_are_compared_with_a_built_in(bench, program, file, tmp_path):
    (tmp_path / "My Bots, old").mkdir()
    path = file("print('loading')\n" + MINE, "My Bots, old/Mine.py")
    line = "--hard --opener cot --per-game --json --strategy"
    runs = bench(line, f"Entropy,{path}:guess", "--bot", program()).json["runs"]
    own = tw.bench(tw.Position(SMALL.lexicon, "hard"), first_that_fits, opener="cot")
    assert [run["strategy"] for run in runs] == ["entropy", f"{path}:guess", program()]
    assert runs[0]["losses"] is None
    for run in runs[1:]:
        assert [tuple(g["guesses"]) for g in run["per_game"]] == [g.guesses for g in own.played]
        assert run["gap"]["total"] == sum(loss["lost"] for loss in run["losses"]["worst"])


@pytest.mark.parametrize(
    ("mischief", "cause", "message"),
    [
        ("print('stuck', file=sys.stderr); time.sleep(99)", "timeout", "no reply within 0.7 s"),
        ("sys.exit('stuck')", "crash", "exited with status 1"),
        ("word = 'let me think'", "garbage", "'let me think', not a word"),
        ("[print(end='x' * 999) for _ in iter(int, 1)]", "garbage", "over 1,000 bytes"),
        ("print(word)", "garbage", "'hat' where `ready` was due"),
        ("word = 'xyz'", "illegal", "XYZ is not in the word list"),
        ("word = 'cat'", "endless", "last 10 guesses ruled out no word"),
    ],
)
def test_a_fault_costs_only_that_game(program, mischief, cause, message):
    timeout = 0.7 if cause == "timeout" else 60
    bot = tw.Bot(program(f"if word == 'hat': {mischief}"), guess_timeout=timeout)
    report = tw.bench(SMALL, bot)
    (fault,) = report.faults
    assert (fault.game.answer, fault.cause, report.failed) == ("hat", cause, ["hat"])
    assert message in fault.message
    assert fault.stderr == ("stuck" if "stuck" in mischief else "")
    assert report.total == tw.bench(SMALL, first_that_fits).total - 3
    assert "hat" not in report.hardest()


def test_the_faults_of_a_function_are_reported(bench, file, tmp_path):
    source = """
import sys
def guess(position):
    print("thinking")
    word = min(position.candidates)
    if word == "cut":
        sys.exit(0)
    return {}[word] if word == "hat" else word
"""
    notes = tmp_path / "notes.md"
    run = bench("--json --strategy", f"{file(source, 'own.py')}:guess", "--notes", notes).json
    faults = {fault["answer"]: fault for fault in run["faults"]}
    assert (run["failed"], run["gap"]["unknown"]) == (["cut", "hat"], "2 games did not end")
    assert (faults["hat"]["cause"], faults["hat"]["guesses"]) == ("crash", ["bat", "cat"])
    assert faults["hat"]["stderr"].endswith("KeyError: 'hat'")
    assert "host.py" not in faults["hat"]["stderr"]
    assert "Forfeited 2 games: crash 2" in notes.read_text()
    assert "cut, after bat, cot: It exited with status 0.\n    | thinking" in notes.read_text()


@pytest.mark.parametrize(
    ("limit", "value", "faults"), [("MOST_FAULTS_IN_A_ROW", 3, 3), ("MOST_SECONDS_WASTED", 0, 1)]
)
def test_a_hopeless_bot_is_given_up_on(bench, program, monkeypatch, limit, value, faults):
    monkeypatch.setattr(referee, limit, value)
    out = bench("--bot", program("sys.exit(3)")).out
    assert f"Forfeited {faults} game" in out
    assert f"with {8 - faults} games unplayed" in out
    run = bench("--keep-going --word-limit 4 --json --bot", program("sys.exit(3)")).json
    assert (len(run["faults"]), run["unplayed"], run["mean"]) == (4, 0, None)


def test_a_deterministic_bot_is_asked_once_about_a_position(program):
    once = "assert word not in told; told[word] = 1"
    report = tw.bench(SMALL, tw.Bot(program(once)), deterministic=True)
    assert report.played == tw.bench(SMALL, first_that_fits).played


def test_a_function_sees_what_it_would_in_the_library(file):
    source = """
import random
def guess(position, seed, boards):
    assert len(boards) == 2 and position.limit == 7 and position.lexicon.fold == "fr"
    words = position.candidates
    return random.Random(seed).choices(list(words), words.values())
"""
    start = tw.Position(tw.Lexicon({"été": 5, "île": 2, "âne": 1, "blé": 1}, fold="fr"))
    exec(source, own := {})
    bot = tw.Bot.from_function(f"{file(source, 'own.py')}:guess")
    hosted, direct = (tw.bench(start, each, boards=2, games=9) for each in (bot, own["guess"]))
    assert (hosted.played, hosted.faults) == (direct.played, ())


def test_a_bot_gets_each_real_puzzles_weights(program):
    replay = {"puzzles": "1900-1901", "history": {1900: "tangy", 1901: "crane"}}
    bot = tw.Bot(program("assert told['puzzle'] in (['1900'], ['1901'])"))
    hosted, direct = (tw.bench(tw.start(), each, **replay) for each in (bot, first_that_fits))
    assert hosted.played == direct.played


@pytest.mark.parametrize(
    ("flag", "value", "cause"),
    [
        ("--strategy", "Missing.py:guess", "There is no file Missing.py"),
        ("--strategy", "own.py", "Write FILE.py:FUNCTION"),
        ("--strategy", "own.py:other", "own.py has no function other. It has: guess."),
        ("--strategy", "entrpy,own.py:guess", "no strategy 'entrpy'"),
        ("--bot", "no-such-program --fast", "'no-such-program' can't run"),
        ("--bot", "", "command is empty"),
        ("--bot", "python 'own.py", "No closing quotation"),
        ("--bot", shlex.join([sys.executable, "-V"]), "where `ready` was due"),
    ],
)
def test_a_bot_that_cannot_start_is_an_error(bench, file, monkeypatch, flag, value, cause):
    monkeypatch.chdir(file(MINE, "own.py").parent)
    status, out, err = bench("", flag, value)
    assert (status, out) == (2, "")
    assert cause in err


def test_a_path_is_told_from_the_names_around_it(file, monkeypatch):
    monkeypatch.chdir(file("", "best,2.py").parent)
    assert strategies_in("best,2.py:f,BEST,3.py:F") == ["best,2.py:f", "best", "3.py:F"]


@posix
@pytest.mark.parametrize("ending", ["SIGINT", "SIGKILL"])
def test_no_process_outlives_the_command(file, tmp_path, ending):
    """The bot and its child hold a named pipe open, so the pipe ends when both have ended."""
    os.mkfifo(pipe := tmp_path / "alive")
    script = """
while read -r kind rest; do case $kind in
    ready) echo ready;;
    guess) trap '' INT TERM HUP; exec 3>"$1"; sleep 99 & echo hanging >&3; wait;;
esac; done
"""
    bot = shlex.join(["sh", str(file(script, "bot.sh")), str(pipe)])
    line = ["bench", "--answers", file("cat cot"), "--guesses", "answers", "--bot", bot]
    with subprocess.Popen([sys.executable, "-m", "tilewise", *line]) as run, pipe.open() as alive:
        assert alive.readline() == "hanging\n"
        run.send_signal(getattr(signal, ending))
        assert select.select([alive], [], [], 60)[0] and alive.read() == ""
    assert run.returncode == (130 if ending == "SIGINT" else -9)


def test_only_the_command_bench_takes_a_file_as_a_strategy(cli, file, tmp_path):
    trap = file(f"open({str(tmp_path / 'ran')!r}, 'w')\n" + MINE, "x.py")
    strategy = f"{trap}:guess"
    with pytest.raises(tw.TilewiseError, match="no strategy"):
        tw.bench(SMALL, strategy)
    for name, keys in {"lab.bench": {"words": "classic"}, "advice.hint": {"top": 1}}.items():
        asked = json.dumps({"strategy": strategy, **keys})
        status, reply = json.loads(
            copy_context().run(call, name, asked, None, "2026-03-09", lambda: True)
        )
        assert (status, reply["error"][:9]) == (422, "strategy:")
    assert cli("sql", f"from wordle.autoplay(209, strategy := '{strategy}')").status == 2
    assert not (tmp_path / "ran").exists()
