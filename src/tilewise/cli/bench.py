"""`bench`."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from rich.table import Table

import tilewise
from tilewise.cli import options as opt
from tilewise.cli.groups import grouped
from tilewise.cli.output import bar, out, plain_table, print_json, progress_bar, say
from tilewise.cli.verify import tree_start
from tilewise.core.calendar import today
from tilewise.core.errors import TilewiseError
from tilewise.core.writing import check_writable, write_json, write_text
from tilewise.lab import reports
from tilewise.lab.benchmark import Report, bench_tree, evenly_spaced
from tilewise.lab.boards import GAMES, bench_boards
from tilewise.lab.replay import answers_of, parse_puzzles, replay
from tilewise.lexicons.loading import before
from tilewise.solver.strategies import DEFAULT, Builtin
from tilewise.solver.trees.files import read_tree
from tilewise.solver.trees.record import whereabouts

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


@grouped
def bench(
    game: opt.Game,
    past: opt.Past,
    strategies: Strategies = None,
    tree: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="A tree to play, alone or beside --strategy.",
            rich_help_panel="Strategy",
        ),
    ] = None,
    puzzles: Annotated[
        str | None, typer.Option(metavar="A-B", help="Replay these real puzzles instead.")
    ] = None,
    boards: opt.BoardCount = 1,
    games: Annotated[
        int | None, typer.Option(min=1, help=f"Games to draw for several boards. Default: {GAMES}.")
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
    model_path: opt.ModelPath = None,
    json: opt.Json = False,
) -> None:
    """Play every answer or some real puzzles, and report how many guesses it took."""
    asked = strategies or ([] if tree else [DEFAULT])
    names = [name.strip().lower() for text in asked for name in text.split(",")]
    opt.check_model_is_used(names, model_path)
    choosers = {name: tilewise.strategy(name, model_path=model_path) for name in names}
    for path in filter(None, (json_out, notes)):
        check_writable(path)
    seeds = range(seed_start, seed_start + num_seeds)
    runs: list[Report] = []
    _check_together(puzzles, tree, past, boards, games)
    if boards > 1:
        play = partial(bench_boards, game.start(), boards, games or word_limit or GAMES)
    elif puzzles is None:
        tree_file = read_tree(tree) if tree else None
        start = tree_start(tree_file, game) if tree_file else game.start()
        words = evenly_spaced(sorted(start.candidates), word_limit)
        runs += [bench_tree(tree_file.tree, start, opener, words, seeds)] if tree_file else []
        play = partial(tilewise.bench, start, answers=words)
    else:
        play = _replayer(evenly_spaced(parse_puzzles(puzzles), word_limit), game, past)
    for name, chooser in choosers.items():
        with progress_bar(f"Playing {name}") as progress:
            strategy = chooser if name == Builtin.TRAINED else name
            runs.append(play(strategy, opener=opener, seeds=seeds, progress=progress))
    if json_out:
        write_json(json_out, reports.bench_document(runs, per_game))
    if notes:
        write_text(notes, reports.markdown(runs, sample_failed))
    if json:
        print_json(reports.bench_document(runs, per_game))
    else:
        _show(runs, sample_failed, per_game)


def _check_together(
    puzzles: str | None, tree: Path | None, past: opt.Past, boards: int, games: int | None
) -> None:
    if (puzzles is not None) + (tree is not None) + (boards > 1) > 1:
        raise TilewiseError("Use only one of --puzzles, --tree and --boards.")
    if past.history and puzzles is None:
        raise TilewiseError("--history is for real puzzles. Add --puzzles A-B.")
    if games and boards == 1:
        raise TilewiseError("--games is for several boards. On one, use --word-limit.")


def _replayer(puzzles: list[int], game: opt.Game, past: opt.Past) -> "partial[Report]":
    # The store may hold today's answer, and a report would spoil it.
    known = past.known if past.history else before(today(), past.known)
    if not game.is_modelled:
        start = game.start()
        return partial(replay, answers_of(puzzles, known), lambda _: start)
    return partial(replay, answers_of(puzzles, known), partial(game.start_of, past=past))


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
    for turns, games in distribution.items():
        table.add_row(str(turns), f"{games:,}", bar(games / max(distribution.values())))
    return table
