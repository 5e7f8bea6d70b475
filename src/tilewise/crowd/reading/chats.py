"""Posts from plain text: the exports of WhatsApp and Discord, and whatever is pasted."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tilewise.core.share import Post
from tilewise.core.sharetext import cut_at_headers
from tilewise.core.squares import has_squares
from tilewise.crowd.reading.fields import display_name
from tilewise.crowd.reading.limits import MAX_POST, TOO_LONG

_MARKS = r"[\s\u200e\u200f]{0,4}"
_DATE = r"\d{1,4}[-/.][ ]?\u200f?(?:\d\d?|[^\W\d]{3})[-/.][ ]?\u200f?\d{1,4}\.?"
_HALF = r"[^\W\d][^\d\]:-]{0,9}?"  # AM, "p. m.", "nachm.", 下午
_TIME = rf"(?:{_HALF})?\d\d?[:.]\d\d(?:[:.]\d\d)?(?:\s?{_HALF})?"
_STAMP = rf"(?:{_DATE}[,،]?\s{_TIME}|{_TIME},\s{_DATE})"
_DISCORD_EXTRAS = re.compile(r"\n\{(?:Attachments|Embed|Reactions|Stickers)\}\n")
_PASTED_PIECE = MAX_POST // 8  # characters, each of up to four bytes


class Prefix(NamedTuple):
    """What begins a message in one program's export."""

    source: str
    pattern: re.Pattern[str]


_WHATSAPP = Prefix(
    "whatsapp",
    re.compile(rf"{_MARKS}(?:\[{_STAMP}\]|{_STAMP}\s[-–])\s(?:(?P<name>.{{1,100}}?):(?:\s|$))?"),
)
_DISCORD = Prefix(
    "discord",
    re.compile(rf"{_MARKS}\[{_STAMP}\] (?P<name>[^:]{{1,100}}?)(?: \(pinned\))?\s{{0,9}}$"),
)


def find_prefix(head: str) -> Prefix | None:
    """The prefix that names the most authors, if the first grid comes under one."""
    lines = head.split("\n")
    first_grid = next((n for n, line in enumerate(lines) if has_squares(line)), len(lines))

    def authors(prefix: Prefix, lines: list[str]) -> int:
        return sum(bool(start and start["name"]) for start in map(prefix.pattern.match, lines))

    best = max(_WHATSAPP, _DISCORD, key=lambda prefix: authors(prefix, lines))
    return best if authors(best, lines[: first_grid + 1]) else None


def chat_posts(lines: Iterable[str], prefix: Prefix, skipped: Counter[str]) -> Iterator[Post]:
    for sender, body in _messages(lines, prefix.pattern):
        text = "\n".join(body)
        if len(text) > MAX_POST:
            skipped[TOO_LONG] += 1
        elif name := display_name(sender and sender.lstrip("~")):  # "~" marks a stranger
            yield Post(_DISCORD_EXTRAS.split(text, 1)[0], f"{prefix.source}:{name}", None, name)
        elif sender:
            yield Post(text, f"{prefix.source}:{sender}")


def pasted_posts(lines: Iterable[str]) -> Iterator[Post]:
    """The text cut above each header, and wherever it runs long without one."""
    piece: list[str] = []
    size = 0
    for line in lines:
        if size > _PASTED_PIECE:
            yield Post("\n".join(piece))
            piece, size = [], 0
        if "/" in line:  # every header has a score
            line, *starts = cut_at_headers(line)
            for start in starts:
                yield Post("\n".join([*piece, line]))
                piece, size, line = [], 0, start
        piece.append(line)
        size += len(line) + 1
    yield Post("\n".join(piece))


def _messages(
    lines: Iterable[str], prefix: re.Pattern[str]
) -> Iterator[tuple[str | None, list[str]]]:
    """Each sender and body. A system message has no sender; a long body is cut past the limit."""
    sender, size = None, 0
    body: list[str] = []
    for line in lines:
        if start := prefix.match(line):
            yield sender, body
            sender, body, size = start["name"], [], 0
            line = line[start.end() :]
        if size <= MAX_POST + 1:
            body.append(line)
            size += len(line) + 1
    yield sender, body
