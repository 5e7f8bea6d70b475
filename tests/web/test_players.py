"""Players: whose data a request reaches, their day, and their export."""

import json
import stat
from pathlib import Path

import pytest
from chats import chat, written
from serving import client_of, serve_command, served

import tilewise as tw
from tilewise.core.calendar import date_of, today
from tilewise.history.stored import save_answers, stored_history
from tilewise.web.access import invitation, kept_token

ANN, BOB = {"Tilewise-Player": "ann"}, {"Tilewise-Player": "bob"}
PAGE = {"Accept": "text/html"}
REVIEW = {"guesses": ["salet", "tangy"], "words": "original", "puzzle": 209, "keep": True}
EXPORT = Path(__file__).parents[1] / "fixtures" / "player-v1.json"


def play(api, headers, *words, **game):
    state = api.post("games", json={"save": True, **game}, headers=headers).json()
    for word in words:
        path = f"games/{state['id']}/guesses"
        state = api.post(path, json={"word": word}, headers=headers).json()
    return state


def fill(api, headers):
    api.post("lists", json={"name": "pets", "answers": "cat\ndog\nhen"}, headers=headers)
    play(api, headers, "crane", "tangy", puzzle=209)
    play(api, headers, "crane", puzzle=210)
    play(api, headers, "cat", words="pets", puzzle=5)
    api.post("review", json=REVIEW, headers=headers)
    api.post("groups/family", json={"text": chat(Ann="34", Bob="4X")}, headers=headers)


def holdings(api, headers):
    games = [play(api, headers, puzzle=puzzle)["rows"] for puzzle in (209, 210)]
    stats, groups = (api.get(path, headers=headers).json() for path in ("stats", "groups"))
    return games, stats, [(group["name"], group["players"]) for group in groups["groups"]]


def test_a_player_has_their_own_data_and_reads_nobody_elses(api):
    nothing = holdings(api, BOB)
    fill(api, ANN)
    assert holdings(api, ANN) != nothing == holdings(api, BOB) == holdings(api, {})
    game = play(api, ANN, puzzle=209)["id"]
    for other in (BOB, {}):
        assert api.get(f"games/{game}", headers=other).status_code == 404
        assert api.post("hint", json={"group": "family"}, headers=other).status_code == 422
        assert api.post("review", json={"puzzle": 209}, headers=other).status_code == 422


def test_what_was_stored_before_is_the_owners_and_lists_and_answers_are_shared(api, cli):
    cli("play 209", typed="tangy\n")
    save_answers([(300, "mound")])
    api.post("lists", json={"name": "pets", "answers": "cat\ndog"}, headers=ANN)
    assert [api.get("stats", headers=who).json()["games"] for who in ({}, ANN)] == [1, 0]
    assert play(api, BOB, "mound", puzzle=300)["won"]
    assert [kept.name for kept in tw.lists()] == ["pets"]


def test_only_a_browser_is_given_a_player(url, cli):
    cli("play 209", typed="tangy\n")
    for headers, games in (({}, 1), (PAGE, 0)):
        with client_of(url) as client:
            client.get("/", headers=headers)
            assert client.get("/api/stats").json()["games"] == games


def test_an_invited_phone_never_acts_as_the_owner(cli):
    cli("play 209", typed="tangy\n")
    with served("secret") as url, client_of(url) as phone:
        phone.get("/", params={"token": invitation("secret")})
        assert phone.get("/api/stats").status_code == 401
        page = phone.get("/", headers=PAGE)
        assert all("Max-Age=34560000" in each for each in page.headers.get_list("set-cookie"))
        assert phone.put("/api/player", json={"owner": True}).status_code == 403
        phone.cookies.set("tilewise_owner", "yes")
        assert phone.get("/api/stats").json()["games"] == 0


