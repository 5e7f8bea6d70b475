"""`crowd -` on a real pipe."""

import json
import subprocess
import sys
from itertools import islice

import pytest

from tilewise.cli import pipe
from tilewise.crowd.simulation import simulated_shares
from tilewise.shares.text import share_text

pytestmark = pytest.mark.usefixtures("short_searches")

SHARES = list(map(share_text, islice(simulated_shares("tangy", 209, 0), 60)))


def started(*options):
    command = [sys.executable, "-m", "tilewise", "crowd", "-", "--json", *options]
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen(command, encoding="utf-8", **streams)


def send(process, text):
    process.stdin.write(text)
    process.stdin.flush()


@pytest.mark.parametrize(
    "as_line", ["{}\n\n".format, lambda text: json.dumps({"text": text}) + "\n"]
)
def test_verdicts_come_while_the_pipe_is_open_and_end_as_on_a_file(cli, file, as_line):
    with started("--words", "classic") as process:
        for count in (1, 2):
            send(process, as_line(SHARES[count - 1]))
            assert json.loads(process.stdout.readline())["puzzles"][0]["grids"] == count
        out, _ = process.communicate(as_line(SHARES[2]))
    whole = cli("crowd --json --words classic", file("".join(map(as_line, SHARES[:3])))).json
    assert json.loads(out.splitlines()[-1]) == whole


def test_it_stops_at_the_confidence_although_the_pipe_stays_open():
    with started("--confidence", "0.99") as process:
        send(process, "\n\n".join(SHARES) + "\n")
        assert (process.wait(120), process.stderr.read()) == (0, "")
        assert json.loads(process.stdout.readlines()[-1])["puzzles"][0]["sure"]


def test_a_file_through_a_pipe_gives_one_document_however_long(cli, monkeypatch):
    monkeypatch.setattr(pipe, "_MOST_HELD", 1000)
    text = "\n\n".join(SHARES * 40)
    assert cli("crowd - --json", typed=text).json["puzzles"][0]["grids"] == 2400
