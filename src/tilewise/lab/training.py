"""Fitting the `trained` strategy by random search."""

from dataclasses import dataclass

import numpy as np

from tilewise.core.errors import TilewiseError
from tilewise.core.position import Position
from tilewise.core.progress import Progress, silent
from tilewise.core.words import Word
from tilewise.lab.benchmark import bench
from tilewise.lab.results import Report
from tilewise.solver.baselines import FEATURES, MODEL_FORMAT, MODEL_VERSION, Trained

_FIRST_WEIGHTS = (1.0, 1.0, 1.0, 0.1, -0.5)
_FRESH_SHARE = 0.25
"""This share of the tries starts afresh; the others stay near the best so far."""

_USUAL_SIZE = 500
_NAIVE_SEEDS = range(5)
_FAILURE_COST = 5.0
"""A lost game counts as this many guesses more."""


@dataclass(frozen=True)
class Training:
    """A fitted model, and how it plays the words it was fitted on and others."""

    model: Trained
    train: Report
    evaluation: Report
    naive: Report
    """The baseline, on the evaluation words."""
    iterations: int
    seed: int

    def model_file(self) -> dict[str, object]:
        """The content of the model's file, which `Trained.load` reads."""
        return {
            "format": MODEL_FORMAT,
            "version": MODEL_VERSION,
            "weights": dict(zip(FEATURES, self.model.weights, strict=True)),
            "lexicon": self.train.start.lexicon.name,
            "rule": self.train.start.rule,
            "iterations": self.iterations,
            "seed": self.seed,
            "train": _figures(self.train),
            "eval": _figures(self.evaluation),
            "naive_eval": _figures(self.naive),
        }


def split_words(
    start: Position, train_size: int, eval_size: int, seed: int
) -> tuple[list[Word], list[Word]]:
    """Words to fit on and words to judge on, with none in both."""
    if train_size + eval_size > start.remaining:
        raise TilewiseError(
            f"{train_size:,} training and {eval_size:,} evaluation words are more than the "
            f"{start.remaining:,} answers.",
            tip="Lower --train-size or --eval-size.",
        )
    words = start.lexicon.words_at(np.random.default_rng(seed).permutation(start.candidate_ids))
    return list(words[:train_size]), list(words[train_size : train_size + eval_size])


def train(
    start: Position,
    iterations: int,
    train_size: int | None,
    eval_size: int | None,
    seed: int,
    progress: Progress = silent,
) -> Training:
    """Fit a model. A size that is not given is a quarter of the answers, up to `_USUAL_SIZE`."""
    usual = max(1, min(_USUAL_SIZE, start.remaining // 4))
    fitted_on, judged_on = split_words(start, train_size or usual, eval_size or usual, seed)
    dice = np.random.default_rng(seed)
    model = Trained(_FIRST_WEIGHTS)
    best = bench(start, model, answers=fitted_on)
    for done in range(1, iterations + 1):
        rival = _varied(model, dice)
        report = bench(start, rival, answers=fitted_on)
        if _loss(report) < _loss(best):
            model, best = rival, report
        progress(done, iterations)
    naive = bench(start, "naive", answers=judged_on, seeds=_NAIVE_SEEDS)
    return Training(model, best, bench(start, model, answers=judged_on), naive, iterations, seed)


def _varied(model: Trained, dice: np.random.Generator) -> Trained:
    noise = dice.normal(size=len(FEATURES))
    is_fresh = dice.random() < _FRESH_SHARE
    weights = (
        _FIRST_WEIGHTS + noise if is_fresh else model.weights + noise * dice.uniform(0.02, 0.3)
    )
    return Trained(tuple((weights / np.abs(weights).max()).round(4).tolist()))


def _loss(report: Report) -> float:
    return (report.mean or np.inf) + _FAILURE_COST * (1 - report.solve_rate)


def _figures(report: Report) -> dict[str, object]:
    return {
        "games": report.games,
        "solve_rate": report.solve_rate,
        "mean": report.mean,
        "worst": report.worst,
    }
