"""Posts from JSON objects: plain ones, and the messages of Telegram, Discord and Slack."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeAlias

from tilewise.core.share import Post
from tilewise.crowd.reading.fields import display_name, find_fields, identity
from tilewise.crowd.reading.limits import NO_TEXT

Record: TypeAlias = dict[str, Any]
Names: TypeAlias = Mapping[str, str]
"""People's names by their Slack ids."""

_TELEGRAM_KEYS = frozenset(("from", "from_id", "forwarded_from", "date_unixtime"))
_SLACK_SPEECH = (None, "bot_message", "file_share", "me_message", "thread_broadcast")


class RecordReader:
    """Reads the records of one file. Each record's own keys tell where it comes from."""

    def __init__(self, skipped: Counter[str], names: Names) -> None:
        self._skipped = skipped
        self._names = names
        self._telegram = _TelegramPeople()

    def posts(self, records: Iterable[Record]) -> Iterator[Post]:
        return filter(None, map(self._post, records))

    def _post(self, record: Record) -> Post | None:
        if "type" in record:
            if record["type"] == "service":
                return None
            if "ts" in record:
                return _slack_post(record, self._names)
            if record["type"] == "message" and _is_telegram(record):
                return self._telegram_post(record)
        if not (post := _plain_post(record)):
            self._skipped[NO_TEXT] += 1
        return post

    def _telegram_post(self, record: Record) -> Post:
        if "forwarded_from" in record:
            name = display_name(record["forwarded_from"])
            author = self._telegram.author(identity(record.get("forwarded_from_id")), name)
        else:
            name = display_name(record.get("from"))
            author = self._telegram.author(identity(record.get("from_id")), name)
        # A message's number is unique only in its chat.
        number = identity(record.get("id"))
        time = record.get("date_unixtime") or record.get("date")
        post_id = number and f"telegram:{number}:{time}:{record.get('from_id')}"
        return Post(_joined(record.get("text")), author, post_id, name)


class _TelegramPeople:
    """A forwarded message may give only the name of its origin, who may also write in the chat."""

    def __init__(self) -> None:
        self._by_name: dict[int, str] = {}  # by hash, to save memory
        self._forwarded: set[str] = set()  # names that no user has had yet
        self._aliases: dict[str, str] = {}

    def author(self, user: str | None, name: str | None) -> str | None:
        if not user:
            if name and hash(name) not in self._by_name:
                self._forwarded.add(name)
            return name and self._by_name.setdefault(hash(name), f"telegram:{name}")
        if name in self._forwarded:
            self._forwarded.remove(name)
            self._aliases.setdefault(user, f"telegram:{name}")
        author = self._aliases.get(user) or f"telegram:{user}"
        self._by_name.setdefault(hash(name), author)
        return author


def slack_names(users: Iterable[Record]) -> Names:
    named = ((identity(user.get("id")), _slack_name(user, user.get("profile"))) for user in users)
    return {user: name for user, name in named if user and name}


def _plain_post(record: Record) -> Post | None:
    fields = find_fields(tuple(record))
    text = record.get(fields.text or "")
    if not isinstance(text, str):
        return None
    author, name = record.get(fields.author or ""), record.get(fields.name or "")
    if isinstance(author, dict):
        name = _first(author, "nickname", "displayName", "display_name", "name", "username")
        author = _first(author, "id", "did", "username", "screen_name", "handle", "name")
    elif "format" in record:  # a recording's authors are opaque
        name = None
    post_id = identity(record.get(fields.id or ""))
    return Post(text, identity(author), post_id, display_name(name))


def _slack_post(record: Record, names: Names) -> Post | None:
    text = record.get("text")
    if record.get("subtype") not in _SLACK_SPEECH or not isinstance(text, str):
        return None
    text = text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
    user = identity(_first(record, "user", "username", "bot_id"))
    name = names.get(user or "") or _slack_name(record, record.get("user_profile"))
    return Post(text, user and f"slack:{user}", f"slack:{user}:{record['ts']}", name)


def _slack_name(record: Record, profile: object) -> str | None:
    known = record | profile if isinstance(profile, dict) else record
    return display_name(_first(known, "display_name", "real_name", "name", "username"))


def _is_telegram(record: Record) -> bool:
    return not _TELEGRAM_KEYS.isdisjoint(record) or isinstance(record.get("text"), list)


def _joined(text: object) -> str:
    """Telegram cuts a text into parts wherever it has a link, a hashtag or a style."""
    parts = text if isinstance(text, list) else [text]
    strings = (part.get("text") if isinstance(part, dict) else part for part in parts)
    return "".join(string for string in strings if isinstance(string, str))


def _first(record: Record, *keys: str) -> object:
    return next(filter(None, map(record.get, keys)), None)
