"""The docs against the product. Their Python examples run as doctests."""

import doctest
import gzip
import re
import shlex
import shutil
import zipfile
from itertools import islice
from pathlib import Path

import httpx
import pytest
import typer
from pictures import Screen, rows_of, saved
from serving import served

import tilewise as tw
from tilewise.cli.commands import completed
from tilewise.cli.typers import app_for
from tilewise.crowd.simulation import simulated_shares
from tilewise.shares.text import share_text

ROOT = Path(__file__).parents[1]
PAGES = {
    page: page.read_text(encoding="utf-8")
    for page in [ROOT / "README.md", ROOT / "CHANGELOG.md", *ROOT.glob("docs/*/*.md")]
}
EVERYTHING = "\n".join(PAGES.values())
ONLY_PARSED = re.compile(r"--live|history sync|serve|--checkpoint|--scheduler|--language de")
"""These need the network, never end, or take long."""
NAMES = "Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo"


def examples(program):
    blocks = "".join(re.findall(r"^```sh\n(.*?)^```", EVERYTHING, re.MULTILINE | re.DOTALL))
    return sorted(set(re.findall(rf"(?:^|\| |bin/){program} (.*)", blocks, re.MULTILINE)))


def transcripts():
    """Each command that is shown with its output, in which `...` stands for any text."""
    block = r"^```console\n\$ tilewise (.*?)\n(.*?)^```"
    return re.findall(block, EVERYTHING, re.MULTILINE | re.DOTALL)


def commands(command=None):
    command = command or typer.main.get_command(app_for("--help"))
    yield command
    for inner in getattr(command, "commands", {}).values():
        yield from commands(inner)


def flags():
    params = [param for command in commands() for param in command.params]
    return {flag for param in params for flag in [*param.opts, *param.secondary_opts]}


@pytest.fixture
def chat(tmp_path, monkeypatch):
    """Some shares, in a folder with the files that the examples name."""
    monkeypatch.chdir(tmp_path)
    shares = list(map(share_text, islice(simulated_shares("tangy", 209, 0), 10)))
    text = "\n\n".join(shares)
    Path("today.jsonl").write_text(text, encoding="utf-8")
    messages = (
        f"14/01/2022, 09:00 - {name}: {each}" for name, each in zip(NAMES, shares, strict=True)
    )
    Path("chat.txt").write_text("\n".join(messages), encoding="utf-8")
    Path("game.png").write_bytes(saved(Screen(rows_of("audio crane tangy", "tangy")).image()))
    Path("tweets.csv.gz").write_bytes(gzip.compress(f'text\n"{text}"\n'.encode()))
    with zipfile.ZipFile("chat.zip", "w") as archive:
        archive.write("chat.txt")
    Path("games.csv").write_text("date,guesses\n2022-01-15,audio stern panic\n")
    Path("games.jsonl").write_text('{"answer": "tangy", "guesses": ["crane", "tangy"]}')
    Path("answers.csv").write_text("date,answer\n2022-01-14,tangy\n")
    Path("french.txt").write_text("école\nfemme\npièce\ncarte\ntable\nsucre", encoding="utf-8")
    Path("palabras.txt").write_text("cañón\nárbol", encoding="utf-8")
    Path("validas.txt").write_text("niños", encoding="utf-8")
    return text


@pytest.mark.parametrize("line", examples("tilewise"))
def test_a_command_line_works(cli, chat, line, short_searches):
    words = shlex.split(line, comments=True)
    if "spanish" in words and "add" not in words:
        tw.add_list("spanish", "palabras.txt", fold="es")
    if "benchmarks/records" in line:
        shutil.copytree(ROOT / "benchmarks" / "records", "benchmarks/records")
    if not ONLY_PARSED.search(" ".join(words)):
        status, _, err = cli("", *words, typed=chat if "-" in words else "")
        assert status == 0, err
        return
    command, words = typer.main.get_command(app_for(words[0])), completed(words)
    while hasattr(command, "commands"):
        command = command.commands[words.pop(0)]
    assert command.make_context("tilewise", words).params


@pytest.mark.parametrize(("line", "shown"), transcripts(), ids=[line for line, _ in transcripts()])
def test_the_output_shown_is_real(cli, line, shown):
    status, printed, err = cli("", *shlex.split(line))
    leeway = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    assert status == 0, err
    assert doctest.OutputChecker().check_output(shown, printed, leeway), printed


@pytest.mark.parametrize("line", examples("curl"))
def test_a_request_works(line):
    address, _, header, _, body = shlex.split(line)
    with served() as url:
        path, headers = httpx.URL(address).path, dict([header.split(": ")])
        reply = httpx.post(url + path, headers=headers, content=body, timeout=120, trust_env=False)
    assert reply.status_code == 200


def test_every_flag_that_is_named_exists():
    scripts = "".join(path.read_text("utf-8") for path in ROOT.glob("[bf]*/*.py"))
    named = set(re.findall(r"(?<![\w#-])--[a-z][a-z-]+", EVERYTHING))
    assert {flag for flag in named - flags() - {"--help"} if f'"{flag}"' not in scripts} == set()


def test_every_public_name_is_documented():
    library = PAGES[ROOT / "docs/programmers/library.md"]
    assert [name for name in tw.__all__ if not re.search(rf"[`.]{name}\b", library)] == []


def anchors(text):
    titles = re.findall(r"^#+ (.*)", text, re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles}


@pytest.mark.parametrize("page", sorted(PAGES), ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", PAGES[page]):
        target = (page.parent / name).resolve() if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(PAGES[target]), f"{name}#{anchor}"
    assert (
        page.name == "README.md"
        or f"({page.relative_to(ROOT).as_posix()})" in PAGES[ROOT / "README.md"]
    )


def test_every_picture_is_shown_and_exists():
    shown = set(re.findall(r"img/([\w-]+\.png)", EVERYTHING))
    assert shown == {path.name for path in (ROOT / "docs/img").iterdir()}


def test_the_files_that_docs_and_docstrings_name_exist():
    package = ROOT / "src" / "tilewise"
    sources = "".join(path.read_text("utf-8") for path in package.rglob("*.py"))
    named = {
        *re.findall(r"`(\w+/[\w/]+\.py)`", EVERYTHING),
        *re.findall(r"docs/[\w/-]+\.md", sources),
    }
    missing = [name for name in named if not any((top / name).exists() for top in (ROOT, package))]
    assert named
    assert missing == []
