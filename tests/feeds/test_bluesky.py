import json
import time

import pytest
from feed_servers import EPOCH, NEW_PATH, event, iso, numbers

from tilewise.core.errors import TilewiseError

DIALECTS = ["v1", "v2", "new"]


def speak(bluesky, dialect):
    bluesky.dialect = dialect
    return {"bluesky_url": bluesky.url + (NEW_PATH if dialect == "new" else "")}


@pytest.mark.parametrize("dialect", DIALECTS)
def test_bluesky_resumes_with_nothing_lost_or_repeated(bluesky, watch, dialect):
    bluesky.posts = numbers(1, 40)
    bluesky.faults = [7, 0, (503, "", {}), 1, (429, "", {"Retry-After": "0"}), 12]
    assert watch("bluesky", 36, since=iso(EPOCH + 5), **speak(bluesky, dialect)) == numbers(5, 40)
    assert len(watch.given) == 36
    assert bluesky.asked[0]["cursor"] == str((EPOCH + 5) * 10**6)
    assert bluesky.asked[-1]["cursor"] == str((EPOCH + 22) * 10**6 if dialect == "v1" else 22)
    assert watch.said("the connection dropped") and watch.said("rate limited")


@pytest.mark.parametrize("dialect", DIALECTS)
def test_bluesky_passes_over_junk_and_other_events(bluesky, watch, dialect):
    junk = ["", "{", "[]", "null", "[" * 10**5, b"\xff\x00", '{"commit": 1}', '{"payload": []}']
    junk += ['{"kind": "account", "time_us": 1e99}', '{"$type": "message", "payload": {"name": 1}}']
    changes = [{"operation": "delete", "record": None}, {"operation": "update"}, {"rkey": None}]
    changes += [{"collection": "app.bsky.feed.like"}, {"record": {"text": 5}}]
    changes += [{"record": {"text": "Good morning"}}]
    bluesky.posts = [9]
    bluesky.faults = [junk + [event(1, dialect, **change) for change in changes]]
    assert watch("bluesky", 1, **speak(bluesky, dialect)) == [9]
    assert len(watch.given) == len(bluesky.asked) == 1


def test_bluesky_outlives_an_error_frame_and_an_expired_cursor(bluesky, watch):
    bluesky.posts = numbers(10, 12)
    error = json.dumps({"$type": "error", "error": "ConsumerTooSlow"})
    bluesky.faults = [[event(10, "new"), error], (400, '{"error": "CursorTooOld"}', {})]
    assert watch("bluesky", 3, **speak(bluesky, "new")) == numbers(10, 12)
    assert [int(query["cursor"]) for query in bluesky.asked[1:]] == [10, (EPOCH + 5) * 10**6]
    assert watch.said("ConsumerTooSlow")


def test_bluesky_never_sends_a_time_that_reads_as_a_sequence_number(bluesky, watch):
    bluesky.posts = [1]
    url = bluesky.url.replace("ws:", "http:") + "/subscribe?compress=true&wantedDids=did:plc:a"
    assert watch("bluesky", 1, since="1980-01-01", bluesky_url=url) == [1]
    assert int(bluesky.asked[0]["cursor"]) >= 10**15
    assert "wantedDids" in bluesky.asked[0] and "compress" not in bluesky.asked[0]
    assert watch.said("36 hours")


def test_bluesky_names_the_limit_of_a_frame(bluesky, watch, monkeypatch):
    monkeypatch.setattr("tilewise.feeds.bluesky.MAX_FRAME_BYTES", 2**20)
    bluesky.faults = [["x" * (2**20 + 1)]]
    with pytest.raises(TilewiseError, match="limit of 1 MiB"):
        watch("bluesky")


def test_bluesky_names_a_refusal(bluesky, watch):
    with pytest.raises(TilewiseError, match=r"HTTP 404.*page not found"):
        watch("bluesky", bluesky_url=bluesky.url + "/elsewhere")


@pytest.mark.parametrize("dialect", DIALECTS)
@pytest.mark.parametrize("faults", [[], [3], [12, 3]])
def test_bluesky_leaves_out_what_is_replayed_from_before_the_start(bluesky, watch, dialect, faults):
    bluesky.posts, bluesky.segment, bluesky.faults = numbers(1, 20), 1, list(faults)
    options = {"since": iso(EPOCH + 10), **speak(bluesky, dialect)}
    assert watch("bluesky", lambda: 20 in watch.puzzles, **options) == numbers(10, 20)
    assert len(watch.given) == 11


def test_bluesky_since_now_counts_no_old_post(bluesky, watch):
    soon = int(time.time()) - EPOCH + 1000
    bluesky.posts, bluesky.segment = [1, 2, soon], 1
    assert watch("bluesky", 1, since="now") == [soon]


def test_bluesky_backs_off_until_the_stream_gets_further(bluesky, watch, monkeypatch):
    monkeypatch.setattr("tilewise.core.retrying.FIRST_DELAY", 0.1)
    monkeypatch.setattr("tilewise.core.retrying.MAX_DELAY", 30)
    bluesky.posts, bluesky.segment, bluesky.faults = numbers(1, 9), 1, [5, 3, 5, 7]
    assert watch("bluesky", 9) == numbers(1, 9)
    delays = [float(notice.split()[-2]) for notice in watch.notices]
    assert delays in ([0.1, 0.2, 0.3, 0.1], [0.1, 0.2, 0.4, 0.1])
