"""`optimize` and `verify`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from tilewise.cli import options as opt
from tilewise.cli.output import note, out, plain_table, progress_bar, saving, say
from tilewise.cli.outputs import output
from tilewise.cli.params import Argument, Option
from tilewise.cli.streams import print_json
from tilewise.core.openings import opening_words
from tilewise.core.position import MAX_CLUES
from tilewise.core.rules import Rule
from tilewise.core.text import counted
from tilewise.core.words import TURNS
from tilewise.lexicons.shipped import Shipped
from tilewise.operations.replies import filled
from tilewise.operations.trees import VerifiedJson, optimum_json
from tilewise.solver.exact import optimize as optimizing
from tilewise.solver.exact.checkpoint import recorded_fold
from tilewise.solver.exact.optimize import CACHE_MB, WEIGHTED_SECONDS
from tilewise.solver.exact.optimum import Objective, Optimum, mean_of
from tilewise.solver.exact.ranking import Opener
from tilewise.storage.writing import check_writable
from tilewise.trees import verification
from tilewise.trees.files import TreeFormat, read_tree, write_tree
from tilewise.trees.setting import start_of
from tilewise.trees.treefile import whereabouts


def _effort(help: str, **settings: Any) -> Any:
    return Option(help=help, rich_help_panel="Effort", **settings)


def optimize(
    rules: opt.Rules,
    clues: opt.Clues = None,
    opener: Annotated[
        str | None, Option(metavar="A[,B]", help="Fix the next guess, or several in turn.")
    ] = None,
    objective: Annotated[
        Objective,
        Option(
            case_sensitive=False,
            help="The fewest guesses on average, or any way to win within --max-guesses.",
        ),
    ] = Objective.MEAN,
    top: Annotated[int, Option(min=1, help="Rank this many openers.")] = 1,
    max_guesses: Annotated[
        int, Option(min=1, max=MAX_CLUES, help="The limit of a game, its clues included.")
    ] = TURNS,
    tree: Annotated[Path | None, output(help="Write the best tree.")] = None,
    tree_format: Annotated[
        TreeFormat | None,
        Option(case_sensitive=False, help="Default: by the suffix of --tree."),
    ] = None,
    breadth: Annotated[
        int | None, _effort("Try only this many guesses a position: an upper bound.", min=1)
    ] = None,
    time_limit: Annotated[
        float | None,
        _effort(
            f"Stop then, with the best so far. On weights: {WEIGHTED_SECONDS}.", metavar="SECONDS"
        ),
    ] = None,
    cache_mb: Annotated[int, _effort("The most memory for the cache.", min=1)] = CACHE_MB,
    threads: Annotated[int | None, _effort("Default: one for each core.", min=1, max=1024)] = None,
    checkpoint: Annotated[
        Path | None,
        output(help="Save progress here, and resume from it.", rich_help_panel="Effort"),
    ] = None,
    scheduler: Annotated[
        str | None, _effort("Spread the openers over a Dask cluster.", metavar="ADDRESS")
    ] = None,
    notation: opt.NotationIn = None,
    json: opt.Json = False,
) -> None:
    """Find the play with the fewest guesses, and prove it."""
    if tree:
        check_writable(tree)
    else:
        opt.note_unused("--tree FILE", tree_format=tree_format)
    choices, clues = rules.choices(), opt.checked_clues(clues)
    if checkpoint and choices.named_fold is None:
        choices = replace(choices, fold=recorded_fold(checkpoint))
    with progress_bar("Answers planned" if opener else "Openers tried") as progress:
        optimum = optimizing.optimize(
            choices.resolve(Shipped.CLASSIC).start().after(*clues, notation=notation),
            opener=opener,
            objective=objective,
            max_guesses=max_guesses,
            top=top,
            breadth=breadth,
            time_limit=time_limit,
            cache_mb=cache_mb,
            threads=threads,
            checkpoint=checkpoint,
            scheduler=scheduler,
            progress=progress,
        )
    with saving(optimum_json(optimum) if json else None, lambda: _show_optimum(optimum, opener)):
        if tree:
            _write(optimum, tree, tree_format)
    if checkpoint and optimum.stopped and not opener:
        note("Run the same command again to resume.")
    is_open = optimum.stopped and not optimum.proven
    if is_open and optimum.position.lexicon.weighted and time_limit is None:
        note(f"On weights the search takes up to {WEIGHTED_SECONDS} s. --time-limit changes that.")


def _write(optimum: Optimum, path: Path, format: TreeFormat | None) -> None:
    if tree_file := optimum.tree_file:
        write_tree(path, tree_file, format)
    note(f"Wrote {path}." if tree_file else f"There is no tree to write to {path}.")


def _show_optimum(optimum: Optimum, opener: str | None) -> None:
    position, limit = optimum.position, counted(optimum.position.limit, "guess")
    say(f"{position.lexicon}, {position.rule} mode, within {limit}", "bold")
    if position.clues:
        say(f"{counted(position.remaining, 'word')} left {whereabouts(position.clues)}")
    fixed = opening_words(position, opener) if opener else ()
    opening = ", ".join(map(position.lexicon.upper, fixed))
    if len(fixed) > 1 and position.rule is not Rule.NORMAL:
        say(f"Where {position.rule} mode forbids the opening's next word, play is free from there.")
    if optimum.tree:
        total = "" if position.lexicon.weighted else f"total {optimum.total:,}, "
        first = opening or position.lexicon.upper(optimum.tree.guess)
        say(f"{first}: {total}mean {optimum.mean:.4f}, worst {optimum.worst}")
    if leader := _unplanned_leader(optimum):
        word = position.lexicon.upper(leader.word)
        say(f"{word} is known to reach {leader.total:,}. --opener {leader.word} gives that tree.")
    say(_verdict(optimum, opening and f" with {opening}", limit))
    if len(optimum.ranking) > 1:
        say()
        _show_ranking(optimum)


def _unplanned_leader(optimum: Optimum) -> Opener | None:
    """The best opener priced, if the search stopped before it had a tree of that total."""
    if optimum.position.lexicon.weighted or not (optimum.total and optimum.ranking):
        return None
    return optimum.ranking[0] if optimum.ranking[0].total < optimum.total else None


def _show_ranking(optimum: Optimum) -> None:
    position = optimum.position
    totals = not position.lexicon.weighted
    table = plain_table("#", "Opener", *["Total"] * totals, "Mean", text_columns=(1,))
    for number, (word, total) in enumerate(optimum.ranking, 1):
        table.add_row(
            str(number), word, *[f"{total:,}"] * totals, f"{total / position.remaining:.4f}"
        )
    out.print(table)


def _verdict(optimum: Optimum, opening: str, limit: str) -> str:
    if optimum.winnable is None:
        return (
            f"Undecided: no way to win within {limit} was found before the search was stopped. "
            "A higher --max-guesses finds a tree sooner."
        )
    if not optimum.winnable:
        return f"Proven: this can't be won within {limit}{opening}."
    if optimum.objective is Objective.WORST:
        return f"Proven: this can be won within {limit}{opening}. The mean may not be the least."
    if optimum.proven:
        # On weights, `hint` may do better by risking a loss on a very unlikely word.
        sure = f" that always wins within {limit}" * optimum.position.lexicon.weighted
        return f"Proven: no play{opening}{sure} does better."
    cause = "the search was stopped" if optimum.stopped else "the search was narrow"
    return f"Unproven, since {cause}: the optimum is {_range(optimum)}."


def _range(optimum: Optimum) -> str:
    if not optimum.position.lexicon.weighted:
        return f"{optimum.lower_bound:,} to {(_unplanned_leader(optimum) or optimum).total:,}"
    return f"{optimum.lower_bound_mean:.4f} to {optimum.mean:.4f}"


def verify(
    rules: opt.Rules,
    tree: Annotated[
        Path, Argument(metavar="TREE", help="JSON, Selby's format or one line per answer.")
    ],
    max_guesses: Annotated[
        int | None,
        Option(min=1, max=MAX_CLUES, help="The limit of a game. Default: the tree's, or 6."),
    ] = None,
    json: opt.Json = False,
) -> None:
    """Replay a tree against the rules, and name its first fault."""
    file = read_tree(tree, rules.choices().named_fold)
    start, limit = start_of(file, rules.choices()), max_guesses or file.max_guesses or TURNS
    figures = verification.verify(file.tree, start, limit)
    weighted_mean = mean_of(file.tree, start) if start.lexicon.weighted else None
    if json:
        weighted = {} if weighted_mean is None else {"weighted_mean": weighted_mean}
        problem = {"lexicon": start.lexicon.name, "max_guesses": limit}
        print_json(filled(VerifiedJson, figures, start, **problem, **weighted))
        return
    after = f", {whereabouts(start.clues)}" if start.clues else ""
    say(f"{start.lexicon}, {start.rule} mode, within {counted(limit, 'guess')}{after}", "bold")
    say(
        f"The tree is valid: {counted(figures.games, 'game')}, total {figures.total:,}, "
        f"mean {figures.mean:.4f}, worst {figures.worst}."
    )
    if weighted_mean is not None:
        say(f"That counts each answer once. By their weights, the mean is {weighted_mean:.4f}.")
