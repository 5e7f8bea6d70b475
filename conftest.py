"""Keeps the tests, and the examples in the docs, away from the user's own data."""

import os
import signal
from pathlib import Path

import pytest

# Compiled kernels outlive a test's home, so that each is compiled once.
os.environ.setdefault("NUMBA_CACHE_DIR", str(Path(__file__).parent / ".kernel_cache"))

# A job in a shell's background ignores Ctrl-C, and the processes under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("TILEWISE_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    return tmp_path / "home"
