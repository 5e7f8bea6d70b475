"""The objects in JSON Lines, and in a JSON document's lists of messages, one at a time."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator

from tilewise.crowd.reading.fields import find_fields
from tilewise.crowd.reading.limits import MAX_RECORD, UNREADABLE
from tilewise.crowd.reading.records import Record

_decode = json.JSONDecoder(strict=False).raw_decode

_LIST = re.compile(r'"(?:messages|data|posts|tweets)"\s{0,99}:\s{0,99}\[')
_BARE_LIST = re.compile(r"\s*+\[(?=\s*+[{\]])")
_OBJECT = re.compile(r'\s*+\{\s*+"')
_INDENTED_OBJECT = re.compile(r'\s*+(?=\{\n\s*+")')
_SPACE = re.compile(r"[\s,]*+")
_OVERLAP = 300  # longer than anything that is searched for
_MAX_FAILURES = 1000  # each costs a pass over the window


def is_lines(head: str) -> bool:
    return bool(_OBJECT.match(head)) or _has_post_line(head)


def is_document(head: str) -> bool:
    if _BARE_LIST.match(head) or _INDENTED_OBJECT.match(head):
        return True
    listed = _OBJECT.match(head) and _LIST.search(head)
    # A line of JSON Lines may have such a list too.
    return bool(listed and not _has_post_line(head[: head.find("\n", listed.end()) + 1]))


def line_records(lines: Iterable[str], skipped: Counter[str]) -> Iterator[Record]:
    for line in lines:
        if line := line.strip(" \t\x1a"):
            if (record := _record(line)) is None:
                skipped[UNREADABLE] += 1
            else:
                yield record


def document_records(head: str, texts: Iterator[str], skipped: Counter[str]) -> Iterator[Record]:
    """The objects of the outermost list or sequence, or else of each list of messages."""
    window = _Window(texts, skipped)
    bare = _BARE_LIST.match(head)
    if bare or (_INDENTED_OBJECT.match(head) and _starts_with_post(head)):
        window.place = bare.end() if bare else 0
        yield from window.records(is_list=bool(bare))
        return
    lists = 0
    while window.skip_past(_LIST):
        lists += 1
        yield from window.records(is_list=True)
    if not lists:
        skipped[UNREADABLE] += 1


class _Window:
    """A place in a stream of text, with enough read ahead to hold any one record."""

    def __init__(self, texts: Iterator[str], skipped: Counter[str]) -> None:
        self._texts, self._skipped = texts, skipped
        self._failures = 0
        self._text = ""
        self.place = 0

    def records(self, is_list: bool) -> Iterator[Record]:
        while True:
            self._fill()
            space = _SPACE.match(self._text, self.place)
            assert space
            self.place = space.end()
            if self.place == len(self._text) and not is_list:
                return
            if self._text.startswith("]", self.place):
                return
            try:
                record, self.place = _decode(self._text, self.place)
            except (ValueError, RecursionError):
                self._skipped[UNREADABLE] += 1
                if not self._resume(space[0]):
                    return
            else:
                if isinstance(record, dict):
                    yield record
                else:
                    self._skipped[UNREADABLE] += 1

    def skip_past(self, pattern: re.Pattern[str]) -> bool:
        while self._failures < _MAX_FAILURES:
            self._fill()
            if found := pattern.search(self._text, self.place):
                self.place = found.end()
                return True
            if len(self._text) - self.place <= _OVERLAP:
                break
            self.place = len(self._text) - _OVERLAP
        return False

    def _resume(self, space: str) -> bool:
        """After a broken record, go to the next: it is indented alike, or begins alike."""
        self._failures += 1
        _, newline, indent = space[-99:].rpartition("\n")
        opening = self._text[self.place : self.place + 5]
        ahead = f"\n{indent}(?=\\{{)" if newline else f",[ ]?(?={re.escape(opening)})"
        return bool(opening) and self.skip_past(re.compile(ahead))

    def _fill(self) -> None:
        if len(self._text) - self.place >= MAX_RECORD:
            return
        pieces, size = [], len(self._text) - self.place
        for text in self._texts:
            pieces.append(text)
            size += len(text)
            if size >= 2 * MAX_RECORD:
                break
        if pieces:
            self._text, self.place = "".join([self._text, *pieces])[self.place :], 0


def _record(text: str) -> Record | None:
    try:
        record, end = _decode(text)
    except (ValueError, RecursionError):
        return None
    return record if isinstance(record, dict) and text[end:] in ("", ",") else None


def _is_post(record: Record | None) -> bool:
    return bool(record and find_fields(tuple(record)).text)


def _has_post_line(head: str) -> bool:
    return any(_is_post(_record(line.strip())) for line in head.split("\n") if line[:1] == "{")


def _starts_with_post(head: str) -> bool:
    return _is_post(_record(head.lstrip().partition("\n}")[0] + "}"))
