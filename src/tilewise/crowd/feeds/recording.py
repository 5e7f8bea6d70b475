"""A file of shares without names or free text, in JSON Lines that can be read back as posts."""

import hashlib
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from tilewise.core.errors import FileError
from tilewise.core.files import FilePath, check_format
from tilewise.core.share import Post, Share
from tilewise.core.sharetext import share_text
from tilewise.core.writing import check_writable

FORMAT, VERSION = "tilewise-recording", 1

_OPENING = json.dumps({"format": FORMAT}).removesuffix("}").encode()
_LONGEST_LINE = 4096


class Recording:
    def __init__(self, path: FilePath) -> None:
        """Open the file to append to it, or raise a `FileError`."""
        check_writable(path)
        self._path = Path(path)
        with self._writing():
            if self._path.is_file():
                with self._path.open("r+b") as file:
                    _check_kind(file, path)
                    _mend(file)
            self._file = self._path.open("ab")

    def add(self, post: Post, share: Share) -> None:
        text = share_text(share)
        line = {
            "format": FORMAT,
            "version": VERSION,
            "text": text,
            # Each line is read back as a post, so two shares of one post need two ids.
            "id": post.id and _opaque(f"{post.id}\n{text}"),
            "author": post.author and _opaque(post.author),
        }
        with self._writing():
            self._file.write(json.dumps(line, ensure_ascii=False).encode() + b"\n")
            self._file.flush()

    def close(self) -> None:
        with self._writing():
            self._file.close()

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise FileError(f"Can't write {self._path}: {error.strerror or error}.") from None


def _opaque(text: str) -> str:
    """Unsalted, so that recordings made apart agree on which posts are the same."""
    data = text.encode(errors="surrogatepass")
    return hashlib.blake2b(data, digest_size=12, person=b"tilewise").hexdigest()


def _check_kind(file: BinaryIO, path: FilePath) -> None:
    first = file.readline(_LONGEST_LINE)
    if not _is_cut(first):
        check_format(_parsed(first), path, FORMAT, VERSION)


def _mend(file: BinaryIO) -> None:
    """Drop a last line that a kill cut short, and end any other."""
    size = file.seek(0, os.SEEK_END)
    file.seek(max(size - _LONGEST_LINE, 0))
    if not (last := file.read().rpartition(b"\n")[2]):
        return
    if _is_cut(last):
        file.truncate(size - len(last))
    else:
        file.write(b"\n")


def _is_cut(line: bytes) -> bool:
    is_ours = _OPENING.startswith(line[: len(_OPENING)])
    return is_ours and not line.endswith(b"\n") and _parsed(line) is None


def _parsed(line: bytes) -> object:
    try:
        return json.loads(line.decode("utf-8-sig"))
    except (ValueError, RecursionError):
        return None
