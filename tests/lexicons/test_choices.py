"""The one path from a user's choices to a position."""

import os
from itertools import islice
from pathlib import Path

import pytest

import tilewise as tw
from tilewise.crowd.simulation import simulated_shares
from tilewise.lexicons.choices import Choices
from tilewise.shares.text import share_text

WORDS = "tangy mangy rangy crane slate"


@pytest.fixture
def pipe():
    """A file as `<(...)` makes it: a second read finds it empty."""
    if not Path("/dev/fd").is_dir():
        pytest.skip("needs /dev/fd")
    ends = []

    def holding(text):
        reading, writing = os.pipe()
        ends.append(reading)
        with os.fdopen(writing, "w") as file:
            file.write(text)
        return f"/dev/fd/{reading}"

    yield holding
    for end in ends:
        os.close(end)


@pytest.fixture
def chat(file):
    shares = [
        *islice(simulated_shares("tangy", 209, 0), 3),
        *islice(simulated_shares("crane", 9, 0), 3),
    ]
    return file("\n\n".join(map(share_text, shares)), "chat.txt")


@pytest.mark.parametrize(
    ("line", "option", "text"),
    [
        ("crowd CHAT", "--guesses", WORDS),
        ("crowd CHAT", "--answers", WORDS),
        ("crowd CHAT", "--history", "date,answer\n2022-01-14,tangy"),
        ("hint --shares CHAT", "--guesses", WORDS),
        ("hint --words classic crane=22220", "--history", "date,answer\n2022-01-14,tangy"),
        ("play 209 crane --words nyt", "--guesses", WORDS),
        ("play --random --seed 1 crane", "--answers", WORDS),
        ("bench --puzzles 209 --history HISTORY", "--guesses", WORDS),
    ],
)
def test_each_input_is_read_once(short_searches, cli, file, pipe, chat, line, option, text):
    history = file("date,answer\n2022-01-14,tangy", "history.csv")
    line = line.replace("CHAT", str(chat)).replace("HISTORY", str(history)) + " --json"
    piped, filed = (cli(line, option, source) for source in (pipe(text), file(text)))
    assert piped.status == 0, piped.err
    assert piped.json | {"lexicon": None} == filed.json | {"lexicon": None}


def test_a_setup_outlives_its_files(file):
    guesses, history = file(WORDS), file("date,answer\n2022-01-14,tangy", "history.csv")
    expected = tw.start(guesses=guesses, history=history, puzzle=900).candidates
    setup = Choices(guesses=guesses, history=history).resolve()
    guesses.unlink()
    history.unlink()
    assert setup.start(900).candidates == expected != setup.start(100).candidates
