"""`make publish`, against a stand-in for GitHub's command line."""

import os
import subprocess
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "website/publish.sh"
GH = """#!/bin/sh
echo "$*" >>calls
case "$*" in
  "repo view https://example.test/ann/tilewise "*) echo ann/tilewise ;;
  "api --silent repos/ann/tilewise/pages") test -e has-pages ;;
  *html_url) echo https://ann.example.test/tilewise/ ;;
esac
"""


@pytest.mark.skipif(os.name == "nt", reason="needs a POSIX shell")
@pytest.mark.parametrize(("state", "method"), [("is-new", "POST"), ("has-pages", "PUT")])
def test_one_command_turns_the_forks_site_on(tmp_path, state, method):
    (tmp_path / state).touch()
    (tmp_path / "gh").write_text(GH)
    (tmp_path / "gh").chmod(0o755)
    settings = os.environ | {"PATH": f"{tmp_path}:{os.environ['PATH']}"}
    command = (
        f"git init -q && git remote add origin https://example.test/ann/tilewise && '{SCRIPT}'"
    )
    run = subprocess.run(command, shell=True, cwd=tmp_path, env=settings, capture_output=True)
    assert b"https://ann.example.test/tilewise/" in run.stdout, run.stderr
    assert (tmp_path / "calls").read_text().splitlines()[3:6] == [
        f"api --silent --method {method} repos/ann/tilewise/pages --field build_type=workflow",
        "workflow enable site.yml --repo ann/tilewise",
        "workflow run site.yml --repo ann/tilewise",
    ]
