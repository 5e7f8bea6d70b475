"""Reading text files however they were saved."""

import codecs
import io
import json
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import IO, Any, TypeAlias

from tilewise.core.errors import FileError, naming

FilePath: TypeAlias = str | os.PathLike[str]

MAX_BYTES = 64 * 2**20
SAMPLE = 2**16
"""How much of a stream's beginning tells its encoding and its format."""

# UTF-32 comes first, since its little-endian mark begins with that of UTF-16.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}


def read_text(path: FilePath) -> str:
    """The file's text, with `\\n` for every kind of line end."""
    with naming(path, "read"), Path(path).open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise FileError(f"{path} is larger than the limit of {MAX_BYTES // 2**20} MiB.")
    try:
        text = data.decode(_encoding(data))
    except UnicodeError:
        text = "\0"
    if "\0" in text:
        raise FileError(f"{path} is not text in a known encoding. Save it as UTF-8 text.")
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "").rstrip("\x1a")


@contextmanager
def open_binary(path: FilePath) -> Iterator[IO[bytes]]:
    """The file, or standard input for `-`. A failure to open or read it is a `FileError`."""
    with naming(path, "read"):
        if os.fspath(path) != "-":
            with Path(path).open("rb") as file:
                yield file
        elif sys.stdin is None:
            raise FileError("Can't read standard input: it is closed.")
        else:  # a notebook's standard input is text alone
            yield getattr(sys.stdin, "buffer", None) or io.BytesIO(sys.stdin.read().encode())


def peek(blocks: Iterable[bytes]) -> tuple[bytes, Iterator[bytes]]:
    """At least the first `SAMPLE` bytes, and the blocks again from their start."""
    rest, head = iter(blocks), b""
    for block in rest:
        head += block
        if len(head) >= SAMPLE:
            break
    return head, chain([head], rest)


def decode_blocks(blocks: Iterable[bytes]) -> Iterator[str]:
    """`read_text` for a stream, except that a broken byte spoils only its own character."""
    head, blocks = peek(blocks)
    encoding = _encoding(head)
    if encoding == "cp1252" and len(head) >= SAMPLE:  # UTF-8 may yet come, or be cut in two
        encoding = "utf-8"
    characters = codecs.getincrementaldecoder(encoding)("replace")
    decoder = io.IncrementalNewlineDecoder(characters, translate=True)
    for block in blocks:
        yield decoder.decode(block).replace("\ufeff", "")
    yield decoder.decode(b"", final=True)


def parse_json(text: str, path: FilePath) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise FileError(f"{path}, line {error.lineno}: broken JSON ({error.msg}).") from None
    except (RecursionError, ValueError):
        raise FileError(f"{path}: the JSON is nested too deeply or has a huge number.") from None


def check_format(document: Any, path: FilePath, name: str, version: int) -> dict[str, Any]:
    """The JSON document, if it says that it is in the named format and this release reads it."""
    if not isinstance(document, dict) or document.get("format") != name:
        raise FileError(f'{path} is another kind of file: it lacks "format": "{name}".')
    if document.get("version") not in range(1, version + 1):
        raise FileError(f"{path} has an unknown version of {name}. Try a newer Tilewise.")
    return document


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    # In UTF-16 at least each line end has a zero byte. Long runs of them are damage.
    if data.count(0) > len(data) / 30 and bytes(4) not in data:
        return "utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"
    accented = len(data) - len(data.decode("ascii", "ignore"))
    undecoded = len(data) - len(data.decode("utf-8", "ignore").encode())
    # Western text from Windows has a few high bytes, none of which form UTF-8. Other code
    # pages have many, and can't be told apart.
    return "cp1252" if 0 < undecoded == accented < len(data) / 3 else "utf-8"
