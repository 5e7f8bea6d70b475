"""No output overwrites an input."""

from pathlib import Path

import pytest

from tilewise.history.stored import save_answers, stored_history
from tilewise.storage.store import store_path

WORDS = "cat\ncot\ncut\ndog\n"


@pytest.fixture(autouse=True)
def mine(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.txt").write_text(WORDS)
    Path("link.txt").symlink_to("mine.txt")


@pytest.mark.parametrize(
    "line",
    [
        "optimize --answers mine.txt --guesses answers --tree mine.txt",
        "optimize --answers mine.txt --tree new.json --checkpoint ./new.json",
        "table --answers mine.txt --out link.txt",
        "table --answers all --guesses link.txt --out ./mine.txt",
        "train --answers mine.txt --out mine.txt",
        "bench --tree mine.txt --notes mine.txt",
        "bench --history mine.txt --json-out mine.txt",
        "bench --strategy mine.txt:guess --json-out mine.txt",
        "bench --answers mine.txt --json-out new.json --notes new.json",
        "sql --answers mine.txt --export mine.txt",
    ],
)
def test_an_input_is_left_alone(cli, line):
    refused = cli(line)
    assert (refused.status, "would overwrite" in refused.err) == (2, True)
    assert (Path("mine.txt").read_text(), Path("new.json").exists()) == (WORDS, False)


def test_a_bots_program_and_the_store_are_left_alone(cli):
    assert "would overwrite" in cli("bench --notes mine.txt --bot", "python mine.txt").err
    save_answers([(900, "mound")])
    assert "would overwrite" in cli("games export", store_path()).err
    assert stored_history() == {900: "mound"}


def test_an_earlier_output_is_replaced(cli):
    assert [cli("table --answers mine.txt --out table.csv").status for _ in range(2)] == [0, 0]
