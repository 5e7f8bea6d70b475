"""Where Tilewise keeps things. `TILEWISE_HOME` overrides the platform's folders."""

import os
from contextlib import suppress
from pathlib import Path


def cache_folder() -> Path:
    """The folder for compiled code, which may be deleted."""
    return _folder("cache")


def data_folder() -> Path:
    """The folder of the store, the SQLite file with past answers, games and kept lists."""
    return _folder("data")


def _folder(name: str) -> Path:
    with suppress(RuntimeError):
        home = os.environ.get("TILEWISE_HOME")
        # Without a home, older releases of platformdirs leave the "~" in.
        return (Path(home, name) if home else _usual(name)).expanduser()
    return Path(os.devnull, "no-home", name)  # no home: a path that is empty and can't be made


def _usual(name: str) -> Path:
    import platformdirs  # the site has a home, and does without it

    find = platformdirs.user_cache_path if name == "cache" else platformdirs.user_data_path
    return find("tilewise", appauthor=False)
