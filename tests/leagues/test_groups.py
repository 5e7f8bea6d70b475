import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from chats import SAMPLES, chat, game, said, table, written
from serving import client_of, served
from share_files import telegram, zipped

import tilewise as tw
from tilewise.core.calendar import date_of
from tilewise.leagues.authors import authored
from tilewise.shares.share_filter import ShareFilter
from tilewise.storage import store

FIRST = chat(Zoë_Quill="343", Bram_Oake="45X")


@pytest.fixture
def family(cli, file):
    assert "Made the group family, with 6 results" in cli("groups add family", file(FIRST)).out


def games():
    return {player.name: player.games for player in tw.groups("family")[0].players}


def copied(name, puzzle=1903, guesses=2):
    return f"[08:15, {date_of(puzzle):%d/%m/%Y}] {name}: {written(puzzle, guesses)}\n"


def varied(name):
    """Ten days, each with another grid."""
    rows = [f"{n:05b}" for n in range(10)]
    return "".join(said(name, written(n, 3, row), n) for n, row in enumerate(rows, 1900))


def test_a_kept_group_has_the_league_of_its_chat(cli, file):
    catch_up = said("Cy", f"Archive August 31, 2026\n{written(1899, 4)}", 1905)
    path = file(FIRST + said("Cy", "Wordle 1,901 4/6") + catch_up)
    cli("groups add family", path)
    kept, read = cli("stats --json --group FAMILY").json, cli("stats --json", path).json
    assert kept | {"skipped": {}} == read | {"skipped": {}}


def test_an_overlapping_export(cli, family, file):
    later = file(chat(1901, Zoë_Quill="432", Bram_Oake="2X.", Cy="..4"))
    update = cli("groups add family --json", later).json
    assert (update["added"], update["unchanged"], update["new_players"]) == (2, 3, ["Cy"])
    assert update["conflicts"] == [{"name": "Bram Oake", "puzzle": 1901}]
    assert ("Bram Oake", 16 / 3, 3) in table(cli("stats --json --group family"))
    assert "Added 0 results" in cli("groups add family", later).out


def test_files_beside_a_group_are_not_stored(cli, family):
    run = cli("stats --json --group family -", typed=copied("ZOË QUILL"))
    assert (table(run)[0], games()["Zoë Quill"]) == (("Zoë Quill", 3, 4), 3)


@pytest.mark.parametrize("name", ["Zoë Quill", "~ zoë  quill"])
def test_todays_messages_find_their_players(cli, family, name):
    cli("groups add family", typed=copied(name) + copied("Bram Oake"))
    assert games() == {"Zoë Quill": 4, "Bram Oake": 4}


@pytest.mark.parametrize(
    ("pasted", "options"),
    [
        (copied("Zoë Smith"), []),
        (copied("Zoë Quill Jr"), []),
        (copied("Zoë") + copied("Zoë Quill", 1902, 3), []),
        (copied("Zoë", 1902, 6), []),
        (copied("Zoë"), ["--new-player", "Zoë"]),
    ],
    ids=["surname", "junior", "both write", "other result", "told"],
)
def test_a_similar_name_may_be_someone_else(cli, family, pasted, options):
    assert "New in the group: Zoë" in cli("groups add family -", *options, typed=pasted).out
    assert games()["Zoë Quill"] == 3


def test_a_first_name_of_two_players_is_a_question(cli):
    cli("groups add family", typed=chat(Ann_Lee="3", Ann_Roe="4"))
    assert "one of Ann Lee, Ann Roe, or a new" in cli("groups add family", typed=copied("Ann")).err


def test_the_same_grids_tell_who_a_number_is(cli):
    cli("groups add family", typed=varied("+44 7700 900123"))
    assert "Mum is taken to be +44" in cli("groups add family", typed=varied("Mum")).err
    cli("groups add family", typed=copied("Mum", 1950) + copied("+447700900124", 1950))
    assert games() == {"+44 7700 900123": 11, "+447700900124": 1}


def test_me_in_anothers_export_is_another(cli):
    cli("groups add family --merge Me=Ann", typed=chat(Me="333", Bob="444"))
    cli("groups add family", typed=chat(Me="4444", Ann="333."))
    assert games()["Ann"] == 3