def test_the_day_is_the_players(api):
    tomorrow = ANN | {"Tilewise-Day": str(date_of(today() + 1))}
    assert play(api, tomorrow)["puzzle"] == today() + 1
    assert api.post("candidates", json={}, headers=tomorrow).json()["puzzle"] == today() + 1
    assert play(api, ANN)["puzzle"] == today()


@pytest.mark.parametrize("header", [{"Tilewise-Day": "soon"}, {"Tilewise-Player": "../ann"}])
def test_a_bad_header_is_refused(api, header):
    assert api.get("stats", headers=header).status_code == 422


def test_a_wrong_clock_fetches_no_future_answers(api, nyt):
    save_answers((puzzle, "crane") for puzzle in range(today()))
    reply = api.post("history/sync", headers={"Tilewise-Day": str(date_of(today() + 20))})
    assert "event: end" in reply.text
    assert max(stored_history()) == today() + 1
    assert stored_history()[today()] not in reply.text + api.get("history").text


def test_an_export_gives_another_player_everything_once(api):
    fill(api, ANN)
    export = api.get("player/export", headers=ANN).content
    api.delete("lists/pets")
    counts = [api.post("player/import", content=export, headers=BOB).json() for _ in range(2)]
    assert counts == [
        {"added": 8, "unchanged": 0, "conflicts": 0, "answers": 0, "grids": []},
        {"added": 0, "unchanged": 8, "conflicts": 0, "answers": 0, "grids": []},
    ]
    assert holdings(api, BOB) == holdings(api, ANN)
    assert len(play(api, BOB, words="pets", puzzle=5)["rows"]) == 1


def test_an_export_of_version_1_opens_whole(api):
    assert api.post("player/import", content=EXPORT.read_bytes()).json()["added"] == 10
    assert (tw.stats().record.results, tw.stats().record.archive) == ({209: 2, 1900: 3}, set())
    assert [player.name for player in tw.groups("family")[0].players] == ["Ann", "Bob"]
    assert [row["word"] for row in play(api, {}, puzzle=210)["rows"]] == ["crane"]


def test_an_import_keeps_the_game_that_went_further_and_loses_none(api):
    play(api, ANN, "crane", "moist", puzzle=209)
    play(api, ANN, "crane", puzzle=210)
    play(api, ANN, "crane", puzzle=211)
    play(api, BOB, "crane", puzzle=209)
    play(api, BOB, "crane", "moist", puzzle=210)
    play(api, BOB, "audio", puzzle=211)
    for who, guesses in ((ANN, 3), (BOB, 4)):
        api.post("groups/g", json={"text": written(1900, guesses), "name": "Jo"}, headers=who)
    export = api.get("player/export", headers=ANN).content
    counts = api.post("player/import", content=export, headers=BOB).json()
    assert (counts["added"], counts["unchanged"], counts["conflicts"]) == (2, 1, 1)
    games = [[row["word"] for row in play(api, BOB, puzzle=n)["rows"]] for n in (209, 210)]
    assert games == [["crane", "moist"], ["crane", "moist"]]
    listed = api.get("record", headers=BOB).json()["games"]
    assert {game["words"][0] for game in listed if game["puzzle"] == 211} == {"audio", "crane"}
    assert api.post("league", json={"group": "g"}, headers=BOB).json()["players"][0]["score"] == 4


def test_an_imported_game_doesnt_hide_the_one_under_way(api):
    play(api, BOB, "xylyl", random=True)
    api.post(f"games/{play(api, ANN, 'qajaq', random=True)['id']}/resign", headers=ANN)
    api.post("player/import", content=api.get("player/export", headers=ANN).content, headers=BOB)
    assert play(api, BOB, random=True, finished=True)["rows"][0]["word"] == "xylyl"


