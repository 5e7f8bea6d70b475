import io
import json
import os
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

import tilewise
from tilewise.cli.app import run

ROOT = Path(__file__).parents[1]

settings.register_profile("tilewise", deadline=None, derandomize=True)
settings.load_profile("tilewise")


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def cli(capsys, monkeypatch):
    """Runs a command line, given as words or as one text to split at spaces."""

    def call(line, *more, typed=""):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        status = run([*line.split(), *map(str, more)])
        return Run(status, *capsys.readouterr())

    return call


class _Keyboard(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def at_terminal(capsys, monkeypatch):
    """Runs a command line where a person is typing, so that it may ask."""

    def call(line, typed):
        monkeypatch.setattr(sys, "stdin", _Keyboard(typed))
        return Run(run(line.split()), *capsys.readouterr())

    return call


@pytest.fixture
def file(tmp_path):
    """Writes text or bytes to a file, and gives its path."""

    def write(content, name="words.txt"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def short_searches(monkeypatch):
    """The real searches at a small effort, for tests that don't depend on how good they are."""
    monkeypatch.setenv("TILEWISE_EFFORT", "0.01")


@pytest.fixture(scope="session")
def original():
    return tilewise.start("original")


@pytest.fixture(scope="session")
def site():
    """The folder that `make site` wrote."""
    built = ROOT / "dist" / "site" / "service-worker.js"
    sources = (path for kind in ("py", "js", "css") for path in ROOT.glob(f"[sw]*/**/*.{kind}"))
    if not built.exists() or built.stat().st_mtime < max(each.stat().st_mtime for each in sources):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("`make site` is needed first.")
    return built.parent
