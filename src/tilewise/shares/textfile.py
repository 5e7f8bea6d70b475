"""Cutting plain text into posts: a chat's export at each message, pasted text at each header."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise

from tilewise.core.share import Post
from tilewise.core.text import display_name
from tilewise.shares.chats import NO_SENDER, TEXT_CHATS, TextChat
from tilewise.shares.fields import name_key
from tilewise.shares.layout import (
    ARCHIVE_LINE,
    HEADER,
    HeaderWithGrid,
    LooseGrid,
    find_headers,
    read_grids,
)
from tilewise.shares.limits import MAX_POST
from tilewise.shares.pasted import PasteFinder
from tilewise.shares.reasons import OUTSIDE_TEXT, QUOTED, TOO_LONG
from tilewise.shares.squares import ROW, RUN, SQUARE, SQUARES, has_row, has_squares, normalise

_LONGEST_PART = 4096
"""Pasted text is cut after this many characters, so that a few parts joined fit in `MAX_POST`."""
# A header with one grid below it, and no other squares
_USUAL_PART = re.compile(
    rf"[^{SQUARES}]{{0,99}}?Wordle [\d,]{{1,5}} [1-6X]/6\*?\n++(?:{ROW.pattern}\n?)++[^{SQUARES}]*+"
)


def find_chat(sample: list[str]) -> tuple[int, TextChat] | None:
    """The line of the first message and the program that wrote it, if the lines are a chat's."""
    votes = Counter(filter(None, map(_chat_with_sender, sample)))
    if not votes:
        return None
    chat = max(TEXT_CHATS, key=votes.__getitem__)
    first = next(number for number, line in enumerate(sample) if chat.start.match(line))
    follows_grids = any(map(has_squares, sample[:first]))
    if follows_grids and 2 * votes[chat] <= sum("Wordle" in line for line in sample):
        return None  # pasted shares, of which a few were copied with their sender
    return first, chat


def _chat_with_sender(line: str) -> TextChat | None:
    """The first chat in which this line would begin a message with a sender."""
    for chat in TEXT_CHATS:
        if (start := chat.start.match(line)) and start.groupdict().get("name", True):
            return chat
    return None


def chat_posts(lines: Iterable[str], chat: TextChat, skipped: Counter[str]) -> Iterator[Post]:
    """A post for each message. Its author is known only by name."""
    pastes = PasteFinder()
    for start, text in _messages(lines, chat):
        if len(text) > MAX_POST:
            skipped[TOO_LONG] += 1
            continue
        sender, date = start.get("name"), start.get("date") or start.get("late_date")
        if start and "name" not in start:
            sender, _, text = text.removeprefix("\n").partition("\n")
        if chat.extras and (extras := chat.extras.search(text)):
            text, extra = text[: extras.start()], text[extras.end() :]
            if has_row(extra) and not has_squares(text):
                skipped[OUTSIDE_TEXT] += 1
        if sender and chat.is_notice and chat.is_notice(sender, text):
            if HEADER.search(text):
                skipped[QUOTED] += 1
            sender, text = None, ""
        author, name = _author(chat.source, sender)
        text, pasted = pastes.split(text, author, date)
        yield Post(text, author, None, name, date)
        if pasted:
            yield from pasted_posts(pasted.split("\n"))


@lru_cache(maxsize=1024)
def _author(source: str, sender: str | None) -> tuple[str | None, str | None]:
    """The sender's key and name."""
    if not sender or sender == NO_SENDER:
        return None, None
    name = display_name(sender.lstrip("~"))  # "~" marks one who is no contact
    return f"{source}:{name_key(name) or sender}", name


def _messages(lines: Iterable[str], chat: TextChat) -> Iterator[tuple[dict[str, str], str]]:
    """The groups of each message's start, and its text. A long text is cut just past the limit."""
    size, match_start = 0, chat.start.match
    groups: dict[str, str] = {}
    body: list[str] = []
    for line in lines:
        if line and line[0] not in SQUARES and (start := match_start(line)):
            yield groups, "\n".join(body)
            groups, body, size = start.groupdict(), [], 0
            line = line[start.end() :]
        if size <= MAX_POST + 1:
            body.append(line)
            size += len(line) + 1
    yield groups, "\n".join(body)


def pasted_posts(lines: Iterable[str]) -> Iterator[Post]:
    r"""Text of any length as short posts without authors. A header stays with its grid.

    >>> lines = ["🟩🟩🟩🟩🟩", "Wordle 9 1/6", "Oh! Wordle 10 X/6"]
    >>> [post.text for post in pasted_posts(lines)]
    ['🟩🟩🟩🟩🟩\nWordle 9 1/6\n', 'Oh! Wordle 10 X/6\n']
    """
    held = ""  # a grid that may belong to the next header
    for part in _cut_above_headers(lines):
        *texts, held = _set_last_grid_apart(held + part)
        yield from map(Post, texts)
    if held:
        yield Post(held)


def _cut_above_headers(lines: Iterable[str]) -> Iterator[str]:
    """The text in parts that have one header at most, and have it at their top."""
    part: list[str] = []
    size = 0
    for line in lines:
        if size > _LONGEST_PART:
            yield "\n".join([*part, ""])
            part, size = [], 0
        if "/" in line:  # every header has one in its score
            line, *starts = _cut_line(normalise(line))
            for start in starts:
                label = [part.pop()] if part and ARCHIVE_LINE.match(part[-1]) else []
                yield "\n".join([*part, line])
                part, size, line = label, 0, start
        part.append(line)
        size += len(line) + 1
    yield "\n".join([*part, ""])


def _cut_line(line: str) -> list[str]:
    """The line cut before each header. The words since the last squares go with the header."""
    cuts, end = [], 0
    for header in HEADER.finditer(line):
        runs = [run.end() for run in RUN.finditer(line, end, header.start())]
        cuts.append(runs[-1] if runs else end)
        end = header.end()
    return _cut(line, cuts)


def _set_last_grid_apart(text: str) -> list[str]:
    """The text in pieces. The last is a final grid that lacks a header, or else is empty."""
    if "_square:" not in text and _USUAL_PART.fullmatch(text):
        return [text, ""]
    text = normalise(text)
    if not SQUARE.match(text.rstrip()[-1:]):
        return [text, ""]
    found = list(read_grids(text, find_headers(text)))
    if not (found and isinstance(found[-1], LooseGrid) and found[-1].lacks_only_a_header):
        return [text, ""]
    cuts = []
    for result in found:
        # A header that got neither of two grids is cut off from both, or it might take one.
        if isinstance(result, HeaderWithGrid) and result.rows is None:
            cuts += [result.header.start, result.header.end + len(result.rest)]
    pieces = _cut(text, [*cuts, found[-1].start]) if len(found) > 1 else [text]
    return pieces if len(pieces[-1]) <= 2 * _LONGEST_PART else [*pieces, ""]


def _cut(text: str, places: list[int]) -> list[str]:
    return [text[start:stop] for start, stop in pairwise([0, *places, len(text)])]
