"""Writing files whole or not at all."""

import json
import os
import shutil
from collections.abc import Iterable
from pathlib import Path

from tilewise.core.errors import FileError, naming
from tilewise.core.files import FilePath


def check_writable(path: FilePath) -> None:
    """Refuse now, rather than after long work, a path that `write_text` can't write."""
    target = Path(path)
    if target.is_dir():
        raise FileError(f"Can't write {path}: it is a folder.")
    if not target.parent.is_dir():
        raise FileError(f"Can't write {path}: there is no folder {target.parent}.")
    if not os.access(target if target.exists() else target.parent, os.W_OK):
        raise FileError(f"Can't write {path}: permission denied.")


def write_text(path: FilePath, text: str | Iterable[str]) -> None:
    """Write UTF-8 text. A failure or a kill leaves the old file as it was."""
    chunks = [text] if isinstance(text, str) else text
    with naming(path, "write"):
        if Path(path).exists() and not Path(path).is_file():  # a pipe or a device
            _write(Path(path), chunks)
            return
        target = Path(path).resolve()
        draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
        try:
            _write(draft, chunks)
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def write_json(path: FilePath, document: object) -> None:
    write_text(path, json.dumps(document, indent=2, ensure_ascii=False) + "\n")


def _write(path: Path, chunks: Iterable[str]) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(chunks)
