"""X's recent search, which needs a token and charges for each post returned."""

import os
import re
import time
from typing import Any, NamedTuple

from tilewise.core.errors import TilewiseError
from tilewise.core.share import Post
from tilewise.core.text import counted, quoted
from tilewise.feeds.documents import list_at, text_at, unescaped, unix_time, value_at
from tilewise.feeds.feed import Deliver
from tilewise.feeds.options import DAY, MIN_PAGE, FeedOptions, Notify
from tilewise.feeds.polling import BROKEN_REPLY, PolledFeed, Reply
from tilewise.network import TransientError, endpoint_of, is_loopback, raise_if_transient

PATH = "/2/tweets/search/recent"
QUERY = "Wordle (🟩 OR 🟧) -is:retweet"
TOKEN_VARIABLES = ("TILEWISE_X_TOKEN", "X_BEARER_TOKEN", "TWITTER_BEARER_TOKEN")
MAX_AGE = 7 * DAY - 1800
"""The oldest start of a search, in seconds: a week, less a margin for waiting on a rate limit."""
MIN_AGE = 40
"""The newest start, in seconds. X ends each search 30 seconds ago, and it must start earlier."""
MAX_LINKS = 100
"""How many of a post's links are expanded. Each costs a pass over the text."""
SHORT_LINK = "://t.co/"


class _Fields(NamedTuple):
    """One way to ask for more of a post than its id and its text."""

    query: dict[str, str]
    notice: str = ""
    """What the user is told is missing when only these fields are available."""


# X's guides and its API description disagree on these names, so they are tried in turn.
# `expansions` would give the authors too, but each user returned costs twice as much as a post.
_FIELDS = (
    _Fields({"tweet.fields": "author_id,created_at,entities"}),
    _Fields({"post.fields": "author_id,created_at,entities"}),
    _Fields({"post.fields": "created_at,entities"}, "authors are unknown"),
    _Fields({}, "authors and times are unknown, and posts with a link are left out"),
)


