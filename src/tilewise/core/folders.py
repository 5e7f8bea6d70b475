"""Where Tilewise keeps things. `TILEWISE_HOME` overrides the platform's folders."""

import errno
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import platformdirs


def cache_folder() -> Path:
    """For what can be made again. Raises `OSError` if the user has no home."""
    return _folder("cache", platformdirs.user_cache_path)


def data_folder() -> Path:
    """For what the user would miss. Raises `OSError` if the user has no home."""
    return _folder("data", platformdirs.user_data_path)


def _folder(name: str, usual: Callable[..., Path]) -> Path:
    home = os.environ.get("TILEWISE_HOME")
    with suppress(RuntimeError):
        # Without a home, older releases of platformdirs leave the "~" in.
        return (Path(home, name) if home else usual("tilewise", appauthor=False)).expanduser()
    raise OSError(errno.ENOENT, "there is no home folder")
