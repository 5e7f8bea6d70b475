"""Runs over all openers that are killed, resumed, and spread over a cluster."""

import errno
import json
import os
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest
from distributed import LocalCluster

import tilewise as tw
from tilewise.solver.exact import checkpoint, cluster
from tilewise.solver.exact.engine import Stopped
from tilewise.solver.exact.ranking import Contenders, Ranking

RECORDS = Path(__file__).parents[2] / "benchmarks" / "records"

# Part of the search below, as version 1 saved it. Never make it again.
VERSION_1 = Path(__file__).parents[1] / "fixtures" / "checkpoint-v1.json"


@pytest.fixture(scope="module")
def start():
    answers = tw.start("original").lexicon.answers
    return tw.Position(tw.Lexicon(answers[::2], answers))


@pytest.fixture(scope="module")
def expected(start):
    return tw.optimize(start, top=3)


def test_a_killed_run_resumes(cli, tmp_path):
    path, line = tmp_path / "run.json", "optimize --words original --guesses answers --top 9 --json"
    command = [sys.executable, "-m", "tilewise", *line.split(), "--checkpoint", path]
    with subprocess.Popen([*command, "--threads", "1"], stdout=subprocess.DEVNULL) as process:
        while not path.exists() and process.poll() is None:
            time.sleep(0.01)
        process.kill()
    saved = json.loads(path.read_text())
    assert 0 < len(saved["totals"]) + len(saved["bounds"]) < 2315
    resumed, fresh = cli(line, "--checkpoint", path).json, cli(line).json
    assert resumed.pop("nodes") < fresh.pop("nodes")
    assert resumed == fresh


def test_version_1_resumes(tmp_path):
    position = tw.start("original", rule="strict").after("crane=00000")
    path, saved = shutil.copy(VERSION_1, tmp_path), json.loads(VERSION_1.read_text())
    resumed, fresh = (
        tw.optimize(position, top=3, threads=1, checkpoint=checkpoint)
        for checkpoint in (path, None)
    )
    assert (resumed.ranking, resumed.tree) == (fresh.ranking, fresh.tree)
    assert resumed.nodes < fresh.nodes
    assert json.loads(Path(path).read_text())["totals"].items() >= saved["totals"].items()


def test_a_search_outlives_a_checkpoint_that_fails(start, expected, tmp_path, monkeypatch, caplog):
    def fail(_):
        raise OSError(errno.ENOSPC, "No space left")

    monkeypatch.setattr(os, "fsync", fail)
    monkeypatch.setattr("tilewise.solver.exact.checkpoint.SECONDS_BETWEEN_SAVES", 0)
    assert tw.optimize(start, top=3, checkpoint=tmp_path / "run.json").ranking == expected.ranking
    assert caplog.text.count("No space left. Going on without saving.") == 1


def test_an_opener_that_was_priced_alone_gives_the_others_a_ceiling(start, expected, tmp_path):
    path, (leader, *_) = tmp_path / "run.json", expected.ranking
    for _ in range(2):
        tw.optimize(start, leader.word, checkpoint=path)
    assert json.loads(path.read_text())["totals"] == {leader.word: leader.total}
    assert tw.optimize(start, checkpoint=path).ranking == [leader]
    assert list(json.loads(path.read_text())["totals"]) == [leader.word]


def test_a_stopped_run_names_a_saved_total_that_its_tree_misses(cli, tmp_path, monkeypatch):
    def stop(*_):
        raise Stopped

    cli("optimize --opener audio --checkpoint", path := tmp_path / "run.json")
    monkeypatch.setattr("tilewise.solver.exact.one_round.best_opener", stop)
    monkeypatch.setenv("TILEWISE_EFFORT", "0.05")  # too little to build the exact tree again
    printed = " ".join(cli("optimize --checkpoint", path).out.split())
    assert "AUDIO is known to reach 8,378. --opener audio gives that tree." in printed
    assert printed.endswith(" to 8,378.")


def test_lost_openers_serve_either_objective(tmp_path):
    path, position = tmp_path / "run.json", tw.start("original", rule="hard").after("catch=02222")
    first = tw.optimize(position, objective="worst", max_guesses=4, checkpoint=path)
    again = tw.optimize(position, max_guesses=4, checkpoint=path)
    assert (first.winnable, again.winnable) == (False, False)
    assert set(json.loads(path.read_text())["bounds"].values()) == {2**30}


def test_a_checkpoint_serves_a_longer_ranking(start, expected, tmp_path):
    tw.optimize(start, checkpoint=tmp_path / "run.json")
    assert tw.optimize(start, top=3, checkpoint=tmp_path / "run.json").ranking == expected.ranking


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"rule": "hard"}, "other rule"),
        ({"format": "something"}, "another kind of file"),
        ({"totals": {"blimp": 1}}, "damaged"),
        ({"bounds": None}, "damaged"),
    ],
)
def test_a_wrong_checkpoint_is_refused_and_kept(original, tmp_path, change, cause):
    path, position = tmp_path / "run.json", original.after("catch=02222")
    tw.optimize(position, checkpoint=path)
    path.write_text(text := json.dumps(json.loads(path.read_text()) | change))
    with pytest.raises(tw.FileError, match=cause):
        tw.optimize(position, checkpoint=path)
    assert path.read_text() == text


def test_a_cluster_that_loses_a_worker(start, expected):
    settings = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_port": 0}
    with LocalCluster(n_workers=2, threads_per_worker=1, **settings) as local:
        victim = local.workers[0].process.process._process

        counts = set()

        def kill_one(done, total):
            counts.add(done)
            if len(counts) == 3 and done < total:
                victim.kill()

        optimum = tw.optimize(start, top=3, scheduler=local.scheduler_address, progress=kill_one)
        assert victim.exitcode not in (None, 0)
    assert optimum.proven
    assert (optimum.ranking, optimum.tree) == (expected.ranking, expected.tree)
    assert optimum.nodes < expected.nodes


@pytest.mark.parametrize(
    ("name", "games", "total", "worst"),
    [
        ("12972-tarns", 12_972, 52_762, 6),
        ("12972-chomp-hard", 12_972, 60_705, 7),
        ("14855-tarns", 14_855, 61_065, 6),
    ],
)
def test_the_record_trees_hold(cli, name, games, total, worst):
    result = cli("verify --json", RECORDS / f"{name}.json").json
    assert (result["games"], result["total"], result["worst"]) == (games, total, worst)


def test_the_record_checkpoint_leaves_no_opener_open(tmp_path):
    start = tw.start("original", answers="all")
    ranking = Ranking(Contenders(start), 1)
    checkpoint.Checkpoint(shutil.copy(RECORDS / "12972.json", tmp_path), start, None, ranking)
    assert list(ranking.open_guesses()) == []
    assert (ranking.leaders(), ranking.lower_bound()) == ([("tarns", 52_762)], 52_762)


def test_a_scheduler_that_is_not_there(start, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(tw.TilewiseError, match="Can't reach a Dask scheduler"):
            tw.optimize(start, scheduler=f"tcp://127.0.0.1:{deaf.getsockname()[1]}")