def test_namesakes_stay_apart_and_a_renamed_account_stays_one(cli):
    def export(puzzle, *names):
        messages = (
            telegram(n, name, from_id=f"user{n}", text=written(puzzle, n), date="2026-09-02")
            for n, name in enumerate(names, 2)
        )
        return json.dumps({"messages": list(messages)})

    cli("groups add family", typed=export(1900, "Ann", "Ann"))
    cli("groups add family", typed=export(1901, "Annie", "Ann", "Ann"))
    players = table(cli("stats --json --group family"))
    assert players == [("Ann", 2, 2), ("Ann (2)", 3, 2), ("Ann (3)", 4, 1)]


def test_a_bare_share_needs_a_name(cli, family):
    refused = cli("groups add family", typed=written(1903, 2))
    assert (refused.status, "--name" in refused.err) == (2, True)
    two = f"{written(1903, 2)}\n{written(1903, 3)}"
    assert "can't all be by 'Bram'" in cli("groups add family --name Bram", typed=two).err
    assert "have their authors" in cli("groups add family --name Bram", typed=copied("Cy")).err
    cli("groups add family --name", "bram oake", typed=written(1903, 2))
    assert games() == {"Zoë Quill": 3, "Bram Oake": 4}


def test_a_typed_score_gains_its_grid(cli):
    cli("groups add family --name Ann", typed="Wordle 1,900 3/6")
    assert list(authored([], ShareFilter(), "family")) == []
    cli("groups add family", typed=chat(Ann="3"))
    assert list(authored([], ShareFilter(), "family")) == [("Ann", "Ann", game(1900, 3))]


def test_the_crowd_gets_the_kept_grids_and_then_the_new(family):
    bare, share_filter = f"{written(1900, 3)}\n{written(1903, 5)}".encode(), ShareFilter()
    today = (copied("Cy") + copied("Zoë Quill") + copied("Bram Oake", 1902, 2)).encode()
    found = list(authored([today, bare], share_filter, "family", ["Cy=Bram Oake"]))
    assert {share.puzzle for _, _, share in found[:6]} == {1900, 1901, 1902}
    assert found[6:] == [
        ("Zoë Quill", "Zoë Quill", game(1903, 2)),
        ("Bram Oake", "Bram Oake", game(1903, 2)),
        (None, None, game(1903, 5)),
    ]
    assert share_filter.skipped == {"duplicate_author": 2}


def test_a_merge_is_remembered(cli, family):
    cli("groups add family", typed=copied("Mum"))
    assert "mum" in cli("groups merge family", "Mum=Zoë Quill").out
    cli("groups merge family", "Bram Oake", "Dad")
    cli(
        "groups add family",
        typed=copied("Mum", 1904) + copied("Zoë Quill", 1905) + copied("Bram Oake"),
    )
    assert games() == {"Zoë Quill": 6, "Dad": 4}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["merge", "family", "Bram Oake=Dad", "Dad=Zoë Quill"], "may be two people"),
        (["merge", "family", "Cy=Dad"], "The names are"),
        (["add", "family", "-", "missing.txt"], "Can't read"),
        (["add", "family", "-", "--merge", "Di=Cy"], "No share is by 'Di'"),
        (["add", "family", SAMPLES / "custom-puzzle.txt"], "2 other game"),
        (["add", SAMPLES / "scores.csv"], "Name the group before the file"),
        (["add", "a/b"], "can't name a group"),
        (["add", "-"], "can't name a group"),
        (["remove", "famly"], "The groups are: 'family'"),
        (["remove", "family", "--puzzle", "5"], "no result of puzzle 5"),
    ],
)
def test_a_mistake_changes_nothing(cli, family, arguments, cause):
    before = store.store_path().read_bytes()
    run = cli("groups", *arguments, typed=copied("Cy"))
    assert (run.status, cause in run.err) == (2, True)
    assert store.store_path().read_bytes() == before


def test_a_write_that_fails_halfway_loses_nothing(cli, family):
    with closing(sqlite3.connect(store.store_path())) as connection:
        connection.execute(
            "CREATE TRIGGER fail BEFORE INSERT ON games WHEN new.puzzle = 1903 "
            "BEGIN SELECT raise(FAIL, 'no room'); END"
        )
    assert cli("groups add family", typed=copied("Cy")).status == 2
    assert games() == {"Zoë Quill": 3, "Bram Oake": 3}


