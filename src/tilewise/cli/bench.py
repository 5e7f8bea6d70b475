"""`bench`."""

from pathlib import Path
from typing import Annotated

import typer
from rich.table import Table
from rich.text import Text

import tilewise
from tilewise.cli import options as opt
from tilewise.cli.output import out, plain_table, print_json, progress_bar, say
from tilewise.cli.verify import WordsIfGiven, tree_start
from tilewise.core.files import check_writable, write_json, write_text
from tilewise.lab import reports
from tilewise.lab.benchmark import Report, bench_tree, evenly_spaced
from tilewise.lexicons.shipped import Shipped
from tilewise.solver.strategies import DEFAULT, Builtin
from tilewise.solver.trees.files import read_tree
from tilewise.solver.trees.record import whereabouts

_BAR_WIDTH = 40

Strategies = Annotated[
    list[str] | None,
    typer.Option(
        "--strategy",
        "--solver",
        metavar="NAME",
        help=f"One of {', '.join(Builtin)}. Repeat it, or use commas, to compare several.",
        rich_help_panel="Strategy",
    ),
]


def bench(
    strategies: Strategies = None,
    tree: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="A tree to play, alone or beside --strategy.",
            rich_help_panel="Strategy",
        ),
    ] = None,
    opener: Annotated[str | None, typer.Option(metavar="WORD", help="The first guess.")] = None,
    num_seeds: Annotated[int, typer.Option(min=1, max=1000, help="Seeds to pool.")] = 1,
    seed_start: Annotated[int, typer.Option(min=0, help="The first seed.")] = 0,
    word_limit: Annotated[
        int | None, typer.Option(min=1, help="Play only this many answers, evenly spaced.")
    ] = None,
    sample_failed: Annotated[int, typer.Option(min=0, help="Failed words to show.")] = 20,
    per_game: Annotated[bool, typer.Option("--per-game", help="List every game.")] = False,
    json_out: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the JSON.")] = None,
    notes: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a Markdown summary.")
    ] = None,
    words: WordsIfGiven = None,
    answers: opt.Answers = None,
    guesses: opt.Guesses = None,
    hard: opt.Hard = False,
    strict: opt.Strict = False,
    model_path: opt.ModelPath = None,
    json: opt.Json = False,
) -> None:
    """Play every answer, and report how many guesses it took."""
    asked = strategies or ([] if tree else [DEFAULT])
    names = [name.strip().lower() for text in asked for name in text.split(",")]
    opt.check_model_is_used(names, model_path)
    choosers = {name: tilewise.strategy(name, model_path=model_path) for name in names}
    for path in filter(None, (json_out, notes)):
        check_writable(path)
    tree_file, rule = read_tree(tree) if tree else None, opt.rule_of(hard, strict)
    if tree_file:
        start = tree_start(tree_file, words, answers, guesses, rule)
    else:
        lists = words or Shipped.CLASSIC
        start = tilewise.start(lists, answers=answers, guesses=guesses, rule=rule)
    played = evenly_spaced(sorted(start.candidates), word_limit)
    seeds = range(seed_start, seed_start + num_seeds)
    runs = [bench_tree(tree_file.tree, start, opener, played, seeds)] if tree_file else []
    for name, chooser in choosers.items():
        with progress_bar(f"Playing {name}") as progress:
            report = tilewise.bench(
                start,
                chooser if name == Builtin.TRAINED else name,
                opener=opener,
                answers=played,
                seeds=seeds,
                progress=progress,
            )
        runs.append(report)
    if json_out:
        write_json(json_out, reports.bench_document(runs, per_game))
    if notes:
        write_text(notes, reports.markdown(runs, sample_failed))
    if json:
        print_json(reports.bench_document(runs, per_game))
    else:
        _show(runs, sample_failed, per_game)


def _show(runs: list[Report], sample: int, per_game: bool) -> None:
    say(reports.conditions(runs[0]), "bold")
    if clues := runs[0].start.clues:
        say(f"From the tree's start, {whereabouts(clues)}. The figures count these guesses too.")
    table = plain_table(*reports.HEADINGS)
    for report in runs:
        table.add_row(*reports.summary(report))
    out.print(table)
    for report in runs:
        say(f"\n{report.strategy}", "bold")
        out.print(histogram(report.distribution))
        for line in reports.trouble(report, sample):
            say(line)
        lacking = "not in the tree" if report.strategy == "tree" else "not in the lexicon"
        for game in report.played if per_game else ():
            say(f"{game.answer}: {' '.join(game.guesses) or lacking}")


def histogram(distribution: dict[int, int]) -> Table:
    table = plain_table("Guesses", "Games", "", text_columns=(2,))
    block = "#" if out.options.ascii_only else "█"
    for turns, games in distribution.items():
        width = -(-_BAR_WIDTH * games // max(distribution.values()))
        table.add_row(str(turns), f"{games:,}", Text(block * width, "green"))
    return table
