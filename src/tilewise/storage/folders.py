"""Where Tilewise keeps things. `TILEWISE_HOME` overrides the platform's folders."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import platformdirs


def cache_folder() -> Path:
    """The folder for compiled code, which may be deleted."""
    return _folder("cache", platformdirs.user_cache_path)


def data_folder() -> Path:
    """The folder of the store, the SQLite file with past answers, games and kept lists."""
    return _folder("data", platformdirs.user_data_path)


def _folder(name: str, usual: Callable[..., Path]) -> Path:
    home = os.environ.get("TILEWISE_HOME")
    with suppress(RuntimeError):
        # Without a home, older releases of platformdirs leave the "~" in.
        return (Path(home, name) if home else usual("tilewise", appauthor=False)).expanduser()
    return Path(os.devnull, "no-home", name)  # no home: a path that is empty and can't be made
