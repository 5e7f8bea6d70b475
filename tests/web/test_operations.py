"""Every operation gives the same reply by each door, and that reply has the declared type."""

import gzip
import json
from contextlib import closing
from contextvars import copy_context
from functools import partial
from itertools import islice
from types import SimpleNamespace, UnionType
from typing import get_args

import browsing
import feed_servers
import generate
import msgspec
import pytest
from chats import chat, habitual
from nyt_server import made_up
from pictures import Screen, rows_of, saved
from serving import events

from tilewise.browser.calls import call
from tilewise.core.calendar import date_of, today
from tilewise.history.schedule import schedule
from tilewise.operations.openapi import reply_of
from tilewise.operations.operation import every_operation
from tilewise.operations.replies import PRINTED, ErrorJson
from tilewise.solver.strategies import Builtin

OPERATIONS = {each.name: each for each in every_operation()}
CHAT = habitual({day: schedule()[day] for day in range(200, 204)}, Mum="adieu", Dad="stare")
PICTURE = saved(Screen(rows_of("noise lunar", "tangy")).image())
WORDS = "crane\nslate\nplate\ngrate\nirate\ncrate\ntrace\nreact"
GRADED = '{"answer": "react", "guesses": ["crane", "?", "react"]}'


def by_server(api, operation, given):
    method, path = ("POST", operation.upload) if "file" in given else operation.route.split()
    rest = {key: value for key, value in given.items() if f"{{{key}}}" not in path}
    if "file" in given:
        sent = {"content": rest.pop("file"), "params": rest}
    else:
        sent = {"params" if method in ("GET", "DELETE") else "json": rest}
    response = api.request(method, path.format(**given), **sent)
    if operation.is_stream and response.is_success:
        return response.status_code, [list(event) for event in events(response)][:-1]
    return response.status_code, response.json()


def by_browser(operation, given):
    def once(name):
        keys = json.dumps({key: value for key, value in given.items() if key != "file"})
        file = SimpleNamespace(to_bytes=lambda: given["file"]) if "file" in given else None
        date = str(date_of(today()))
        return json.loads(copy_context().run(call, name, keys, file, date, lambda: True))

    status, reply = once(f"{operation.module}.{operation.name}")
    if operation.is_stream and status == 200:
        return status, [reply, *iter(lambda: once("next")[1], None)]
    return status, reply


def check_type(document, kind):
    """A key that the type lacks would be dropped on the way."""
    typed = msgspec.json.decode(json.dumps(document), type=kind)
    assert json.loads(msgspec.json.encode(typed)) == document


def check_reply(operation, status, reply):
    if status != 200:
        check_type(reply, ErrorJson)
    elif operation.is_stream:
        options = reply_of(operation)
        kinds = [options] if not isinstance(options, UnionType) else get_args(options)
        for event in reply:
            check_type(event, next(k for k in kinds if event[0] in get_args(get_args(k)[0])))
    else:
        check_type(reply, operation.reply)


