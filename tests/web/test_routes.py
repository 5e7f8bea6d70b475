import gzip
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from itertools import islice

import feed_servers
import httpx
import pytest
from serving import client_of, events, served

from tilewise.core.calendar import today
from tilewise.crowd.simulation import simulated_shares
from tilewise.history.stored import save_answers
from tilewise.operations import streams
from tilewise.shares.text import share_text
from tilewise.storage.store import store_path
from tilewise.web.guard import MAX_BODY


def chat(answer, count, puzzle):
    return "\n\n".join(map(share_text, islice(simulated_shares(answer, puzzle, 0), count)))


def test_score(api):
    asked = {"guess": "crane", "answer": "react", "notation": "ymn"}
    assert api.get("score", params=asked).json() == {
        "guess": "crane",
        "answer": "react",
        "pattern": "MMYNM",
    }


@pytest.mark.parametrize(
    ("path", "asked", "line"),
    [
        ("hint", {"clues": ["crane=01101"], "hard": True}, "hint crane=01101 --hard"),
        (
            "hint",
            {"clues": ["crane=01101/00000"], "boards": 2},
            "hint crane=01101/00000 --boards 2",
        ),
        (
            "review",
            {"guesses": ["salet", "tangy"], "words": "original"},
            "review salet tangy --words original",
        ),
    ],
)
def test_the_api_agrees_with_the_command_line(api, cli, path, asked, line):
    given, printed = api.post(path, json=asked).json(), cli(line, "--json").json
    assert given == printed


def test_a_grid_without_a_number_displaces_no_other(api):
    def hint(*shares):
        return api.post("hint", json={"strategy": "naive", "shares": shares}).json()

    numbered, bare = {"puzzle": 1000, "rows": ["01000", "22222"]}, {"rows": ["00000", "22222"]}
    assert hint(numbered, bare) == hint(numbered)
    assert (hint(numbered)["puzzle"], hint(bare)["puzzle"]) == (1000, today())


def test_a_damaged_store_stops_no_hint_and_no_game(api):
    save_answers([(5, "crane")])
    store_path().write_bytes(b"not a database" * 99)
    assert api.post("hint", json={"clues": ["crane=01101"]}).json()["remaining"] == 289
    assert api.post("crowd", json={"text": chat("tangy", 2, 209)}).json()["puzzles"]
    game = api.post("games", json={"puzzle": 209, "save": True}).json()
    assert (game["kind"], game["saved"]) == ("schedule", False)
    assert "damaged" in api.get("stats").json()["error"]


@pytest.mark.parametrize(
    ("path", "asked"),
    [
        ("hint", {"clues": ["aahed=22222"], "words": "classic"}),
        ("hint", {"clues": ["crane=yyyyy"]}),
        ("review", {"guesses": ["aahed"], "words": "classic"}),
        ("games", {"random": True, "absurdle": True}),
    ],
)
def test_an_error_names_no_flag_of_the_command_line(api, path, asked):
    assert "--" not in api.post(path, json=asked).json()["error"]


def test_concurrent_requests_get_their_own_results(api):
    def hint(pattern):
        return api.post("hint", json={"clues": [f"crane={pattern}"]}).json()

    patterns = ["01101", "20000", "00202", "11000"]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(hint, patterns * 3)) == list(map(hint, patterns)) * 3


def test_a_game_keeps_its_answer_until_it_is_over(api):
    save_answers([(today(), "tangy")])
    begun = api.post("games", json={"hard": True, "save": True})
    path = f"games/{begun.json()['id']}"
    replies = [begun] + [api.post(f"{path}/guesses", json={"word": w}) for w in ("lunar", "moist")]
    replies += [api.get(path), api.post("games", json={"save": True})]
    assert [reply.status_code for reply in replies] == [200, 200, 422, 200, 200]
    assert not any("tangy" in reply.text for reply in replies)
    assert replies[-1].json()["rows"] == [{"word": "lunar", "pattern": "00210"}]
    end = api.post(f"{path}/guesses", json={"word": "TANGY"}).json()
    assert (end["won"], end["answers"]) == (True, ["tangy"])
    assert end["share"].startswith(f"Wordle {today():,} 2/6*")
    assert api.get("stats").json()["current_streak"] == 1


def test_unsaved_games_are_apart(api):
    one, other = (api.post("games", json={"puzzle": 209}).json()["id"] for _ in range(2))
    api.post(f"games/{one}/guesses", json={"word": "tangy"})
    assert api.get(f"games/{other}").json()["rows"] == []
    assert api.get("stats").json()["games"] == 0


def test_shares_and_the_crowd(api):
    text = chat("tangy", 30, 900) + "\n\nWordle (ES) #1 1/6\n🟩🟩🟩🟩🟩"
    found = api.post("shares", json={"text": text}).json()
    assert (len(found["shares"]), sum(found["skipped"].values())) == (30, 1)
    (verdict,) = api.post("crowd", json={"text": text}).json()["puzzles"]
    assert (verdict["grids"], verdict["candidates"][0]["word"]) == (30, "tangy")
    hint = api.post("hint", json={"shares": found["shares"], "puzzle": 900}).json()
    hinted, found = (
        {c["word"]: c["probability"] for c in r["candidates"]} for r in (hint, verdict)
    )
    assert (hinted, hint["candidates"][0]["last_used"]) == (pytest.approx(found), 209)


