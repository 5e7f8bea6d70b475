"""Real processes that meet a full disk, a signal, a closed pipe or a damaged cache."""

import errno
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tilewise.solver.exact import optimize as optimizing
from tilewise.storage import writing
from tilewise.storage.store import store_path

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX's signals and limits")

SEARCH = "optimize catch=02222 --words original"
BENCH = "bench --words original --strategy naive --word-limit 3"
FILE_WRITERS = {
    "tree": f"{SEARCH} --tree",
    "json": f"{BENCH} --json-out",
    "notes": f"{BENCH} --notes",
    "model": "train --iterations 0 --train-size 2 --eval-size 2 --out",
    "table": "table --answers words.txt --out",
    "export": "sql --answers words.txt --export",
}
STORE_WRITERS = {
    "play": "play 212",
    "history": "history import history.txt",
    "stats": "stats import share.txt",
}
GUESS = "slate\n"
INPUTS = {
    "words.txt": "crane\nslate\ntangy\n",
    "history.txt": "5 crane\n",
    "share.txt": "Wordle 300 1/6\n\n🟩🟩🟩🟩🟩\n",
}

FULL_DISK = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (16, 16))"
SIGNAL_BEFORE_RENAME = """
def hook(event, args):
    if event == "os.rename" and os.path.basename(args[1]) == "result":
        signal.raise_signal(signal.{})
sys.addaudithook(hook)"""
SIGNAL_BEFORE_COMMIT = """
from tilewise.storage import store
class Connection(store.Connection):
    def execute(self, statement, *values):
        if statement == "COMMIT":
            signal.raise_signal(signal.{})
        return super().execute(statement, *values)
store.Connection = Connection"""
STATUS = {"SIGKILL": -9, "SIGTERM": 130, "SIGINT": 130}


def process(line, fault="", stdout=subprocess.PIPE):
    """Runs a command line after the code of a fault."""
    code = f"""import os, signal, sys
from tilewise.cli.app import main
{fault}
main()"""
    command = [sys.executable, "-B", "-c", code, *line.split()]
    ended = subprocess.run(command, input=GUESS, stdout=stdout, stderr=subprocess.PIPE, text=True)
    assert "Traceback" not in ended.stderr
    return ended


@pytest.fixture(autouse=True)
def inputs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in INPUTS.items():
        Path(name).write_text(text, encoding="utf-8")


@pytest.fixture
def result(tmp_path):
    (tmp_path / "out").mkdir()
    return Path("out/result")


@pytest.fixture
def stored():
    store_path().parent.mkdir(parents=True)
    shutil.copyfile(Path(__file__).parents[1] / "fixtures" / "store-v2.sqlite", store_path())
    return store_path().read_bytes()


@pytest.mark.parametrize("writer", FILE_WRITERS)
def test_a_full_disk_or_a_kill_leaves_the_old_file(cli, result, writer):
    line = f"{FILE_WRITERS[writer]} {result}"
    assert cli(line).status == 0
    old = result.stat().st_ino, result.read_bytes()
    full = process(line, FULL_DISK)
    assert (full.returncode, list(result.parent.iterdir())) == (2, [result])
    assert f"Can't write {result}: File too large." in full.stderr
    assert process(line, SIGNAL_BEFORE_RENAME.format("SIGKILL")).returncode == STATUS["SIGKILL"]
    assert (result.stat().st_ino, result.read_bytes()) == old


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_an_interrupted_write_leaves_no_draft(result, name):
    result.write_text("old")
    ended = process(f"{FILE_WRITERS['table']} {result}", SIGNAL_BEFORE_RENAME.format(name))
    assert ended.returncode == STATUS[name]
    assert [path.read_text() for path in result.parent.iterdir()] == ["old"]


def test_a_new_file_has_the_usual_mode(result):
    result.with_name("usual").touch()
    writing.write_text(result, "new")
    assert result.stat().st_mode == result.with_name("usual").stat().st_mode


def test_a_pipe_is_written_to_and_not_replaced(result):
    os.mkfifo(result)
    reader = os.open(result, os.O_RDONLY | os.O_NONBLOCK)
    writing.write_text(result, "new")
    assert (os.read(reader, 9), result.is_fifo()) == (b"new", True)
    os.close(reader)


def test_a_draft_is_on_the_disk_before_it_replaces_the_file(result, monkeypatch):
    synced = []
    result.write_text("old")
    monkeypatch.setattr(os, "fsync", lambda n: synced.append((os.read(n, 9), result.read_bytes())))
    writing.write_text(result, "new")
    assert synced == [(b"new", b"old")]


def test_a_link_a_mode_and_a_long_name_survive(result):
    target = result.with_name("n" * 255)
    target.touch(0o600)
    result.symlink_to(target.name)
    writing.write_text(result, "new")
    assert (target.read_text(), target.stat().st_mode & 0o777) == ("new", 0o600)


