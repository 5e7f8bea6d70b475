"""Writing files whole or not at all."""

import errno
import json
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tilewise.storage.files import FilePath, naming


def check_writable(path: FilePath) -> None:
    """Refuse now, rather than after long work, a path that can't be written."""
    with naming(path, "write"):
        if not _is_stream(path):
            with _draft_for(path) as draft:
                draft.write_bytes(b"\0")  # a full disk may still take an empty file


def write_text(path: FilePath, text: str) -> None:
    write_chunks(path, [text])


def write_json(path: FilePath, document: object) -> None:
    write_text(path, json.dumps(document, indent=2, ensure_ascii=False) + "\n")


def write_chunks(path: FilePath, chunks: Iterable[str]) -> None:
    """Write UTF-8 text as it comes. A file is replaced only once all of it is written."""
    with naming(path, "write"):
        if _is_stream(path):
            _write(Path(path), chunks)
        else:
            with replacing(path) as draft:
                _write(draft, chunks)


@contextmanager
def replacing(path: FilePath) -> Iterator[Path]:
    """The path of a draft for the caller to write, which then replaces the file. Raises `OSError`.

    A failure, a kill or a power cut leaves the old file as it was.
    """
    target = Path(os.path.realpath(path))
    with _draft_for(path) as draft:
        yield draft
        with draft.open("rb+") as file:  # Windows syncs only what is open for writing
            os.fsync(file.fileno())
        with suppress(OSError):  # there is no old file, or the disk has no modes
            shutil.copymode(target, draft)
        draft.replace(target)


@contextmanager
def _draft_for(path: FilePath) -> Iterator[Path]:
    """A free path for a draft, in a temporary folder beside the file: DuckDB adds a log to it."""
    target = Path(os.path.realpath(path))
    _check_target(target)
    # Not `tempfile.mkdtemp`: on Windows a file made in its folder stays private when moved out.
    folder = target.with_name(f".tilewise-draft-{os.urandom(6).hex()}")
    try:
        folder.mkdir()
        yield folder / "draft"
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _check_target(target: Path) -> None:
    if target.is_dir():
        raise OSError(errno.EISDIR, "it is a folder")
    if not target.parent.is_dir():
        raise OSError(errno.ENOENT, f"there is no folder {target.parent}")
    if target.exists() and not os.access(target, os.W_OK):
        raise OSError(errno.EACCES, "it is read-only")


def _is_stream(path: FilePath) -> bool:
    """Whether the path is a pipe or a device, which must not be replaced."""
    return Path(path).exists() and not Path(path).is_file() and not Path(path).is_dir()


def _write(path: Path, chunks: Iterable[str]) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(chunks)
