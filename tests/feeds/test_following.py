import json
import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from feed_servers import EPOCH, iso, numbers, share

from tilewise.core.errors import TilewiseError
from tilewise.core.share import Post
from tilewise.feeds import feed, following
from tilewise.feeds.options import FeedOptions, Service
from tilewise.shares.share_filter import ShareFilter


@pytest.mark.parametrize("name", list(Service))
def test_a_server_that_is_never_reached(watch, name):
    with pytest.raises(TilewiseError, match=r"can't read from 127\.0\.0\.1.*no connection"):
        watch(name)
    assert len(watch.notices) == feed.FIRST_ATTEMPTS - 1


def test_a_silent_server_is_an_error_when_the_duration_ends(mastodon, watch):
    mastodon.faults = ["hang"]
    with pytest.raises(TilewiseError, match="no reply yet"):
        watch("mastodon", duration="0.2")


def test_a_server_that_has_answered_is_not_given_up(bluesky, watch):
    bluesky.posts, bluesky.faults = [1, 2], [1] + [(503, "", {})] * 2 * feed.FIRST_ATTEMPTS
    assert watch("bluesky", 2) == [1, 2]


def test_several_feeds_outlive_one(bluesky, mastodon, x, watch):
    bluesky.posts, mastodon.posts, x.faults = [1, 2], [3], [(402, "")]
    watch("bluesky,Mastodon, x", lambda: len(watch.puzzles) == 3 and watch.notices)
    assert sorted(watch.puzzles) == [1, 2, 3]
    assert watch.said("no credit")


def test_when_all_fail_each_cause_is_named(mastodon, x, watch):
    mastodon.faults, x.faults = [(401, "")], [(402, "")]
    with pytest.raises(TilewiseError, match=r"closed to visitors.*\nX: .*no credit"):
        watch("mastodon,x")


def test_the_duration_ends_a_quiet_feed(bluesky, watch):
    assert watch("bluesky", duration="1") == []


def test_an_interrupt_closes_everything(bluesky, mastodon, watch):
    bluesky.posts, mastodon.faults = [1], ["hang"]

    def interrupt():
        if watch.puzzles and mastodon.asked:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        watch("bluesky,mastodon", interrupt)
    assert bluesky.left.wait(10)
    assert "tilewise-feeds" not in [thread.name for thread in threading.enumerate()]


def in_another_thread(function, *args):
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(function, *args).result()


def test_different_threads_may_enter_iterate_and_leave(bluesky, watch):
    bluesky.posts = [1]
    block = following.follow(FeedOptions(since=EPOCH, duration=20), watch, print)
    batches = in_another_thread(block.__enter__)
    while not in_another_thread(next, batches):
        pass
    assert in_another_thread(next, batches) == []
    in_another_thread(block.__exit__, None, None, None)
    assert bluesky.left.wait(10)
    uri = "at://did:plc:player1/app.bsky.feed.post/3k1"
    assert watch.given == [Post(share(1), "did:plc:player1", uri)]


@pytest.mark.parametrize("url", ["ftp://127.0.0.1", None])
def test_a_bad_url_or_no_token_raises_on_entry(monkeypatch, url):
    monkeypatch.delenv("TILEWISE_X_TOKEN")
    block = following.follow(FeedOptions((Service.X,), x_url=url), ShareFilter(), print)
    with pytest.raises(TilewiseError, match="not a URL" if url else "needs a bearer token"):
        block.__enter__()


def test_leaving_closes_a_request_that_has_no_reply():
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"127.0.0.1:{silent.getsockname()[1]}"
        options = FeedOptions((Service.MASTODON,), mastodon_url=url)
        with following.follow(options, ShareFilter(), print):
            connection, _ = silent.accept()
            assert connection.recv(4096).startswith(b"GET /api/v1/timelines/tag/wordle?")
        with connection:
            connection.settimeout(feed.TIMEOUT / 2)
            assert connection.recv(4096) == b""


def test_a_bug_in_one_feed_reaches_the_caller(bluesky, mastodon, watch, monkeypatch):
    monkeypatch.setattr("tilewise.feeds.mastodon.html_text", lambda content: 1 / 0)
    mastodon.posts = [1]
    with pytest.raises(ZeroDivisionError):
        watch("bluesky,mastodon")


def test_a_full_backlog_loses_nothing(bluesky, watch, monkeypatch):
    monkeypatch.setattr(following, "BACKLOG", 0)
    bluesky.posts = numbers(1, 20)
    assert watch("bluesky", 20) == numbers(1, 20)


def test_the_command_follows_records_and_replays(cli, bluesky, mastodon, tmp_path):
    bluesky.posts, mastodon.posts, record = [7, 8], [8, 9], tmp_path / "feed.jsonl"
    line = f"crowd --words classic --json --since {iso(EPOCH)} --record {record} --duration 2"
    run = cli(line, "--live", "--live", "mastodon")
    *_, last = updates = [json.loads(text) for text in run.out.splitlines()]
    assert (run.status, len(updates) > 1) == (0, True)
    assert {each["puzzle"]: each["grids"] for each in last["puzzles"]} == {7: 1, 8: 2, 9: 1}
    assert (
        cli("crowd --words classic --json --no-habits", record).json["puzzles"] == last["puzzles"]
    )


def test_the_command_stops_at_a_confidence(cli, bluesky):
    bluesky.posts = [7]
    run = cli(f"crowd --words classic --since {iso(EPOCH)} --confidence 0.0001 --live")
    assert (run.status, run.out.splitlines()[0]) == (0, "Puzzle 7, 2021-06-26: 1 grid")
