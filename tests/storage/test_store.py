import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tilewise.history.stored import Trust, save_answers, stored_history
from tilewise.storage import store

# A store as each version wrote it. Add a file for a new version; never make an old one again.
VERSION_1 = Path(__file__).parents[1] / "fixtures" / "store-v1.sqlite"
VERSION_2 = VERSION_1.with_name("store-v2.sqlite")
ANSWERS = {0: "aaaaa", 1: "bbbbb", 209: "ccccc", 1689: "aaaaa"}
LATER = ("CREATE TABLE later (puzzle INTEGER)",)


@pytest.fixture
def path():
    store.store_path().parent.mkdir(parents=True)
    return Path(shutil.copyfile(VERSION_1, store.store_path()))


def execute(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def python(code):
    imports = "from tilewise.history.stored import *\n"
    return subprocess.Popen([sys.executable, "-c", imports + code])


def test_reading_creates_nothing(home):
    assert stored_history() == {}
    assert not home.exists()


def test_version_1_opens_whole(path):
    assert execute(path, "PRAGMA user_version") == [(1,)]
    assert stored_history() == ANSWERS
    assert save_answers([(1, "other"), (2, "ddddd")], Trust.FILE) == {1: "bbbbb"}
    assert stored_history() == ANSWERS | {2: "ddddd"}


def test_version_1_takes_games(cli, path):
    assert cli("stats --json").json["games"] == 0
    cli("play 5 --words classic", typed="blush\n")
    assert execute(path, "PRAGMA user_version") == [(len(store.MIGRATIONS),)]
    assert execute(path, "SELECT words FROM games") == [("blush",)]
    assert stored_history() == ANSWERS


def test_version_2_opens_whole(cli, path):
    shutil.copyfile(VERSION_2, path)
    assert stored_history() == ANSWERS
    stats = cli("stats --json").json
    assert (stats["games"], stats["longest_streak"], stats["mean"]) == (2, 2, 1.5)
    assert stats["others"] == [{"kind": "2 boards", "games": 1, "wins": 1, "mean": 2}]
    resumed = cli("play 211 --json --suggestions 0").json
    assert (resumed["rule"], resumed["rows"][0]["word"]) == ("hard", "crane")


def test_only_writing_migrates(path, monkeypatch):
    monkeypatch.setattr(store, "MIGRATIONS", [*store.MIGRATIONS, LATER])
    with store.reading() as connection:
        assert connection.execute("SELECT * FROM later").fetchall() == []
    assert stored_history() == ANSWERS
    assert path.read_bytes() == VERSION_1.read_bytes()
    save_answers([])
    assert execute(path, "PRAGMA user_version") == [(len(store.MIGRATIONS),)]
    assert stored_history() == ANSWERS


def test_a_failed_migration_changes_nothing(path, monkeypatch):
    monkeypatch.setattr(store, "MIGRATIONS", [*store.MIGRATIONS, LATER, LATER])
    with pytest.raises(store.StoreError):
        save_answers([])
    assert path.read_bytes() == VERSION_1.read_bytes()


def test_an_empty_file_is_an_empty_store(path):
    path.write_bytes(b"")  # as a kill during the first write leaves it
    assert stored_history() == {}
    save_answers(ANSWERS.items())
    assert stored_history() == ANSWERS


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (lambda path: execute(path, "PRAGMA user_version = 99"), "Upgrade Tilewise"),
        (lambda path: execute(path, "PRAGMA application_id = 7"), "not a store of Tilewise"),
        (lambda path: execute(path, "DROP TABLE answers"), "damaged"),
        (
            lambda path: execute(path, "UPDATE answers SET answer = x'0102030405'"),
            "CHECK constraint failed",
        ),
        (lambda path: path.write_bytes(path.read_bytes()[:-99] + bytes(99)), "damaged"),
        (lambda path: path.write_bytes(b"not a database" * 99), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:4096]), "damaged"),
    ],
)
def test_an_unusable_store_is_explained_and_left_alone(cli, file, path, harm, cause):
    harm(path)
    before = path.read_bytes()
    for failed in (cli("history show"), cli("history import", file("5 crane"))):
        assert failed.status == 2
        assert cause in failed.err
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    "change",
    [
        "games SET kind = 'other'",
        "games SET rule = ''",
        "games SET puzzle = 'one'",
        "games SET guesses = x'00'",
        "games SET won = 'no'",
        "shares SET patterns = ''",
        "shares SET patterns = '22x22'",
        "shares SET puzzle = 99999999999",
    ],
)
def test_a_row_that_makes_no_sense_is_damage(cli, path, change):
    shutil.copyfile(VERSION_2, path)
    execute(path, f"UPDATE {change}")
    failed = cli("stats")
    assert failed.status == 2
    assert "damaged" in failed.err


def test_damage_is_not_read_as_fewer_rows(path):
    data = bytearray(path.read_bytes())
    data[4096 + 4] -= 1  # the count of rows on the page of `answers`
    path.write_bytes(data)
    assert len(execute(path, "SELECT * FROM answers")) == len(ANSWERS) - 1
    with pytest.raises(store.StoreError, match="damaged"):
        stored_history()


def test_a_user_without_a_home(monkeypatch):
    monkeypatch.setattr(os.path, "expanduser", lambda path: path)
    monkeypatch.setenv("TILEWISE_HOME", "~")
    assert stored_history() == {}
    with pytest.raises(store.StoreError, match="set TILEWISE_HOME"):
        save_answers([])


def test_a_full_disk(path):
    with pytest.raises(store.StoreError, match="disk is full"), store.writing() as connection:
        connection.execute("PRAGMA max_page_count = 2")
        connection.executemany("REPLACE INTO answers VALUES (?, 'zzzzz', 0)", zip(range(5000)))
    assert stored_history() == ANSWERS


def test_a_locked_store(path, monkeypatch):
    monkeypatch.setattr(store, "LOCK_SECONDS", 0.01)
    with store.writing(), pytest.raises(store.StoreError, match="locked"):
        save_answers([])


def test_a_read_only_store(path):
    path.chmod(0o444)
    path.parent.chmod(0o555)
    assert stored_history() == ANSWERS
    if not os.access(path, os.W_OK):  # root may write anyway
        with pytest.raises(store.StoreError, match="Can't write"):
            save_answers([(5, "crane")])
    path.parent.chmod(0o755)


def test_a_killed_write_is_undone(path):
    code = """import os
with store.writing() as connection:
    connection.execute("PRAGMA cache_size = 1")
    connection.executemany("REPLACE INTO answers VALUES (?, 'zzzzz', 0)", zip(range(20000)))
    os._exit(9)"""
    assert python(code).wait() == 9
    assert path.read_bytes() != VERSION_1.read_bytes()
    assert stored_history() == ANSWERS


def test_two_processes_fill_a_new_store():
    code = "for puzzle in range({}, 60, 2): save_answers([(puzzle, 'crane')]); stored_history()"
    processes = [python(code.format(first)) for first in (0, 1)]
    assert [process.wait() for process in processes] == [0, 0]
    assert list(stored_history()) == list(range(60))


def test_only_sync_imports_httpx():
    code = "import sys, tilewise.cli.app; stored_history(); sys.exit('httpx' in sys.modules)"
    assert python(code).wait() == 0
