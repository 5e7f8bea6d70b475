"""Judging strategies: benchmarks, training and the table of feedback."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, nullcontext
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
from tilewise.lab.bots.bot import Bot
from tilewise.lab.losses import USUAL_COUNT, Loss
from tilewise.lab.playing import entered
from tilewise.lab.records import Fault
from tilewise.lab.results import Report, Run
from tilewise.lab.trials import Trial
from tilewise.lexicons.choices import Choices, named_lexicon
from tilewise.lexicons.shipped import Shipped
from tilewise.solver.scoring import feedback

FEEDBACK_COLUMNS = ("answer", "feedback")
MOST_SERVED = 3_000

Watching = Callable[[str], AbstractContextManager[Progress]]
"""Gives the progress of the step with a given label."""


def bench(
    trial: Trial,
    entrants: Sequence[StrategyChoice | Bot],
    watching: Watching = lambda _: nullcontext(silent),
    losses: int | None = None,
    deterministic: bool = False,
) -> list[Run]:
    """A run of the trial's tree, if it has one, and of each strategy and bot.

    A bot is a program, so none may ever be made from a request. `deterministic` is for the bots.
    `losses` is how many positions to list: by default a few for a bot, and otherwise none.
    """
    players = [e if isinstance(e, Bot) else e.build() for e in dict.fromkeys(entrants)]
    _ = trial.opening  # reads the lists and checks the opener, before any bot is started
    with ExitStack() as stack:
        # The bots are started before any game, so that one that can't start wastes no time.
        ready = [stack.enter_context(entered(player, trial.schedule)) for player in players]
        runs = [_judged(trial.play_tree(), losses or 0, watching)] if trial.tree else []
        for player, running in zip(players, ready, strict=True):
            is_bot = isinstance(player, Bot)
            with watching(f"Playing {player.name}") as progress:
                report = trial.play(running, deterministic or not is_bot, progress)
            usual = USUAL_COUNT if is_bot else 0
            runs.append(_judged(report, usual if losses is None else losses, watching))
    return runs


def _judged(report: Report, losses: int, watching: Watching) -> Run:
    """If no losses are wanted nothing is searched, so a plain benchmark stays quick."""
    if not losses:
        return Run(report, report.gap(search=False), None)
    with watching("Comparing with best play") as progress:
        return Run(report, report.gap(), report.losses(losses, progress))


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


def bench_json(runs: Sequence[Run], per_game: bool = False) -> Json:
    jsons = [_report_json(run.report, per_game) | _comparison_json(run) for run in runs]
    return jsons[0] if len(jsons) == 1 else {"runs": jsons}


def _comparison_json(run: Run) -> Json:
    json: Json = {"gap": run.gap._asdict(), "losses": None}
    if run.losses:
        json["losses"] = run.losses._asdict() | {"worst": list(map(_loss_json, run.losses.worst))}
    return json


def _loss_json(loss: Loss) -> Json:
    return loss._asdict() | {"clues": [clue._asdict() for clue in loss.clues]}


def _fault_json(fault: Fault) -> Json:
    details = {"cause": fault.cause, "message": fault.message, "stderr": fault.stderr}
    return fault.game._asdict() | details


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
        "faults": list(map(_fault_json, report.faults)),
        "unplayed": report.unplayed,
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