def a_players_calls(ask):
    ask("score", guess="crane", answer="react", notation="emoji")
    ask("hint", clues=["crane=01101", "party=12110"], top=2, tried=["sugar"])
    ask("hint", clues=["abler=00000", "piony=00000"], absurdle=True, top=1)
    ask("hint", clues=["crane=01101/00000"], top=1, boards=2, strategy="entropy")
    ask("hint", "no_answer", clues=["speed=00011", "crane=22220"])
    ask("hint", "request", top=201)
    ask("hint", "request", clue=[])
    ask("candidates", clues=["crane=01101"])
    ask("split", clues=["crane=01101"], guess="talks")
    ask("scan", file=PICTURE)
    ask("review_boards", guesses=["raise", "mount"], answers=["watch", "mount"])
    ask("tree", hard=True, path="00000")
    ask("add_list", name="few", answers=ask("file_text", file=WORDS.encode("utf-16"))["text"])
    ask("lists")
    ask("word_list", name="few")
    ask("bench", strategy="entropy", words="few")
    ask("grade", file=GRADED.encode(), words="few")
    ask("openings", words="few", top=2)
    ask("remove_list", name="few")

    ask("import_history", file=b"puzzle,answer\n209,tangy\n210,panic\n")
    ask("remove_answers", puzzles="210-210")
    ask("history")
    game = {"id": ask("begin", puzzle=209, save=True)["id"]}
    ask("save", **game)
    ask("guess", **game, word="noise")
    ask("hints", **game, count=2)
    ask("game", **game)
    ask("resign", **game)
    ask("game", "unknown_game", id="gone")
    played = {"guesses": ["crane", "mound"], "puzzle": 300}
    ask("review", "doubt", guesses=["crane", "tangy"], keep=True, puzzle=209)
    ask("reading", **played)
    ask("review", **played, keep=True)
    entry = {"id": ask("record")["games"][0]["id"]}
    ask("move_game", **entry, puzzle=301)
    ask("discard_game", **entry)
    ask("restore_game", **entry)
    ask("entry", **entry)
    ask("import_games", file=chat(Ann="34").encode())
    log = ask("import_games", file=b"210 audio stern panic\n212 crane solar")
    ask("add_games", games=[log["doubts"][0]["game"] | log["doubts"][0]["choices"][0]["given"]])
    ask("review_games", seconds=30)
    ask("insights")
    ask("second_guesses", opener="adieu", top=2)
    ask("attempt", clues=ask("practice")["positions"][0]["clues"], guess="crane", counts=True)
    ask("stats")
    ask("take_back", puzzle=1900)

    ask("shares", text=CHAT)
    ask("league", file=CHAT.encode())
    ask("add_to_group", "doubt", group="family", text="Wordle 200 3/6")
    ask("add_to_group", group="family", file=CHAT.encode())
    ask("merge_players", group="family", merges=["Mum=Mother"])
    ask("first_turn", guesses=["noise", "tangy"])
    ask("move_result", group="family", name="Mother", puzzle=200, to="Gran")
    ask("merge_players", group="family", merges=["Gran=Mother"])
    ask("split_player", group="family", name="Gran")
    ask("undo_group", group="family")
    ask("day_results", group="family", puzzle=200)
    ask("recap", group="family")
    ask("player_card", group="family", name="Mother")
    ask("groups")
    ask("group", group="family")
    ask("crowd", group="family", top=2)
    ask("friends", group="family")
    ask("replay", file=CHAT.encode())
    ask("demo", seed=1)
    ask("player")
    ask("choose_player", owner=False)
    export = json.dumps(ask("export_data")).encode()
    ask("remove_group", group="family")
    ask("import_data", file=export)


UNALIKE = {"id", "entry", "may_be_owner", "owner_has_data", "tables"}
"""Ids are drawn, a site has no other players, and an export is compared by its import."""
NETWORKED = {"sync", "live", "relay", "add_answers"}
"""Each door has its own way to the NYT's answers and to a feed."""


@pytest.mark.usefixtures("short_searches")
def test_the_server_and_the_browser_agree(api, monkeypatch, tmp_path, short_searches):
    logs = {"server": [], "browser": []}

    def ask(door, log, name, cause=None, /, **given):
        status, reply = door(OPERATIONS[name], given)
        assert (reply["cause"] if status != 200 else None) == cause, (name, reply)
        check_reply(OPERATIONS[name], status, reply)
        alike = partial(json.loads, object_hook=lambda d: {k: d[k] for k in d.keys() - UNALIKE})
        log.append((name, status, alike(json.dumps(reply))))
        return reply

    for door, (name, log) in zip((partial(by_server, api), by_browser), logs.items(), strict=True):
        monkeypatch.setenv("TILEWISE_HOME", str(tmp_path / name))
        a_players_calls(partial(ask, door, log))
    for served, in_browser in zip(*logs.values(), strict=True):
        assert served == in_browser
    assert {name for name, *_ in logs["server"]} | NETWORKED == set(OPERATIONS)


def test_a_download_and_the_sites_own_answers_agree(api, nyt, monkeypatch, tmp_path):
    monkeypatch.setattr("tilewise.history.sync._missing", lambda end: [300])
    check_reply(OPERATIONS["sync"], *by_server(api, OPERATIONS["sync"], {}))
    fetched = api.get("history").json()
    monkeypatch.setenv("TILEWISE_HOME", str(tmp_path / "site"))
    given = {"answers": [[300, made_up(300)]]}
    check_reply(OPERATIONS["add_answers"], *by_browser(OPERATIONS["add_answers"], given))
    assert by_browser(OPERATIONS["history"], {}) == (200, fetched)
    assert fetched["stored"] == 1


