"""A Mastodon server's timeline of the hashtag #wordle.

The timeline is ordered by id. A post that the server fetches late from another server gets a
backdated id, and so appears among posts that were already read. Each poll therefore reads the new
posts and then rereads one older page, which moves down the timeline from poll to poll.
"""

import re
from typing import Any, NamedTuple

from tilewise.core.share import Post
from tilewise.core.text import quoted
from tilewise.feeds.documents import text_at, unescaped, unix_time, value_at
from tilewise.feeds.feed import Deliver, FeedError
from tilewise.feeds.options import FeedOptions, Notify
from tilewise.feeds.polling import BROKEN_REPLY, PolledFeed
from tilewise.network import TransientError, raise_if_transient

TAGS_PATH = "/api/v1/timelines/tag"
INSTANCE_PATH = "/api/v2/instance"
PAGE_SIZE = 40
REREAD_PAGES = 100
"""Rereading goes back to `--since`, or this many pages if that is fewer, and then starts again."""


class _Page(NamedTuple):
    """The ids at the two ends of a page. They are empty if the page is."""

    newest: str = ""
    oldest: str = ""
    has_recent: bool = False
    """Whether any post is from `--since` or later. Ids follow the posts' times only roughly, so
    it takes a whole page of old posts to show that the rest of the timeline is old."""


class Mastodon(PolledFeed):
    name = "Mastodon"
    default_url = "https://mastodon.social"
    default_interval = 10.0
    rate_limit_prefix = "x-ratelimit-"

    def __init__(self, options: FeedOptions, notify: Notify) -> None:
        super().__init__(options.mastodon_url, options, notify)
        root, _, tag = self.url.path.rstrip("/").partition(TAGS_PATH)
        self._timeline_url = self.url.copy_with(path=root + TAGS_PATH + (tag or "/wordle"))
        self._instance_url = self.url.copy_with(path=root + INSTANCE_PATH, query=None)
        self._host = self.url.raw_host.decode()
        self._newest = ""
        self._last_reread, self._pages_reread = _Page(), 0
        self._is_known_open = False

    async def _poll(self, deliver: Deliver) -> bool:
        first = page = await self._read_page(deliver)
        if not (first.newest or self._newest or self._is_known_open):
            await self._check_open()
        while self._has_unread_below(page):
            page = await self._read_page(deliver, below=page.oldest)
        if self._newest:
            await self._reread(deliver, page)
        self._newest = first.newest or self._newest
        return True

    def _has_unread_below(self, page: _Page) -> bool:
        """The first poll pages back to `--since`, and a later one to the last poll's newest id."""
        return _rank(page.oldest) > _rank(self._newest) if self._newest else page.has_recent

    async def _reread(self, deliver: Deliver, just_read: _Page) -> None:
        """Reread the next older page: only one a poll, since paged requests are rate limited."""
        if not self._last_reread.has_recent or self._pages_reread >= REREAD_PAGES:
            self._last_reread, self._pages_reread = just_read, 0
        if self._last_reread.has_recent:
            self._last_reread = await self._read_page(deliver, below=self._last_reread.oldest)
            self._pages_reread += 1

    async def _read_page(self, deliver: Deliver, below: str = "") -> _Page:
        """Deliver the unread posts of the page below an id, or of the timeline's first page."""
        statuses: list[Any] = await self._retrying()(self._request_page, below)
        for status in statuses:
            is_old = self._is_old(_time_of(_original(status)))
            if not is_old and self._admit(post := self._post(status)):
                await deliver(post)
        if not statuses:
            return _Page()
        has_recent = not all(self._is_old(_time_of(status)) for status in statuses)
        return _Page(statuses[-1]["id"], statuses[0]["id"], has_recent)

    async def _request_page(self, below: str) -> list[Any]:
        """The statuses of one page, oldest first."""
        cursor = {"max_id": below} if below else {}
        reply = await self._get(self._timeline_url, {"limit": PAGE_SIZE, **cursor})
        raise_if_transient(reply.status, reply.pause)
        detail = text_at(reply.document, "error")
        if reply.status in (401, 422):
            raise self._closed(f"HTTP {reply.status}")
        is_unused_tag = reply.status == 404 and detail == "Record not found"
        if reply.status != 200 and not is_unused_tag:
            raise self._refusal(reply.status, detail and quoted(detail, 80))
        page = [] if is_unused_tag else reply.document
        if not isinstance(page, list):
            raise TransientError(BROKEN_REPLY if page is None else "the reply is not a timeline")
        self._connected()
        statuses = [status for status in page if text_at(status, "id").isalnum()]
        if below:  # or a server that ignores `max_id` would be paged forever
            statuses = [status for status in statuses if _rank(status["id"]) < _rank(below)]
        return sorted(statuses, key=lambda status: _rank(status["id"]))

    async def _check_open(self) -> None:
        """Ask if visitors may read the timeline. Since Mastodon 4.5 a closed one looks empty."""
        try:
            reply = await self._get(self._instance_url, {})
            raise_if_transient(reply.status, reply.pause)
        except TransientError:
            return  # the next poll asks again
        access = value_at(reply.document, "configuration", "timelines_access", "hashtag_feeds")
        kinds = ("local", "remote")
        closed = [kind for kind in kinds if value_at(access, kind) not in (None, "public")]
        if len(closed) == len(kinds):
            raise self._closed("its settings say so")
        if closed:
            self.notify(f"{self.server} hides {closed[0]} posts from visitors.")
        self._is_known_open = True

    def _closed(self, evidence: str) -> FeedError:
        return self.error(
            f"the hashtag timeline of {self.server} is closed to visitors ({evidence}). "
            "Try another server."
        )

    def _reset_time(self, header: str) -> float | None:
        return unix_time(header)

    def _post(self, status: Any) -> Post:
        status = _original(status)
        # The header of a share may be in the content warning.
        parts = text_at(status, "spoiler_text"), html_text(text_at(status, "content"))
        account = text_at(status, "account", "acct").lower()
        if account and "@" not in account:
            account += "@" + self._host
        return Post(
            "\n\n".join(filter(None, parts)),
            author=f"mastodon:{account}" if account else None,
            id=text_at(status, "uri") or f"mastodon:{self._host}/{status['id']}",
        )


def html_text(content: str) -> str:
    r"""A post's HTML as text.

    Only `br` and `p` separate words, since a hashtag's sign and its word are two elements.

    >>> html_text('<p><a class="hashtag">#<span>Wordle</span></a> 1&#39;724</p><p>a<br />b</p>')
    "#Wordle 1'724\n\na\nb"
    """
    lines = re.sub(r"(?i)<br\b[^<>]*>", "\n", re.sub(r"(?i)</p\s*>", "\n\n", content))
    return unescaped(re.sub(r"<[^<>]*>", "", lines)).strip()


def _original(status: Any) -> Any:
    """The status, or the one that it boosts. So a game counts once, and for its own player."""
    return status["reblog"] if text_at(status, "reblog", "id") else status


def _time_of(status: Any) -> float | None:
    return unix_time(status.get("created_at"))


def _rank(status_id: str) -> tuple[int, str]:
    """The sort key of an id. Ids are opaque text, ordered by length first."""
    return len(status_id), status_id
