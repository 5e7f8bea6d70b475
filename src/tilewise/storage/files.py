"""Reading files: bytes into text, and text into JSON, with errors that name the file."""

import io
import json
import logging
import os
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, TypeAlias

from tilewise.core.errors import FileError
from tilewise.core.text import quoted

FilePath: TypeAlias = str | os.PathLike[str]

MAX_BYTES = 64 * 2**20
MAX_JSON_VALUES = 1_000_000
SAMPLE = 2**16
"""How many bytes at the start of a stream are examined to tell its encoding and its format."""

# Unicode, and the code pages in which lists are saved. With its rarer ones too, chardet takes some
# lists in capitals for a mainframe's EBCDIC.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("utf-32", "utf-32-le", "utf-32-be"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp949"),
    *("iso8859-2", "iso8859-7"),
)
"""KOI8 is left out, since chardet takes the far commoner Cyrillic or Greek capitals for it."""
_PLAIN_FORMS = {  # of line ends, spaces and invisible marks
    **dict.fromkeys(["\r\n", *"\r\v\f\x85\u2028\u2029"], "\n"),
    **dict.fromkeys("\xa0\u2009\u202f", " "),
    **dict.fromkeys("\xad\u200b\u200e\u200f\u2060\ufeff", ""),
}
_FENCE = re.compile(r"^```[a-z]*[ \t]*$", re.MULTILINE)


@contextmanager
def naming(path: object, verb: str) -> Iterator[None]:
    """Turn an `OSError` into a `FileError` that names the file."""
    try:
        yield
    except OSError as error:
        raise FileError(f"Can't {verb} {path}: {error.strerror or error}.") from None


def check_limit(count: int, limit: int, things: str, path: FilePath) -> None:
    if count > limit:
        raise FileError(f"{path} has more {things} than the limit of {limit:,}.")


def read_bytes(path: FilePath, max_bytes: int = MAX_BYTES) -> bytes:
    with naming(path, "read"), Path(path).open("rb") as file:
        data = file.read(max_bytes + 1)
    if len(data) > max_bytes:
        raise FileError(f"{path} is larger than the limit of {max_bytes // 2**20} MiB.")
    return data


def read_text(path: FilePath, max_bytes: int = MAX_BYTES) -> str:
    """A user's file as `plain_text`, in whichever encoding it was saved."""
    return plain_text(decode(read_bytes(path, max_bytes), path))


def read_own_json(path: FilePath, name: str, version: int) -> dict[str, Any]:
    """A document in the named format that Tilewise wrote itself, such as a shipped model.

    Such a file is UTF-8, so reading it doesn't load chardet.
    """
    text = read_bytes(path).decode(errors="replace")
    return check_format(parse_json(text, path), path, name, version)


def plain_text(text: str) -> str:
    """The text with plain line ends and spaces, and without a Markdown fence around it."""
    for odd, plain in _PLAIN_FORMS.items():
        text = text.replace(odd, plain)
    return _FENCE.sub("", text, count=2) if "```" in text else text


def decode(data: bytes, label: FilePath) -> str:
    """The text in the bytes, or a `FileError` that begins with `label` if they are not text.

    A code page can only be guessed, from the frequencies of letters, so a note names it.
    """
    import chardet  # with its models it takes a tenth of a second to load

    encoding = chardet.detect(
        # DOS's end-of-file mark, or a terminal's colour codes, would make a short file look binary.
        data.translate(bytes.maketrans(b"\x1a\x1b", b"  ")),
        max_bytes=len(data) + 1,  # the only accent may be in the last word
        include_encodings=_ENCODINGS,
        no_match_encoding=None,
        compat_names=False,
    )["encoding"]
    refusal = FileError(f"{label} is not text in a known encoding. Save it as UTF-8.")
    try:
        if encoding is None or "\0" in (text := data.decode(encoding)):
            raise refusal
    except UnicodeError:  # chardet allows a last character that is cut short
        raise refusal from None
    if not (encoding.startswith("utf") or text.isascii()):
        logging.getLogger("tilewise").warning(
            "%s is not UTF-8, and seems to be %s. If its letters are wrong, save it as UTF-8.",
            label,
            encoding,
        )
    return text.rstrip("\x1a")


