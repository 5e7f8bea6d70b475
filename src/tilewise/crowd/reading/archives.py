"""Unpacking gzip and ZIP within bounds, keeping what comes before any damage."""

import tempfile
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import IO

from tilewise.core.errors import FileError
from tilewise.crowd.reading.limits import DAMAGED_ARCHIVE, MAX_RATIO, SMALL_ARCHIVE

GZIP = b"\x1f\x8b"
ZIP = (b"PK\x03\x04", b"PK\x05\x06")

_BLOCK = 2**16
_GZIP_FRAMING = 16 + zlib.MAX_WBITS
_TEXT_ENDINGS = (".txt", ".json", ".jsonl", ".ndjson", ".csv", ".tsv")
# zipfile unpacks the other methods without a bound on one step's output.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


def blocks_of(stream: IO[bytes]) -> Iterator[bytes]:
    while block := stream.read(_BLOCK):
        yield block


def gunzip(
    blocks: Iterable[bytes], skipped: Counter[str], label: str, limit: int
) -> Iterator[bytes]:
    """The content of a gzip stream, which may be several joined end to end."""
    unpacker = zlib.decompressobj(_GZIP_FRAMING)
    packed = unpacked = 0
    try:
        for block in blocks:
            packed += len(block)
            while block := block.lstrip(b"\0") if unpacker.eof else block:
                if unpacker.eof:
                    unpacker = zlib.decompressobj(_GZIP_FRAMING)
                content = unpacker.decompress(block, _BLOCK)
                unpacked += len(content)
                _check_size(packed, unpacked, label, limit)
                yield content
                block = unpacker.unused_data if unpacker.eof else unpacker.unconsumed_tail
        is_whole = unpacker.eof
    except zlib.error:
        is_whole = False
    if not is_whole:
        if not unpacked:
            raise FileError(f"{label} is a damaged gzip file. Download or pack it again.")
        skipped[DAMAGED_ARCHIVE] += 1


@contextmanager
def open_zip(
    blocks: Iterable[bytes], stream: IO[bytes], label: str, limit: int
) -> Iterator[zipfile.ZipFile]:
    """The archive in a stream. Its index is at the end, so a pipe's blocks go to disk first."""
    with ExitStack() as stack:
        if not stream.seekable():
            stream = stack.enter_context(tempfile.TemporaryFile())
            for block in blocks:
                stream.write(block)
                _check_size(stream.tell(), stream.tell(), label, limit)
        packed = stream.seek(0, 2)
        try:
            archive = stack.enter_context(zipfile.ZipFile(stream))
        except _DAMAGE:
            raise FileError(f"{label} is a damaged ZIP file. Export it again.") from None
        # zipfile reads no more than a member declares.
        unpacked = sum(member.file_size for member in archive.filelist if _is_text(member))
        _check_size(packed, unpacked, label, limit)
        yield archive


def text_members(archive: zipfile.ZipFile, label: str) -> list[str]:
    """The names of the members that may hold posts, in order. Media are left alone."""
    members = [member for member in archive.filelist if _is_text(member)]
    if not members:
        raise FileError(f"{label} holds no text, CSV or JSON file. Export the posts as one.")
    if any(member.flag_bits & 1 or member.compress_type not in _METHODS for member in members):
        raise FileError(f"{label} has a password or a rare kind of compression. Unpack it first.")
    return sorted({member.filename for member in members})


def unzip(archive: zipfile.ZipFile, member: str, skipped: Counter[str]) -> Iterator[bytes]:
    try:
        with archive.open(member) as stream:
            yield from blocks_of(stream)
    except _DAMAGE:
        skipped[DAMAGED_ARCHIVE] += 1


def _is_text(member: zipfile.ZipInfo) -> bool:
    name = member.filename
    return name.lower().endswith(_TEXT_ENDINGS) and not name.startswith("__MACOSX/")


def _check_size(packed: int, unpacked: int, label: str, limit: int) -> None:
    if unpacked > limit:
        excess = f"the limit of {limit / 2**20:,g} MiB"
    elif unpacked > max(SMALL_ARCHIVE, MAX_RATIO * packed):
        excess = f"{MAX_RATIO} times its size"
    else:
        return
    raise FileError(f"{label} unpacks to more than {excess}. If you trust it, unpack it first.")
