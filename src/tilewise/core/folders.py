"""Where Tilewise keeps things. `TILEWISE_HOME` overrides the platform's folders."""

import os
from pathlib import Path

import platformdirs


def cache_folder() -> Path:
    """For what can be made again."""
    home = os.environ.get("TILEWISE_HOME")
    return Path(home).expanduser() / "cache" if home else platformdirs.user_cache_path("tilewise")


def data_folder() -> Path:
    """For what the user would miss."""
    home = os.environ.get("TILEWISE_HOME")
    return Path(home).expanduser() / "data" if home else platformdirs.user_data_path("tilewise")
