import gzip
import json
import signal
import socket
import subprocess
import sys
import threading
import time
from email.utils import formatdate

import pytest
from nyt_server import NOT_FOUND, Server, document, made_up

from tilewise import network
from tilewise.history import endpoint, stored, sync
from tilewise.history.stored import save_answers, stored_history

TODAY = 12
PAST = {puzzle: made_up(puzzle) for puzzle in range(TODAY)}
COMPLETE = {"stored": TODAY, "missing": 0, "unconfirmed": 0}


@pytest.fixture(autouse=True)
def server(monkeypatch):
    """Every test here has one, so that none can fall back on the real address."""
    with Server(TODAY) as server:
        monkeypatch.setenv("TILEWISE_NYT_URL", server.url)
        monkeypatch.setenv("no_proxy", "*")
        monkeypatch.setattr("tilewise.core.retrying.FIRST_DELAY", 0.01)
        for module in (sync, stored):
            monkeypatch.setattr(module, "today", lambda: TODAY)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.ended.set()
        server.shutdown()


def test_only_missing_past_days_are_asked_for(cli, server):
    save_answers([(3, made_up(3))])
    server.delay = 0.03
    done = cli("history sync --json")
    assert done.json == {"added": 11, "replaced": 0, "failed": [], "today": TODAY} | COMPLETE
    assert stored_history() == PAST
    assert "Nothing to download" in cli("history sync").out
    assert sorted(server.asked) == [puzzle for puzzle in PAST if puzzle != 3]
    assert 2 <= server.most_active <= 4


def test_the_nyts_answers_replace_those_of_a_file_once(cli, server):
    off_by_one = {puzzle + 1: made_up(puzzle) for puzzle in range(8, TODAY)}
    save_answers(off_by_one.items(), stored.Trust.NUMBER)
    save_answers([(2, "wrong"), (3, made_up(3))], stored.Trust.FILE)
    assert cli("history sync --json").json.items() >= (COMPLETE | {"replaced": 4}).items()
    assert stored_history() == PAST  # nor does the last word stay behind as today's
    assert "Nothing to download" in cli("history sync").out


def test_today_is_stored_on_request_and_not_shown(cli, server):
    runs = [cli("history sync --today"), cli("history show --all")]
    assert max(server.asked) == TODAY
    assert stored_history()[TODAY] == made_up(TODAY)
    assert made_up(TODAY) not in str(runs).lower()


def test_progress_counts_to_the_end():
    steps = [(synced.done, synced.wanted) for synced in sync.syncing()]
    assert steps == [(done, TODAY) for done in range(TODAY + 1)]


@pytest.mark.parametrize("tail", ["/", "/svc/wordle/v2", "/svc/wordle/v2/"])
def test_the_option_wins_over_the_environment(cli, server, monkeypatch, tail):
    monkeypatch.setenv("TILEWISE_NYT_URL", server.url + "/elsewhere")
    assert cli("history sync --base-url", server.url + tail).status == 0


@pytest.mark.parametrize("url", ["", "http://a..b", "ftp://127.0.0.1", "http://", "http://[::1"])
def test_a_malformed_url(url):
    with pytest.raises(ValueError, match="not a base URL"):
        endpoint.endpoint_url(url)


def test_a_host_without_a_scheme(cli, server):
    assert cli("history sync --base-url", server.url.removeprefix("http://")).status == 0


def test_an_error_leaves_out_the_password(cli, server):
    server.always = (429, "", {"Retry-After": "3600"})
    failed = cli("history sync --base-url", server.url.replace("//", "//ann:secret@"))
    assert f"Gave up on {server.url}/" in failed.err
    assert "secret" not in failed.err


def test_transient_failures_are_retried(cli, server):
    server.faults = {
        0: [(500,), (502,), (503,)],
        5: ["drop", (429,)],
        6: ["hang"],
        7: ["trickle"],
        8: [(200, "<html>")],
        9: [(200, "{", {"Content-Length": 99})],
    }
    assert cli("history sync --timeout 0.3").status == 0
    assert stored_history() == PAST


def test_retry_after_is_honoured(cli, server):
    server.faults = {5: [(429, "", {"Retry-After": "0.3"})]}
    assert cli("history sync").status == 0
    first, second = (at for n, at in zip(server.asked, server.times, strict=True) if n == 5)
    assert second - first >= 0.3
    assert 28 < network.retry_after(formatdate(time.time() + 30, usegmt=True)) <= 30
    assert [network.retry_after(text) for text in ("", "soon", "-1", "nan")] == [0] * 4


@pytest.mark.parametrize(
    "fault",
    [
        (404, NOT_FOUND),
        (503,),
        (200, document(6)),
        (200, document(5) | {"days_since_launch": 6}),
        (200, document(5) | {"solution": "toolong"}),
        (200, document(5) | {"solution": None}),
        (200, []),
        (200, " " * 100_000),
        (200, "[" * 50_000),
        (
            200,
            gzip.compress(json.dumps(document(5)).encode(), mtime=0),
            {"Content-Encoding": "gzip"},
        ),
    ],
    ids=lambda fault: str(fault)[:60],
)
def test_a_bad_day_is_named_and_fetched_by_the_next_run(cli, server, fault):
    server.faults = {5: [fault] * 4}
    failed = cli("history sync --json")
    assert (failed.status, failed.json["added"]) == (2, 11)
    assert "2021-06-24" in failed.err
    assert 5 not in stored_history()
    server.faults, server.asked = {}, []
    assert cli("history sync").status == 0
    assert server.asked == [5]


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ((404, NOT_FOUND), "HTTP 404"),
        ((403, "<html>"), "HTTP 403"),
        ((500,), "HTTP 500"),
        ((429, "", {"Retry-After": "3600"}), "3,600 s"),
        ("hang", "can't be reached"),
        ("drop", "broke off"),
    ],
)
def test_a_failing_server_is_not_asked_for_every_day(cli, server, monkeypatch, fault, cause):
    monkeypatch.setattr(sync, "today", lambda: 2000)
    server.always = fault
    failed = cli("history sync --timeout", 0.1 if fault == "hang" else 5)
    assert (failed.status, failed.err.count("\n")) == (2, 2)
    assert cause in failed.err
    assert len(server.asked) < 50


def test_a_refused_connection(cli):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        failed = cli(f"history sync --base-url http://127.0.0.1:{deaf.getsockname()[1]}")
    assert failed.status == 2
    assert "can't be reached" in failed.err


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_an_interrupted_run_ends_at_once_and_resumes(cli, server, name, status):
    server.faults = {puzzle: ["hang"] for puzzle in range(6, 10)}
    with subprocess.Popen(
        [sys.executable, "-m", "tilewise", "history", "sync"],
        stderr=subprocess.PIPE,
    ) as process:
        while len(server.asked) < 10 and process.poll() is None:
            time.sleep(0.01)
        process.send_signal(getattr(signal, name))
        assert process.wait(3) == status
        assert b"Traceback" not in process.stderr.read()
    server.asked = []
    assert cli("history sync").status == 0
    assert sorted(server.asked) == list(range(6, TODAY))
    assert stored_history() == PAST