@pytest.mark.parametrize(
    ("table", "column", "value"),
    [
        ("games", "kind", "chess"),
        ("games", "guesses", ""),
        ("games", "puzzle", 10**30),
        ("reviews", "mistakes", "blunder"),
        ("reviews", "skill", [1]),
        ("shares", "patterns", "abc"),
        ("results", "guesses", 9),
        ("players", "group_name", "a/b"),
        ("lists", "answers", "[1]"),
        ("lists", "fold", "klingon"),
    ],
)
def test_a_damaged_export_changes_nothing(api, home, table, column, value):
    export = json.loads(EXPORT.read_bytes())
    held = export["tables"][table]
    held["rows"][0][held["columns"].index(column)] = value
    reply = api.post("player/import", json=export, headers=ANN)
    assert (reply.status_code, reply.json()["error"][:19]) == (422, "The file is damaged")
    assert not (home / "data").exists()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 4}, "newer"),
        ({"store": 99}, "newer"),
        ({"store": "5"}, '"store" is not the number of a version'),
        ({"tables": []}, "no table of games"),
        ({"grids": [{"puzzle": 5, "hard": False, "rows": ["<b>"]}]}, '"grids" are malformed'),
    ],
)
def test_an_export_that_cant_be_read_names_the_cause(api, change, cause):
    export = json.loads(EXPORT.read_bytes()) | change
    assert cause in api.post("player/import", json=export).json()["error"]


@pytest.mark.parametrize("changer", [{}, ANN])
@pytest.mark.parametrize("new_words", [None, "fox\nowl"])
def test_nobody_spoils_anothers_games_by_changing_a_list(api, changer, new_words):
    api.post("lists", json={"name": "pets", "answers": "cat\ndog\nhen"})
    play(api, BOB, "cat", words="pets", puzzle=5)
    play(api, BOB, "dog", words="pets", puzzle=5)
    before = api.get("record", headers=BOB).json(), play(api, BOB, words="pets", puzzle=5)["rows"]
    replacing = {"name": "pets", "answers": new_words, "replace": True}
    change = ("POST", "lists") if new_words else ("DELETE", "lists/pets")
    assert api.request(*change, json=replacing, headers=changer).status_code == 200
    assert [kept.answers for kept in tw.lists()] == [("fox", "owl")] * bool(new_words)
    after = api.get("record", headers=BOB).json(), play(api, BOB, words="pets", puzzle=5)["rows"]
    assert after == before and after[1]
    assert api.get("stats", params={"words": "pets"}, headers=BOB).json()["games"] == 1


def test_only_the_owner_changes_a_list_that_they_play_on_or_the_past_answers(api):
    api.post("lists", json={"name": "pets", "answers": "cat\ndog\nhen"})
    play(api, {}, "cat", words="pets", puzzle=5)
    save_answers([(300, "mound")])
    for path in ("lists/pets?yes=true", "history?puzzles=300"):
        assert "owner" in api.delete(path, headers=ANN).json()["error"]
    assert (len(tw.lists()), len(stored_history())) == (1, 1)
    assert api.delete("history?puzzles=300").json()["removed"] == 1


def test_the_token_lasts_and_is_private(home):
    token, path = kept_token(), home / "data" / "token.json"
    assert (kept_token(), stat.S_IMODE(path.stat().st_mode)) == (token, 0o600)
    path.write_text('{"format": "tilewise-token", "version": 1, "token": "sixteen-letters!"}')
    with serve_command("--host", "0.0.0.0", "--port", 0) as addresses:
        assert addresses["url"].endswith("/?token=sixteen-letters!")


def test_the_qr_code_is_that_of_the_invitation(capsys):
    import segno

    from tilewise.cli.serve import _invite

    _invite(address := "http://home.local:8455/?token=abc")
    lines = [line for line in capsys.readouterr().out.splitlines() if "█" in line or "▀" in line]
    halves = ([c not in light for c in line] for line in lines for light in ("█▀", "█▄"))
    rows = segno.make(address, micro=False).matrix_iter(border=2)
    assert all(drawn == list(map(bool, row)) for row, drawn in zip(rows, halves, strict=False))
    assert 2 * len(lines) > len(lines[0]) > 20