def test_a_hint_weighs_the_shares_of_one_puzzle(api):
    text = chat("crane", 30, 899) + "\n\n" + chat("tangy", 20, 900)
    shares = api.post("shares", json={"text": text}).json()["shares"]
    latest, earlier, other = (
        api.post("hint", json={"shares": shares, "puzzle": n}).json() for n in (None, 899, 5)
    )
    assert [hint["candidates"][0]["word"] for hint in (latest, earlier)] == ["tangy", "crane"]
    assert other == {"error": "No share of puzzle 5 was found.", "cause": "input"}


@pytest.mark.usefixtures("short_searches")
def test_an_upload_unfolds_as_events(api, short_searches):
    body = gzip.compress((chat("crane", 2, 899) + "\n\n" + chat("tangy", 45, 900)).encode())
    with api.stream("POST", "crowd/replay", content=body) as response:
        *updates, end = events(response)
    assert [data["grids"] for _, data in updates] == [*range(1, 21), 40, 45]
    assert (updates[-1][1]["skipped"], end[0]) == ({"other_puzzle": 2}, "end")


def test_a_closed_stream_closes_its_feed(api, monkeypatch):
    with closing(feed_servers.Jetstream()) as bluesky:
        monkeypatch.setenv("TILEWISE_BLUESKY_URL", bluesky.url)
        monkeypatch.setattr(
            streams, "FeedOptions", partial(streams.FeedOptions, since=feed_servers.EPOCH)
        )
        bluesky.posts = [7]
        with api.stream("GET", "crowd/live") as response:
            update = next(data for kind, data in events(response) if kind != "tick")
        assert (update["puzzle"], update["grids"]) == (7, 1)
        assert bluesky.left.wait(60)


@pytest.mark.parametrize(
    ("path", "asked", "cause"),
    [
        ("hint", {"clues": ["speed=00010"]}, "speed=00100"),
        ("hint", {"clues": ["crane=00000"] * 41}, "<= 40"),
        ("hint", {"top": 10**6}, "top"),
        ("hint", {"boards": 33}, "boards"),
        ("hint", {"words": "words.txt"}, "words"),
        ("hint", {"answers": "words.txt"}, "answers"),
        ("hint", {"shares": [{"rows": ["3"]}]}, "shares[0].rows"),
        ("review", {"guesses": ["crane"] * 7}, "<= 6"),
        ("hint", {"shares": [{"rows": ["22222", "00000"]}]}, "follow a win"),
        ("games", {"random": True, "absurdle": True}, "one game"),
        ("crowd/replay", {"text": "hello"}, "No shares"),
    ],
)
def test_bad_requests_name_the_cause(api, path, asked, cause):
    reply = api.post(path, json=asked)
    assert reply.status_code == 422
    assert cause in reply.json()["error"]


def test_a_large_body_is_refused_whether_or_not_it_says_so(api):
    body = b" " * (MAX_BODY + 1)
    assert [api.post("shares", content=sent).status_code for sent in (body, iter([body]))] == [
        413
    ] * 2


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.example"},
        {"Host": "localhost.other.example"},
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_other_sites_are_refused(api, headers):
    assert api.get("stats", headers=headers).status_code == 403


def test_a_token_guards_everything():
    with served("secret") as url, client_of(url) as client:
        assert {
            client.get(path).status_code for path in ("/", "/app.js", "/api/stats", "/?token=é")
        } == {401}
        assert client.get("/api/stats", headers={"Authorization": "Bearer secret"}).is_success
        assert client.get("/?token=secret", follow_redirects=True).url.query == b""
        assert client.get("/api/stats").is_success


def test_openapi_lists_the_routes(api):
    paths = api.get("openapi.json").json()["paths"]
    assert {
        f"/api/{name}" for name in ("score", "hint", "review", "games", "shares", "crowd")
    } <= set(paths)


def test_serve_prints_its_address_and_stops_on_ctrl_c():
    command = [sys.executable, "-m", "tilewise", "serve", "--port", "0"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            page = httpx.get(server.stdout.readline().split()[-1], trust_env=False, timeout=60)
        finally:
            server.send_signal(signal.SIGINT)
        assert "Traceback" not in server.stderr.read()
    assert (server.returncode, page.headers["content-security-policy"][:18]) == (
        0,
        "default-src 'self'",
    )


def test_a_port_in_use(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        status, _, err = cli("serve --port", taken.getsockname()[1])
    assert status == 2
    assert "another --port" in err


def test_a_query_may_have_other_keys_and_a_body_is_not_mixed_with_it(api):
    hard = api.get("tree", params={"hard": "true"}).json()
    assert api.get("tree", params={"hard": "yes", "_": 1}).json() == hard != api.get("tree").json()
    left = api.post("candidates?top=1", content="null").json()
    assert len(left["boards"][0]["candidates"]) == 10
