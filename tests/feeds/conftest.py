import socket
from contextlib import closing

import feed_servers as servers
import pytest
from feed_servers import EPOCH, TOKEN, iso

from tilewise.cli.feeds import Feeds
from tilewise.feeds import following
from tilewise.feeds.x import TOKEN_VARIABLES
from tilewise.shares.share_filter import ShareFilter


@pytest.fixture(autouse=True)
def absent(monkeypatch):
    """A port that nothing listens on. It replaces every default, so no test can use a real one."""
    with socket.socket() as holder:
        holder.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{holder.getsockname()[1]}"
        for service, kind in following._FEEDS.items():
            monkeypatch.setattr(kind, "default_url", url)
            monkeypatch.setenv(f"TILEWISE_{service.name}_URL", url)
        for variable in TOKEN_VARIABLES:
            monkeypatch.delenv(variable, raising=False)
        monkeypatch.setenv("TILEWISE_X_TOKEN", TOKEN)
        monkeypatch.setattr("tilewise.core.retrying.FIRST_DELAY", 0.001)
        monkeypatch.setattr("tilewise.core.retrying.MAX_DELAY", 0.004)
        monkeypatch.setattr(following, "TICK", 0.01)
        yield url


def serving(server, name, monkeypatch):
    monkeypatch.setenv(f"TILEWISE_{name}_URL", server.url)
    with closing(server):
        yield server


@pytest.fixture
def bluesky(absent, monkeypatch):
    yield from serving(servers.Jetstream(), "BLUESKY", monkeypatch)


@pytest.fixture
def mastodon(absent, monkeypatch):
    yield from serving(servers.Mastodon(), "MASTODON", monkeypatch)


@pytest.fixture
def x(absent, monkeypatch):
    yield from serving(servers.X(), "X", monkeypatch)


class Watch(ShareFilter):
    """Follows feeds, and keeps what the share_filter was given and what it let through."""

    def __init__(self):
        super().__init__()
        self.given, self.puzzles, self.notices = [], [], []

    def sift(self, post):
        self.given.append(post)
        return super().sift(post)

    def __call__(self, live, until=lambda: False, **options):
        """`until` is a count of shares or a condition."""
        usual = {"since": iso(EPOCH), "duration": "20", "poll_interval": 0.005}
        with Feeds([live], **usual | options).follow(self, self.notices.append) as batches:
            for shares in batches:
                self.puzzles += [found.puzzle for found in shares]
                if until() if callable(until) else len(self.puzzles) >= until:
                    break
        return sorted(self.puzzles)

    def said(self, text):
        return any(text in notice for notice in self.notices)


@pytest.fixture
def watch():
    return Watch()
