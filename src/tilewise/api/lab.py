"""Judging strategies: benchmarks, training and the table of feedback."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import cache, lru_cache

from tilewise.api.advice import StrategyChoice
from tilewise.api.schema import Json
from tilewise.core.errors import TilewiseError
from tilewise.core.lexicon import Lexicon
from tilewise.core.notation import format_pattern
from tilewise.core.progress import Progress, silent
from tilewise.core.rules import rule_of
from tilewise.core.words import Word
from tilewise.lab import training
from tilewise.lab.benchmark import Report
from tilewise.lab.trials import Trial
from tilewise.lexicons.choices import Choices, named_lexicon
from tilewise.lexicons.shipped import Shipped
from tilewise.solver.scoring import feedback

FEEDBACK_COLUMNS = ("answer", "feedback")
MOST_SERVED = 3_000


def bench(
    trial: Trial,
    choosers: Sequence[StrategyChoice],
    watching: Callable[[str], AbstractContextManager[Progress]] = lambda _: nullcontext(silent),
) -> list[Report]:
    """A report on the trial's tree, if it has one, and on each strategy.

    `watching` gives the progress of the strategy with a given name.
    """
    advisers = [chooser.build() for chooser in dict.fromkeys(choosers)]  # before any work
    reports = [trial.play_tree()] if trial.tree else []
    for adviser in advisers:
        with watching(adviser.name) as progress:
            reports.append(trial.play(adviser, progress))
    return reports


def quick_bench_json(strategy: str, words: str, hard: bool, safe: bool = False) -> Json:
    """How a strategy plays all of a lexicon's answers, unless they would hold the pages up."""
    lexicon = named_lexicon(words)
    if len(lexicon.answers) > MOST_SERVED:
        raise TilewiseError(
            f"{lexicon} is past the limit of {MOST_SERVED:,} answers here. "
            "The command `tilewise bench` has none."
        )
    return _benched(StrategyChoice(strategy, safe=safe), lexicon, hard)


@lru_cache(maxsize=128)
def _benched(chooser: StrategyChoice, lexicon: Lexicon, hard: bool) -> Json:
    return bench_json(bench(Trial(Choices(lexicon, rule=rule_of(hard))), [chooser]))


def bench_json(reports: Sequence[Report], per_game: bool = False) -> Json:
    jsons = [_report_json(report, per_game) for report in reports]
    return jsons[0] if len(jsons) == 1 else {"runs": jsons}


def _report_json(report: Report, per_game: bool) -> Json:
    lexicon = report.start.lexicon
    json: Json = {
        "strategy": report.strategy,
        "lexicon": lexicon.name,
        "answers": len(lexicon.answers),
        "guesses": len(lexicon.guesses),
        "rule": report.start.rule,
        "boards": report.boards,
        "opener": report.opener,
        "seeds": report.seeds,
        "games": report.games,
        "solve_rate": report.solve_rate,
        "total": report.total,
        "mean": report.mean,
        "worst": report.worst,
        "failed": report.failed,
        "distribution": report.distribution,
        "hardest": [{"word": word, "mean": mean} for word, mean in report.hardest().items()],
    }
    if report.puzzles:
        json["puzzles"] = {"first": report.puzzles[0], "last": report.puzzles[-1]}
    if per_game:
        json["per_game"] = [game._asdict() | {"solved": game.solved} for game in report.played]
    return json


def train(
    choices: Choices,
    iterations: int,
    train_size: int | None,
    eval_size: int | None,
    seed: int,
    progress: Progress = silent,
) -> training.Training:
    """A fitted `trained` strategy. Its JSON is its `model_file`."""
    start = choices.resolve(Shipped.CLASSIC).start()
    return training.train(start, iterations, train_size, eval_size, seed, progress)


class FeedbackTable:
    """Each answer with each pattern that it can give, but for all green. It may be very long."""

    def __init__(self, choices: Choices, notation: str) -> None:
        self._lexicon = choices.resolve(Shipped.CLASSIC).start().lexicon
        self._written = cache(lambda pattern: format_pattern(pattern, notation))

    def rows(self) -> Iterator[tuple[Word, str]]:
        return ((answer, self._written(pattern)) for answer, pattern in feedback(self._lexicon))

    def json(self) -> Json:
        answer, pattern = FEEDBACK_COLUMNS
        return {"pairs": ({answer: row[0], pattern: row[1]} for row in self.rows())}
