"""Posts from any file or binary stream, whose format is told by its content."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import IO

from tilewise.core.errors import FileError
from tilewise.core.files import SAMPLE, FilePath, decode_blocks, open_binary, peek
from tilewise.core.share import Post
from tilewise.core.squares import has_squares
from tilewise.crowd.reading import archives, chats, csvfile, jsonfile
from tilewise.crowd.reading.limits import MAX_RECORD, MAX_UNPACKED, TOO_LONG
from tilewise.crowd.reading.records import Names, RecordReader, slack_names

_SLACK_DAY = re.compile(r"\d{4}-\d\d-\d\d\.json")
_SLACK_USERS = "users.json"
_ABOVE_JSON = re.compile(r"\A(?:(?:```|//|# ).*+\n)++(?=\[\s*+\{|\{)")  # a fence or a comment
_NOT_TEXT = re.compile("[\0-\x08\x0e-\x1a\ufffd]")


def read_file(path: FilePath, skipped: Counter[str]) -> Iterator[Post]:
    """The posts in a file, or in standard input for `-`."""
    names = _names_near(Path(path))
    with open_binary(path) as stream:
        label = "Standard input" if str(path) == "-" else str(path)
        yield from read_posts(stream, skipped, label, names=names)


def read_posts(
    stream: IO[bytes],
    skipped: Counter[str],
    label: str = "The upload",
    *,
    max_unpacked: int = MAX_UNPACKED,
    names: Names | None = None,
) -> Iterator[Post]:
    """The posts in a stream, which need not seek. What can't be read is counted in `skipped`.

    Raises a `FileError` that begins with `label` if the stream is not text, or is an archive
    that can't be opened or that unpacks to too much.
    """
    head, blocks = peek(archives.blocks_of(stream))
    if head.startswith(archives.ZIP):
        return _zip_posts(blocks, stream, skipped, label, max_unpacked)
    if head.startswith(archives.GZIP):
        blocks = archives.gunzip(blocks, skipped, label, max_unpacked)
    return _text_posts(blocks, skipped, label, names or {})


def _zip_posts(
    blocks: Iterable[bytes], stream: IO[bytes], skipped: Counter[str], label: str, limit: int
) -> Iterator[Post]:
    with archives.open_zip(blocks, stream, label, limit) as archive:
        members = archives.text_members(archive, label)
        users = [member for member in members if Path(member).name == _SLACK_USERS]
        names = _names(archives.unzip(archive, users[0], skipped)) if users else {}
        days = [member for member in members if _SLACK_DAY.fullmatch(Path(member).name)]
        for member in days if users and days else members:
            yield from _text_posts(archives.unzip(archive, member, skipped), skipped, None, names)


def _names_near(path: Path) -> Names:
    """An unpacked Slack export has its people one folder above a channel's days."""
    if not _SLACK_DAY.fullmatch(path.name):
        return {}
    try:
        with open_binary(path.absolute().parent.parent / _SLACK_USERS) as stream:
            return _names(archives.blocks_of(stream))
    except FileError:
        return {}


def _names(blocks: Iterable[bytes]) -> Names:
    head, texts = _sampled(blocks)
    return slack_names(jsonfile.document_records(head, texts, Counter()))


def _text_posts(
    blocks: Iterable[bytes], skipped: Counter[str], label: str | None, names: Names
) -> Iterator[Post]:
    """An archive's member has no label: one that is not text must not end the run."""
    head, texts = _sampled(blocks)
    if label and _is_binary(head):
        raise FileError(f"{label} is not text, gzip or ZIP. Export the posts as text, CSV or JSON.")
    if jsonfile.is_document(head):
        records = jsonfile.document_records(head, texts, skipped)
        return RecordReader(skipped, names).posts(records)
    lines = _lines(texts, skipped)
    if jsonfile.is_lines(head):
        return RecordReader(skipped, names).posts(jsonfile.line_records(lines, skipped))
    if prefix := chats.find_prefix(head):
        return chats.chat_posts(lines, prefix, skipped)
    if header := csvfile.find_header(head):
        return csvfile.csv_posts(lines, header, skipped)
    return chats.pasted_posts(lines)


def _sampled(blocks: Iterable[bytes]) -> tuple[str, Iterator[str]]:
    """The beginning of the text, and all of it in pieces."""
    texts, head = decode_blocks(blocks), ""
    for text in texts:
        head += text
        if len(head) >= SAMPLE:
            break
    head = _ABOVE_JSON.sub("", head)
    return head, chain([head], texts)


def _is_binary(head: str) -> bool:
    is_garbled = 10 * len(_NOT_TEXT.findall(head)) > len(head)
    return is_garbled and not has_squares(head) and "Wordle" not in head


def _lines(texts: Iterable[str], skipped: Counter[str]) -> Iterator[str]:
    """The lines without their ends. One that is too long is never held whole."""
    unfinished = ""
    for text in chain(texts, ["\n"]):
        lines = text.split("\n")
        lines[0] = unfinished + lines[0] if len(unfinished) <= MAX_RECORD else unfinished
        unfinished = lines.pop()
        if lines and len(lines[0]) > MAX_RECORD:
            skipped[TOO_LONG] += 1
            del lines[0]
        yield from lines