def text_stream(stream: IO[bytes]) -> IO[str]:
    """The stream as Unicode text, decoded as it is read, with `\\n` for each line end.

    This is for shares, whose squares no code page has. A byte that doesn't fit becomes U+FFFD, so
    that one broken post doesn't cost the others; `decode` would take it for a sign of a code page.
    """
    sample, whole = peeked(stream)
    return io.TextIOWrapper(whole, json.detect_encoding(sample), errors="replace")


def peeked(stream: IO[bytes]) -> tuple[bytes, IO[bytes]]:
    """The first `SAMPLE` bytes, and a stream that still begins with them. A pipe will do."""
    whole = io.BufferedReader(_Borrowed(stream), SAMPLE)
    return whole.peek(), whole


class _Borrowed(io.RawIOBase):
    """Wraps a stream so that a buffer can read from it, but never closes it."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        """Fills the buffer, although a pipe may give less at a time."""
        size = 0
        while size < len(buffer) and (block := self._stream.read(len(buffer) - size)):
            buffer[size : size + len(block)] = block
            size += len(block)
        return size


@contextmanager
def open_binary(path: FilePath) -> Iterator[IO[bytes]]:
    """The file, or standard input for `-`. A failure to open or read it is a `FileError`."""
    with naming(path, "read"):
        if os.fspath(path) != "-":
            with Path(path).open("rb") as file:
                yield file
        elif sys.stdin is None:
            raise FileError("Can't read standard input: it is closed.")
        elif sys.stdin.isatty() and hasattr(sys.stdin, "buffer"):
            yield io.BytesIO(sys.stdin.buffer.read())  # each further read would wait for Ctrl-D
        else:  # a notebook's standard input is text alone
            yield getattr(sys.stdin, "buffer", None) or io.BytesIO(sys.stdin.read().encode())


def is_json(text: str) -> bool:
    """Whether the text begins as an object or a list does."""
    return bool(re.match(r"\s*+[\[{]", text))


def json_lines_as_list(text: str) -> str:
    """Text with one JSON object a line as one JSON list, with its line numbers kept.

    Other text is returned as it is.
    """
    joined, count = re.subn(r"\}(?=[ \t]*+\n\s*+\{)", "},", text)
    return f"[{joined}]" if count and text.lstrip().startswith("{") else text


def parse_json(text: str, path: FilePath, show_key: Callable[[str], str] = quoted) -> Any:
    """The document. A repeated key is a `FileError`, since one of its values would be lost."""
    # The values are counted before they fill the memory.
    check_limit(sum(map(text.count, ",[{")), MAX_JSON_VALUES, "values", path)
    try:
        return json.loads(text, object_pairs_hook=_members)
    except KeyError as error:
        key = show_key(error.args[0])
        raise FileError(f"{path}: the key {key} stands twice in one object.") from None
    except json.JSONDecodeError as error:
        raise FileError(f"{path}, line {error.lineno}: broken JSON ({error.msg}).") from None
    except (RecursionError, ValueError):
        raise FileError(f"{path}: the JSON is nested too deeply or has a huge number.") from None


def _members(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) < len(pairs):
        raise KeyError(Counter(key for key, _ in pairs).most_common(1)[0][0])
    return members


def check_format(document: Any, path: FilePath, name: str, version: int) -> dict[str, Any]:
    """The JSON document, once its `format` is found to be `name` and its version not too new."""
    if not isinstance(document, dict) or document.get("format") != name:
        raise FileError(f'{path} is another kind of file: it lacks "format": "{name}".')
    if type(document.get("version")) not in (int, float):
        raise FileError(f'{path}: "version" must be a whole number, such as {version}.')
    if document["version"] not in range(1, version + 1):
        raise FileError(f"{path} has an unknown version of {name}. Try a newer Tilewise.")
    return document