class X(PolledFeed):
    name = "X"
    default_url = "https://api.x.com"
    default_interval = 30.0
    rate_limit_prefix = "x-rate-limit-"

    def __init__(self, options: FeedOptions, notify: Notify) -> None:
        super().__init__(options.x_url, options, notify)
        if not (self.url.scheme == "https" or is_loopback(self.url)):
            raise self.error("the token can't be sent unencrypted. Use an https URL.")
        self._variable, self._token = _find_token()
        self._headers["Authorization"] = f"Bearer {self._token}"
        url = endpoint_of(self.url.copy_with(path=self.url.path.removesuffix("/2")), PATH)
        self._search_url = url.copy_set_param("query", url.params.get("query", QUERY))
        self._options, self._posts_left = options, options.max_posts
        self._fields, *self._fallbacks = _FIELDS
        self._start: dict[str, str] = {}
        self._newest = self._next_token = ""
        if options.since < time.time() - 7 * DAY:
            self.notify("only the last 7 days can be searched.")

    async def _poll(self, deliver: Deliver) -> bool:
        while True:
            entries: list[Any] = await self._retrying()(self._next_page)
            for post in map(_post, filter(self._is_wanted, entries)):
                if post and self._admit(post):
                    await deliver(post)
            if self._posts_left < MIN_PAGE:
                cap = counted(self._options.max_posts, "post")
                self.notify(f"stopped at the cap of {cap}, since X charges for each.")
                return False
            if not self._next_token:
                return True

    def _is_wanted(self, entry: Any) -> bool:
        # Without `entities`, nothing shows whether a short link leads to a clone of the game.
        may_be_clone = not self._fields.query and SHORT_LINK in text_at(entry, "text")
        return not may_be_clone and not self._is_old(unix_time(text_at(entry, "created_at")))

    async def _next_page(self) -> list[Any]:
        """Request a page, count it against the cap, move the cursor, and return its entries."""
        size = min(self._options.page_size, self._posts_left)
        if size < MIN_PAGE:  # broken replies have used up the cap
            return []
        page = await self._search(size)
        if page is None:
            self._posts_left -= size  # its posts may have been charged for
            raise TransientError(BROKEN_REPLY)
        entries = list_at(page, "data")
        if not entries and not isinstance(value_at(page, "meta"), dict):
            raise TransientError(f"the reply has no results: {self._detail(page) or 'no cause'}")
        self._connected()
        self._posts_left -= len(entries)
        self._move_cursor(page)
        return entries

    async def _search(self, size: int) -> Any:
        """The document of the next page, or None if the reply is broken."""
        while True:
            query = {**self._fields.query, **self._cursor(), "max_results": size}
            reply = await self._get(self._search_url, query)
            if reply.status == 200:
                return reply.document
            if not (reply.status == 400 and self._amend_request(str(reply.document))):
                raise self._failure(reply)

    def _amend_request(self, complaint: str) -> bool:
        """Replace the parameter that X refused, and say whether there was a replacement."""
        if any(name in complaint for name in self._fields.query):
            self._fields = self._fallbacks.pop(0)
            if self._fields.notice:
                self.notify(f"some fields of posts were refused, so {self._fields.notice}.")
            return True
        if "since_id" in self._start and "since_id" in complaint:  # the id is over a week old
            self._newest = self._next_token = ""
            return True
        return False

    def _cursor(self) -> dict[str, str]:
        """The parameters that say where to read. All pages of one search have the same start."""
        if self._next_token:
            return self._start | {"next_token": self._next_token}
        now = time.time()
        start = time.gmtime(min(max(self._since, now - MAX_AGE), now - MIN_AGE))
        by_time = {"start_time": time.strftime("%Y-%m-%dT%H:%M:%SZ", start)}
        self._start = {"since_id": self._newest} if self._newest else by_time
        return self._start

    def _move_cursor(self, page: Any) -> None:
        ids = [text_at(entry, "id") for entry in list_at(page, "data")]
        ids += [text_at(page, "meta", "newest_id"), self._newest]
        self._newest = max(filter(re.compile("[0-9]{1,19}").fullmatch, ids), key=int, default="")
        token = text_at(page, "meta", "next_token")
        self._next_token = "" if token == self._next_token else token  # a repeat would never end

    def _failure(self, reply: Reply) -> Exception:
        if reply.status == 402:
            return self.error("the account has no credit left (HTTP 402). Add some at X.")
        if text_at(reply.document, "type").endswith("usage-capped"):
            return self.error("the account has reached its usage cap, which no short wait lifts.")
        if reply.status == 401:
            return self.error(f"the token in {self._variable} was refused (HTTP 401).")
        raise_if_transient(reply.status, reply.pause)
        return self._refusal(reply.status, self._detail(reply.document))

    def _detail(self, document: Any) -> str:
        """What the server says went wrong. The token is hidden, in case the server repeats it."""
        sources = [*list_at(document, "errors")[:1], document]
        texts = (
            text_at(source, key) for source in sources for key in ("detail", "message", "title")
        )
        text = next(filter(None, texts), "").replace(self._token, "[token]")
        return text and quoted(text, 120)

    def _reset_time(self, header: str) -> float | None:
        return float(header) if header.isdecimal() else None


def _find_token() -> tuple[str, str]:
    """The name of the environment variable that has the token, and the token."""
    for variable in TOKEN_VARIABLES:
        if token := os.environ.get(variable, "").strip().removeprefix("Bearer "):
            if not re.fullmatch("[!-~]+", token):
                raise TilewiseError(f"{variable} has spaces or characters that no token has.")
            return variable, token
    raise TilewiseError(
        f"X needs a bearer token in the environment variable {TOKEN_VARIABLES[0]}. "
        "Bluesky needs none.",
        tip="Try --live bluesky.",
    )


def _post(entry: Any) -> Post | None:
    text, key, author = (text_at(entry, name) for name in ("text", "id", "author_id"))
    if not key or text.startswith("RT @"):
        return None
    # X shortens every link, and only the full address shows that a share is from a clone.
    for link in list_at(entry, "entities", "urls")[:MAX_LINKS]:
        if (short := text_at(link, "url")) and (full := text_at(link, "expanded_url")):
            text = text.replace(short, full, 1)
    return Post(unescaped(text), author=f"x:{author}" if author else None, id=f"x:{key}")
