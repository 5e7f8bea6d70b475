import os
import signal
import subprocess
import sys

import pytest
from games import resumed

from tilewise.core.rules import Rule
from tilewise.history.stored import Answer, Trust, save_answers, save_rows
from tilewise.lexicons.choices import Choices
from tilewise.storage import store


def saved(puzzle=None, **request):
    return resumed(Choices(puzzle=puzzle), **request).game.guesses


@pytest.fixture
def window():
    """Starts `play` in a process of its own, and waits for its first prompt."""
    processes = []

    def start(*lines):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
        command = [sys.executable, "-m", "tilewise", "play"]
        new = [subprocess.Popen([*command, *line.split()], **pipes) for line in lines]
        processes.extend(new)
        return [prompted(process) for process in new]

    yield start
    for process in processes:
        with process:
            process.kill()


def prompted(process):
    shown = b""
    while not shown.endswith(b"> "):
        shown += (more := process.stdout.read(4096))
        assert more, shown
    return process


def test_a_day_resumes_and_counts_once(cli):
    assert "Saved" in cli("play 209", typed="noise\nq\n").err
    resumed = cli("play 209", typed="lunar\ntangy\n")
    assert "Resuming after 1 guess" in resumed.err
    for shown in (resumed, cli("play 209", typed="crane\n")):
        assert "Solved: 3/6" in shown.out
    assert "Solved: 1/6" in cli("play 209 --new", typed="tangy\n").out
    cli("play 209 --words classic", typed="tangy\n")
    stats = cli("stats --json").json
    assert (stats["games"], stats["mean"]) == (1, 3)


def test_a_resumed_game_keeps_its_answer_and_rule(cli):
    cli("play 209 --hard", typed="noise\n")
    save_answers([(209, "crane")])
    resumed = cli("play 209", typed="blush\ntangy\n")
    assert "Guess must contain N" in resumed.err
    assert "Tilewise classic #209 2/6*" in resumed.out

    save_answers([(210, "crane")])
    cli("play 210", typed="noise\n")
    save_rows([Answer(210, "blush", Trust.NYT)], replace=True)
    assert "Wordle 210 2/6" in cli("play 210", typed="crane\n").out


@pytest.mark.parametrize(
    "request_", [{"random": True}, {"random": True, "boards": 3}, {"answers": ("tangy",)}]
)
def test_other_games_resume_until_they_are_over(request_):
    first = resumed(**request_)
    first.guess("aahed")
    second = resumed(**request_)
    assert (second.game.deal, second.game.guesses) == (first.game.deal, ("aahed",))
    for answer in second.game.deal.answers:
        second.guess(answer)
    assert saved(**request_) == ()


def test_new_drops_an_unfinished_game(cli):
    cli("play --absurdle", typed="terns\n")
    assert saved(absurdle=True) == ("terns",)
    cli("play --absurdle --new", typed="abler\n")
    assert saved(absurdle=True) == ("abler",)


def test_two_sittings_take_turns_on_one_board():
    one, other = (resumed(Choices(puzzle=209, rule=Rule.HARD)) for _ in range(2))
    one.guess("noise")
    assert "must contain N" in other.guess("blush").refusal
    one.guess("lunar")
    assert other.guess("lunar") == (True, None)
    one.guess("tangy")
    assert "already won" in other.guess("manga").refusal
    assert other.game.guesses == saved(puzzle=209) == ("noise", "lunar", "tangy")


def test_processes_at_once_lose_nothing(window):
    processes = window("209", "209", "210")
    typed = [b"noise\nlunar\n", b"blush\nvivid\nfjord\n", b"crane\nnoise\n"]
    for process, words in zip(processes, typed, strict=True):
        process.stdin.write(words)
    for process in processes:
        process.communicate(timeout=30)
        assert process.returncode == 0
    assert sorted(saved(puzzle=209)) == ["blush", "fjord", "lunar", "noise", "vivid"]
    assert saved(puzzle=210) == ("crane", "noise")


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")
@pytest.mark.parametrize(("name", "status"), [("SIGKILL", -9), ("SIGINT", 130)])
def test_a_kill_loses_nothing(window, name, status):
    (process,) = window("209")
    process.stdin.write(b"noise\n")
    prompted(process).send_signal(getattr(signal, name))
    process.communicate(timeout=30)  # a signal just before the read is seen when the read ends
    assert process.returncode == status
    assert saved(puzzle=209) == ("noise",)


@pytest.mark.parametrize("broken", ["data", "data/store.sqlite"])
def test_a_broken_store_does_not_stop_play(cli, home, broken):
    path = home / broken
    path.parent.mkdir(parents=True)
    path.write_text("not a database" * 99)
    played = cli("play 209", typed="noise\ntangy\n")
    assert (played.status, played.err.count("isn't saved")) == (0, 1)
    assert "Solved: 2/6" in played.out
    assert path.read_text() == "not a database" * 99


def test_a_read_only_store_resumes_without_saving(cli, monkeypatch):
    cli("play 209", typed="noise\n")
    connect = store._connect  # file modes don't bind root
    monkeypatch.setattr(store, "_connect", lambda path, mode="": connect(path, "ro"))
    played = cli("play 209", typed="tangy\n")
    assert "isn't saved" in played.err
    assert "Solved: 2/6" in played.out
    assert saved(puzzle=209) == ("noise",)


def test_saving_catches_up_after_a_failure(monkeypatch):
    monkeypatch.setattr(store, "LOCK_SECONDS", 0.01)
    sitting = resumed(Choices(puzzle=209))
    with store.writing():
        sitting.guess("noise")
    assert sitting.failure
    sitting.guess("lunar")
    assert (sitting.failure, saved(puzzle=209)) == (None, ("noise", "lunar"))
