"""Reading a server's JSON. A value that is missing or of the wrong type reads as empty."""

import codecs
import datetime
import html
import json
import re
from typing import Any

from tilewise.core.share import Post
from tilewise.shares.text import may_hold_share

BLUESKY_POSTS = "app.bsky.feed.post"

_HUGE_REFERENCE = re.compile(r"&#\d{100,};?")  # `html.unescape` fails on very long numbers


def parse_json(data: bytes) -> Any:
    """The document, or None if it isn't JSON in UTF-8."""
    try:
        return json.loads(data.removeprefix(codecs.BOM_UTF8).decode(errors="replace"))
    except (ValueError, RecursionError):
        return None


def value_at(document: Any, *keys: str) -> Any:
    """The value that the keys lead to through nested objects, or None.

    >>> value_at({"a": {"b": 1}}, "a", "b"), value_at({"a": []}, "a", "b")
    (1, None)
    """
    for key in keys:
        document = document.get(key) if isinstance(document, dict) else None
    return document


def text_at(document: Any, *keys: str) -> str:
    value = value_at(document, *keys)
    return value if isinstance(value, str) else ""


def list_at(document: Any, *keys: str) -> list[Any]:
    value = value_at(document, *keys)
    return value if isinstance(value, list) else []


def unix_time(value: object) -> float | None:
    """The Unix seconds of an ISO 8601 time, or None for any other value. No zone means UTC.

    >>> unix_time("2026-03-09T12:00:00.000Z"), unix_time("soon"), unix_time(None)
    (1773057600.0, None, None)
    """
    try:
        moment = datetime.datetime.fromisoformat(str(value))
    except ValueError:
        return None
    return (moment if moment.tzinfo else moment.replace(tzinfo=datetime.UTC)).timestamp()


def unescaped(text: str) -> str:
    """The text with HTML's character references resolved."""
    return html.unescape(_HUGE_REFERENCE.sub("\ufffd", text))


def bluesky_post(did: object, commit: Any) -> Post | None:
    """The new post in one of Jetstream's commits, if it may hold a share."""
    text = text_at(commit, "record", "text")
    if not may_hold_share(text):  # true of nearly every event, so it is checked first
        return None
    key = commit.get("rkey")
    is_new_post = commit.get("operation") == "create" and commit.get("collection") == BLUESKY_POSTS
    if not (is_new_post and isinstance(did, str) and isinstance(key, str)):
        return None
    return Post(text, author=did, id=f"at://{did}/{BLUESKY_POSTS}/{key}")