def test_a_feed_and_its_relay_agree(api, monkeypatch):
    with closing(feed_servers.Jetstream()) as bluesky:
        monkeypatch.setenv("TILEWISE_BLUESKY_URL", bluesky.url)
        bluesky.posts = [7]
        asked = {"since": feed_servers.EPOCH, "detailed": True}
        with api.stream("GET", "crowd/live", params=asked) as response:
            told = (list(event) for event in events(response) if event[0] == "update")
            followed = list(islice(told, 1))
    check_reply(OPERATIONS["live"], 200, followed)
    monkeypatch.setattr("tilewise.operations.streams._LOOK_BACK", 10**4)
    relay = partial(by_browser, OPERATIONS["relay"])
    check_reply(OPERATIONS["relay"], *relay({"since": feed_servers.EPOCH}))
    assert relay({"frames": [feed_servers.event(7, "v1")]}) == (200, followed)
    _, (_, (_, again)) = relay({"socket": "close"})
    assert again["query"].endswith(f"cursor={(feed_servers.EPOCH + 7) * 10**6}")
    assert [relay({"socket": "close"})[0] for _ in range(4)] == [200, 200, 200, 502]


@pytest.mark.usefixtures("short_searches")
def test_each_command_prints_its_declared_type(cli, file, tmp_path, monkeypatch, nyt):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("tilewise.history.sync._missing", lambda end: [300])
    file(WORDS, "words.txt"), file(CHAT, "chat.txt"), file(PICTURE, "game.png")
    file("puzzle,answer\n209,tangy\n", "past.csv"), file(GRADED, "games.jsonl")
    lines = {
        "score": "crane react",
        "hint": "crane=01101 party=12110 --show-query",
        "scan": "game.png",
        "lists add": "few --answers words.txt",
        "lists show": "",
        "bench": "--words few --per-game --losses 1 --strategy naive",
        "grade": "games.jsonl --words few",
        "table": "--words few",
        "train": "--words few --iterations 1",
        "optimize": "--words few --tree tree.json --top 2",
        "verify": "tree.json --words few",
        "openings": "--words few",
        "openings --sheet": "crane --words few",
        "play": "--words few --answer crane slate --show-query",
        "autoplay": "--words few --answer crane",
        "lists remove": "few",
        "history sync": "",
        "history import": "past.csv",
        "history show": "tangy",
        "history remove": "300-300",
        "review": "noise tangy --keep --puzzle 209",
        "review --boards": "2 raise --answer watch,mount",
        "games": "",
        "games show": "209",
        "games remove": "209",
        "games restore": "209",
        "stats": "",
        "insights": "",
        "practice": "",
        "stats import": "chat.txt --name Mum",
        "games move": "200 199",
        "stats remove": "201",
        "games export": "export.json",
        "games import": "export.json",
        "stats FILE": "",
        "shares": "chat.txt",
        "crowd": "chat.txt",
        "friends": "chat.txt",
        "groups add": "family chat.txt",
        "groups merge": "family Mum=Mother",
        "groups move": "family --name Mother --puzzle 200 --to Gran",
        "groups split": "family Mum",
        "groups undo": "family",
        "groups show": "",
        "groups show --puzzle": "200 family",
        "league": "",
        "league --recap": "",
        "league --name": "Mother",
        "groups remove": "family",
    }
    for command, rest in lines.items():
        run = cli(f"{command.replace('FILE', 'chat.txt')} {rest} --json")
        assert run.status == 0, (command, run.err)
        check_type(run.json, PRINTED[command])
    assert {*lines, "serve"} == set(PRINTED)


def test_the_generated_files_are_fresh():
    stale = [
        path.name for path, text in generate.generated().items() if path.read_text("utf-8") != text
    ]
    assert not stale, "Run `make generated`."


@pytest.mark.parametrize("origin", ["site"], indirect=True)
def test_the_built_site_lacks_nothing_that_an_operation_imports(page):
    """Its libraries are pruned by name."""

    def ask(name, cause=None, /, **given):
        if name == "openings":  # it needs threads, and no page asks for it
            return None
        reply = browsing.ask(page, name, **given)
        assert not reply.get("error") or (cause and reply["cause"] == cause), (name, reply)
        return reply

    page.goto("#/settings")
    a_players_calls(ask)
    for strategy in Builtin:
        ask("hint", clues=["crane=01101"], strategy=strategy, top=1)
    for encoding in ("cp1251", "shift_jis"):
        ask("file_text", file="слово и дело".encode(encoding))
    ask("import_history", file=b'[{"date": "Jan 14, 2022", "answer": "tangy"}]')
    ask("shares", file=gzip.compress(CHAT.encode()))