def test_a_tree_that_cannot_be_written_still_gives_its_figures(cli, result, monkeypatch):
    def lose_the_folder(*args, **settings):
        result.parent.rmdir()
        return optimize(*args, **settings)

    optimize = optimizing.optimize
    monkeypatch.setattr(optimizing, "optimize", lose_the_folder)
    status, out, err = cli(f"{SEARCH} --tree", result)
    assert (status, "total 13" in out) == (2, True)
    assert f"Can't write {result}: there is no folder" in err


def test_sigterm_ends_a_search_with_its_results(cli, result):
    fault = """
from tilewise.solver.exact.checkpoint import Checkpoint
Checkpoint.save_if_due = lambda it: it._ranking.totals and signal.raise_signal(signal.SIGTERM)"""
    ended = process(f"optimize crane=00000 --json --checkpoint run.json --tree {result}", fault)
    optimum = json.loads(ended.stdout)
    assert (ended.returncode, optimum["stopped"]) == (0, True)
    assert cli("verify --json", result).json["total"] == optimum["total"]
    assert optimum["opener"] in json.loads(Path("run.json").read_text())["totals"]


def test_a_closed_pipe_ends_quietly_and_loses_no_tree(cli, result):
    reader, writer = os.pipe()
    os.close(reader)
    ended = process(f"{SEARCH} --tree {result}", stdout=writer)
    os.close(writer)
    assert (ended.returncode, ended.stderr.splitlines()[-1]) == (1, f"Wrote {result}.")
    assert cli("verify --json", result).json["total"] == 13


def test_output_that_the_system_refuses():
    with Path("output").open("w") as output:
        ended = process("score crane react --json", FULL_DISK, output)
    assert ended.returncode == 1
    assert os.strerror(errno.EFBIG) in ended.stderr


def test_running_out_of_memory(cli, monkeypatch):
    monkeypatch.setattr(optimizing, "optimize", lambda *_, **__: bytes(2**62))
    failed = cli("optimize --json")
    assert (failed.status, failed.json["error"][:13]) == (1, "Out of memory")


@pytest.mark.parametrize("writer", STORE_WRITERS)
def test_a_full_disk_leaves_the_store(cli, stored, writer):
    assert "Can't write the store" in process(STORE_WRITERS[writer], FULL_DISK).stderr
    assert store_path().read_bytes() == stored


@pytest.mark.parametrize(("writer", "name"), list(zip(STORE_WRITERS, STATUS, strict=True)))
def test_a_signal_before_the_commit_leaves_the_store(cli, stored, writer, name):
    ended = process(STORE_WRITERS[writer], SIGNAL_BEFORE_COMMIT.format(name))
    assert (ended.returncode, cli("stats").status) == (STATUS[name], 0)
    assert store_path().read_bytes() == stored
    assert cli(STORE_WRITERS[writer], typed=GUESS).status == 0
    assert store_path().read_bytes() != stored


def compiles(fault=""):
    """Whether a small kernel has to be compiled, which must then give the right result."""
    code = f"""{fault}
import numpy as np
from tilewise.solver.scoring import pick_columns
assert pick_columns(np.array([[5, 6, 7]], np.uint8), np.array([2, 0]))[0, :2].tolist() == [7, 5]"""
    ended = subprocess.run([sys.executable, "-B", "-c", code], capture_output=True, text=True)
    assert ended.returncode == 0
    return "Compiling" in ended.stderr


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_damaged_machine_code_is_compiled_again(cache):
    assert compiles()
    (path,) = cache.glob("*/*")
    good = path.read_bytes()
    flipped = bytearray(good)
    flipped[len(good) // 10] ^= 1
    for damaged in (good[: len(good) // 2], flipped):
        path.write_bytes(damaged)
        assert compiles()
    assert not compiles()


def test_a_cache_that_is_full_costs_only_time(cache):
    assert compiles(FULL_DISK)
    assert not list(cache.glob("*/*"))


def test_old_folders_of_code_are_removed(cache):
    old, recent, foreign = (cache / f"kernels-{end}" for end in ("0" * 12, "1" * 12, "mine"))
    for folder in (old, recent, foreign):
        folder.mkdir(parents=True)
    os.utime(old, (0, 0))
    os.utime(foreign, (0, 0))
    assert compiles()
    assert [folder.exists() for folder in (old, recent, foreign)] == [False, True, True]


@pytest.mark.parametrize(
    ("line", "key"),
    [
        ("optimize catch=02222 --tree", "total"),
        ("bench --word-limit 2 --notes", "games"),
        ("train --iterations 0 --train-size 2 --eval-size 2 --out", "weights"),
    ],
)
@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a full device")
def test_a_result_that_cannot_be_saved_comes_with_its_error(cli, line, key):
    failed = cli(line, "/dev/full", "--json")
    assert (failed.status, key in failed.json) == (2, True)
    assert "Can't write /dev/full" in failed.json["error"]
    assert cli(line, "/dev/full").out
