"""`history sync`, `history import`, `history show` and `history remove`."""

from pathlib import Path
from typing import Annotated

from tilewise.cli import options as opt
from tilewise.cli.output import note, progress_bar, say
from tilewise.cli.params import Argument, Option, Subcommands
from tilewise.cli.streams import print_json
from tilewise.core.calendar import date_of
from tilewise.core.text import counted, listed
from tilewise.core.words import Word, parse_word, upper
from tilewise.history.dates import DateOrder
from tilewise.history.importing import AnswerConflict, Imported, import_history
from tilewise.history.stored import PastAnswers, stored_past
from tilewise.operations import history as operations
from tilewise.operations.history import PastAnswersJson, SyncedJson
from tilewise.operations.replies import filled

_CONFLICTS_SHOWN = 20

history = Subcommands(help="Keep the real past answers, which sharpen the advice.")


@history.command()
def sync(
    today: Annotated[
        bool, Option("--today", help="Also store today's answer. It is not shown.")
    ] = False,
    base_url: Annotated[
        str | None,
        Option(metavar="URL", help="The server. Default: `TILEWISE_NYT_URL`, or the NYT's."),
    ] = None,
    timeout: Annotated[
        float, Option(metavar="SECONDS", help="How long to wait for each reply.")
    ] = 10,
    json: opt.Json = False,
) -> None:
    """Download the missing answers, and check those from files. An interrupted run resumes."""
    from tilewise.history.sync import syncing  # httpx is slow to import

    with progress_bar("Downloading") as progress:
        for synced in syncing(base_url, with_today=today, timeout=timeout):
            progress(synced.done, synced.wanted)
    past = stored_past()
    if json:
        counts = {"added": len(synced.added), "replaced": len(synced.replaced)}
        print_json(filled(SyncedJson, past, **counts, failed=[]))
    else:
        fetched = counted(synced.fetched, "answer")
        say(f"Downloaded {fetched}." if synced.fetched else "Nothing to download.")
        if synced.replaced:
            say(f"The NYT's replace the stored answers of: {listed(sorted(synced.replaced))}.")
        say(_completeness(past))


@history.command("import")
def import_(
    file: Annotated[Path, Argument(metavar="FILE", help="CSV, JSON or a plain dated list.")],
    date_order: Annotated[
        DateOrder | None,
        Option(case_sensitive=False, help="How to read 01/02/2022. Default: detected."),
    ] = None,
    shift: Annotated[
        int, Option(metavar="N", help="Add to each puzzle number: -1 if CIGAR is number 1.")
    ] = 0,
    replace: Annotated[
        bool, Option("--replace", help="Let the file overwrite answers that differ.")
    ] = False,
    json: opt.Json = False,
) -> None:
    """Add the answers of a file. Rows that conflict with the store are reported."""
    imported = import_history(file, date_order, replace, shift)
    if json:
        print_json(operations.imported_json(imported))
    else:
        _show_imported(imported, replace)
        say(_completeness(stored_past()))


@history.command()
def show(
    word: Annotated[
        str | None, Argument(metavar="[WORD]", help="Show when this word was the answer.")
    ] = None,
    top: Annotated[
        int, Option("--top", "--last", min=0, help="How many of the latest answers to list.")
    ] = 10,
    everything: Annotated[bool, Option("--all", help="List every past answer.")] = False,
    json: opt.Json = False,
) -> None:
    """List or search the answers before today."""
    past, wanted = stored_past(), word and parse_word(word)
    answers = past.newest_first(word)[: None if word or everything else top]
    if json:
        days = [{"puzzle": n, "date": str(date_of(n)), "answer": each} for n, each in answers]
        search = {"word": wanted, "used": bool(answers)} if wanted else {}
        print_json(filled(PastAnswersJson, past, **search, answers=days))
        return
    if wanted:
        say(_verdict(wanted, [puzzle for puzzle, _ in answers], past))
    elif answers:
        say("\n".join(f"{n:>5}  {date_of(n)}  {upper(answer)}" for n, answer in answers))
    say(_completeness(past), "dim")


@history.command()
def remove(
    puzzles: Annotated[str, Argument(metavar="A-B", help="The puzzles, such as 1881-1891.")],
    json: opt.Json = False,
) -> None:
    """Remove stored answers. A sync fetches them again."""
    done = operations.remove_answers(operations.AnswersRequest(puzzles=puzzles))
    if json:
        print_json(done)
    else:
        say(f"Removed {counted(done['removed'], 'answer')}.")


def _verdict(word: Word, puzzles: list[int], past: PastAnswers) -> str:
    if puzzles:
        days = " and ".join(f"puzzle {puzzle} ({date_of(puzzle)})" for puzzle in puzzles)
        return f"{upper(word)} was the answer of {days}."
    if past.missing:
        return f"{upper(word)} is not among the stored answers before today."
    return f"{upper(word)} has not been the answer before today."


def _show_imported(imported: Imported, replace: bool) -> None:
    conflicts = imported.conflicts
    replaced = f", {imported.replaced:,} replaced" if replace or imported.replaced else ""
    say(
        f"Added {counted(imported.added, 'answer')}; {imported.unchanged:,} already stored"
        f"{replaced}, {counted(len(conflicts), 'conflict')}."
    )
    if imported.skipped:
        say(f"Skipped {counted(imported.skipped, 'word')} with no date or puzzle number.")
    for conflict in conflicts[:_CONFLICTS_SHOWN]:
        say(_conflict_line(conflict))
    if conflicts[_CONFLICTS_SHOWN:]:
        say(f"And {len(conflicts) - _CONFLICTS_SHOWN:,} more, which --json lists.")
    if conflicts and not replace:
        note("What came first was kept. --replace lets the file overwrite the store.")


def _conflict_line(conflict: AnswerConflict) -> str:
    day = f"On {conflict.place}, puzzle {conflict.puzzle} ({date_of(conflict.puzzle)})"
    if conflict.stored and conflict.given:
        return f"{day} is stored as {upper(conflict.stored)}, not {upper(conflict.given)}."
    return f"{day} is stored with another answer. Both stay hidden until that day is over."


def _completeness(past: PastAnswers) -> str:
    doubt = f" Nothing confirms the numbers of {past.unconfirmed:,}; history sync checks them."
    return _coverage(past) + doubt * bool(past.unconfirmed)


def _coverage(past: PastAnswers) -> str:
    if not past.missing:
        return f"The history is complete: {counted(len(past.answers), 'answer')} before today."
    fix = "Run history sync, or history import FILE."
    if not past.answers:
        return f"No past answers are stored. {fix}"
    gaps = (f"{first}-{last}" if first < last else first for first, last in past.gaps)
    return (
        f"The history has {len(past.answers):,} of the {past.today:,} answers before today; "
        f"missing: {listed(gaps, 4)}. {fix}"
    )
