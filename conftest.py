"""Keeps the tests, and the examples in the docs, away from the user's own data."""

import gc
import os
import signal
from pathlib import Path

import pytest

# Compiled kernels outlive a test's home, so that each is compiled once.
os.environ.setdefault("NUMBA_CACHE_DIR", str(Path(__file__).parent / ".kernel_cache"))

# The tests expect the usual effort, unless they ask for another.
os.environ.pop("TILEWISE_EFFORT", None)

# Idle threads of NumPy and PyTorch spin, which takes the core from another worker.
for variable in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"):
    os.environ.setdefault(variable, "1")

# A job in a shell's background ignores Ctrl-C, and the processes under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

SCRIPTS = "tests/benchmarks/", "tests/fitting/"
SLOW_FILES = "tests/web/", *SCRIPTS, "tests/test_docs.py"


def _needs_site(item):
    chosen = item.callspec.params if hasattr(item, "callspec") else {}
    return "site" in (*item.fixturenames, chosen.get("origin"), chosen.get("player"))


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Workers take whole files in this order. With the quick ones last, they end together."""
    for item in items:
        if _needs_site(item) or item.nodeid.startswith(SCRIPTS):
            item.add_marker("tooling")
    items.sort(key=lambda item: not item.nodeid.startswith(SLOW_FILES))


def pytest_collection_finish():
    gc.freeze()  # or every full collection would search all that the test files import


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("TILEWISE_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    return tmp_path / "home"