@pytest.mark.parametrize("change", ["guesses = 9", "patterns = '012'", "puzzle = -puzzle"])
def test_a_result_that_makes_no_sense_is_damage(cli, family, change):
    with closing(sqlite3.connect(store.store_path(), isolation_level=None)) as connection:
        connection.execute("PRAGMA ignore_check_constraints = ON")
        connection.execute(f"UPDATE games SET {change}")
    assert "damaged" in cli("stats --group family").err


def test_the_store_has_no_other_text_of_the_chat(cli, file):
    talk = said("Lurker", "The secret is out") + said(
        "Ann", f"Before {written(1900, 3)} CRANE after"
    )
    cli("groups add family", file(talk, "diary.txt"), SAMPLES / "google-chat.json")
    stored = store.store_path().read_bytes()
    assert b"Ann" in stored and b"Bram Oake" in stored
    words = "Lurker lurker secret Before CRANE after diary example.org s/t0 Wordle 09:00"
    assert [word for word in words.split() if word.encode() in stored] == []
    cli("groups remove family")
    assert b"bram oake" not in store.store_path().read_bytes().lower()


@pytest.mark.parametrize(("typed", "left"), [("\n", 1), ("", 1), ("y\n", 0)])
def test_a_person_is_asked_before_a_group_is_removed(at_terminal, family, typed, left):
    assert "6 results? That can't be undone" in at_terminal("groups remove family", typed).out
    assert len(tw.groups()) == left


def test_showing_and_removing(cli, family, home):
    tw.add_to_group("work", chat(Di="2").encode())
    assert [group["name"] for group in cli("groups show --json").json["groups"]] == [
        "family",
        "work",
    ]
    assert "work 1 1 2026-09-01" in " ".join(cli("groups show").out.split())
    assert "Bram Oake 3 2026-09-01 2026-09-03" in " ".join(cli("groups show family").out.split())
    assert tw.remove_group("family", name="bram oake", puzzle=1901) == 1
    assert cli("groups remove family --json --puzzle 2026-09-01").json == {"removed": 2}
    assert games() == {"Zoë Quill": 2, "Bram Oake": 1}
    cli("groups remove family")
    assert [(group.name, group.games) for group in tw.groups()] == [("work", 1)]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no pseudo-terminal.")
def test_one_ctrl_d_ends_a_paste_and_a_question_may_follow(family):
    keyboard, terminal = os.openpty()
    os.write(keyboard, f"{copied('Zoe')}\x041\n".encode())
    command = [sys.executable, "-m", "tilewise", "groups", "add", "family"]
    try:
        subprocess.run(command, stdin=terminal, capture_output=True, timeout=60, check=True)
    finally:
        os.close(keyboard)
        os.close(terminal)
    assert games()["Zoë Quill"] == 4


def test_a_groups_name_in_place_of_a_file(cli, family):
    assert "use --group family" in cli("stats family").err


def test_looking_makes_no_store(cli, home):
    assert "No group is kept" in cli("groups show").out
    assert not home.exists()


def test_the_api(cli, file):
    path = file(FIRST)
    with served() as url, client_of(f"{url}/api") as api:
        expected = cli("stats --json --missed 7 --puzzles 1900-1901", path).json
        terms = {"missed": 7, "puzzles": "1900-1901"}
        assert api.post("league", json={"text": FIRST} | terms).json() == expected
        archive = zipped({"_chat.txt": FIRST})
        assert api.post("league/file", params=terms, content=archive).json() == expected
        assert api.post("league", json={"text": str(path)}).status_code == 422

        assert api.post("groups/family/file", content=archive).json()["added"] == 6
        assert api.post("league", json={"group": "family"} | terms).json() == expected
        api.post("groups/family", json={"text": written(1903, 2), "name": "Mum"})
        api.post("groups/family/merges", json={"merges": ["Mum=Zoë Quill"]})
        assert games() == {"Zoë Quill": 4, "Bram Oake": 3}
        shown = cli("groups show --json").json
        assert api.get("groups").json() == api.get("groups/family").json() == shown
        assert api.delete("groups/family", params={"puzle": 1903}).status_code == 422
        assert api.delete("groups/family", params={"puzzle": 1903}).json() == {"removed": 1}
        assert api.delete("groups/family").json() == {"removed": 6}
        assert api.get("groups/family").status_code == 422
