"""`groups add`, `groups show`, `groups merge` and `groups remove`."""

from os.path import isfile
from typing import Annotated

from rich.table import Table

from tilewise.cli import options as opt
from tilewise.cli.doubts import insist
from tilewise.cli.output import out, plain_table, say, wrap
from tilewise.cli.params import Argument, Option, Subcommands
from tilewise.cli.streams import print_json
from tilewise.cli.terminal import invite_paste, is_interactive
from tilewise.core.calendar import date_of, parse_day
from tilewise.core.errors import TilewiseError
from tilewise.core.text import counted, listed
from tilewise.leagues import groups as kept_groups
from tilewise.leagues.groups import Group, Update
from tilewise.operations.leagues import AdditionJson, GroupJson, GroupsJson
from tilewise.operations.replies import filled
from tilewise.shares.reasons import NO_AUTHOR, skipped_line

groups = Subcommands(help="Keep a chat's players and results, for `--group`.")

_Group = Annotated[str, Argument(metavar="NAME", help="The group, such as family.")]


@groups.command()
def add(
    group: _Group,
    files: Annotated[
        list[str] | None,
        Argument(metavar="[FILE]...", help="A chat's export. Default: pasted messages."),
    ] = None,
    name: Annotated[
        str | None, Option(metavar="PLAYER", help="Whose the shares without an author are.")
    ] = None,
    merge: opt.Merges = None,
    new_player: Annotated[
        list[str] | None,
        Option(metavar="PLAYER", help="Not a kept player of a similar name. Repeatable."),
    ] = None,
    date_order: opt.DayAndMonth = None,
    json: opt.Json = False,
) -> None:
    """Make a group, or add to it. Exports may overlap, and no text of the chat is kept."""
    if "." in group and isfile(group):  # noqa: PTH113 (unlike `Path`, it takes any text)
        raise TilewiseError(
            f"Name the group before the file: `tilewise groups add family {group}`."
        )
    files = files or ["-"]
    invite_paste(files)
    update = kept_groups.add_to_group(
        group,
        *files,
        name=name,
        merges=merge or (),
        new_players=new_player or (),
        date_order=date_order,
    )
    if json:
        print_json(filled(AdditionJson, update))
    else:
        _show_update(update)


@groups.command()
def show(
    group: Annotated[
        str | None, Argument(metavar="[NAME]", help="Default: list all the groups.")
    ] = None,
    json: opt.Json = False,
) -> None:
    """List the groups, or the players of one."""
    kept = kept_groups.groups(group)
    if json:
        print_json(filled(GroupsJson, groups=kept))
    elif group is not None:
        _show_players(kept[0])
    elif kept:
        _show_groups(kept)
    else:
        say("No group is kept. Try `tilewise groups add family chat.txt`.")


@groups.command()
def merge(
    group: _Group,
    merges: Annotated[
        list[str], Argument(metavar="A=B...", help="Count the player A as B, or rename A.")
    ],
    json: opt.Json = False,
) -> None:
    """Join two spellings of one person, for good."""
    if len(merges) == 2 and "=" not in "".join(merges):
        merges = ["=".join(merges)]
    merged = kept_groups.merge_players(group, *merges)
    if json:
        print_json(filled(GroupJson, merged))
    else:
        _show_players(merged)


@groups.command()
def remove(
    group: _Group,
    name: Annotated[
        str | None, Option(metavar="PLAYER", help="Remove only this player's results.")
    ] = None,
    puzzle: Annotated[
        str | None, Option(metavar="N", help="Remove only the results of this puzzle.")
    ] = None,
    yes: opt.Yes = False,
    json: opt.Json = False,
) -> None:
    """Remove a group, or some of its results."""
    number = None if puzzle is None else parse_day(puzzle)
    if not (yes or json) and is_interactive():
        doomed = kept_groups.remove_group(group, name=name, puzzle=number, dry_run=True)
        what = "the group" if name is None and puzzle is None else "from"
        insist(f"Remove {what} {group}: {counted(doomed, 'result')}? That can't be undone.")
    removed = kept_groups.remove_group(group, name=name, puzzle=number)
    if json:
        print_json({"removed": removed})
    elif name is None and puzzle is None:
        say(f"Removed the group {group}, with {counted(removed, 'result')}.")
    else:
        say(f"Removed {counted(removed, 'result')} from {group}.")


def _show_update(update: Update) -> None:
    added = counted(update.added, "result")
    if update.created:
        say(f"Made the group {update.group.name}, with {added}.")
        out.print(_players_table(update.group))
    else:
        say(f"Added {added} to {update.group.name}; {update.unchanged:,} already kept.")
    if update.new_players and not update.created:
        wrap(f"New in the group: {listed(update.new_players)}.")
        wrap("If that is a kept player, join the two with `tilewise groups merge`.", "dim")
    if update.conflicts:
        clashes = listed(f"{name} {puzzle}" for name, puzzle in update.conflicts)
        wrap(f"These keep their earlier result, which differs: {clashes}.")
        wrap("To replace one, first use `tilewise groups remove` with --name and --puzzle.", "dim")
    if update.skipped:
        hint = " Say whose a share is with --name." if update.skipped[NO_AUTHOR] else ""
        wrap(skipped_line(update.skipped) + hint, "dim")


def _show_players(group: Group) -> None:
    players, results = counted(len(group.players), "player"), counted(group.games, "result")
    say(f"{group.name}: {players}, {results}", "bold")
    out.print(_players_table(group))


def _players_table(group: Group) -> Table:
    also = ["Also known as"] if any(player.spellings for player in group.players) else []
    table = plain_table("Name", "Games", "First", "Last", *also, text_columns=(0, 2, 3, 4))
    for name, games, first, last, spellings in group.players:
        days = str(date_of(first)), str(date_of(last))
        table.add_row(name, f"{games:,}", *days, *([", ".join(spellings)] if also else []))
    return table


def _show_groups(kept: list[Group]) -> None:
    table = plain_table("Group", "Players", "Results", "Last", text_columns=(0, 3))
    for group in kept:
        last = date_of(max(player.last for player in group.players))
        table.add_row(group.name, f"{len(group.players):,}", f"{group.games:,}", str(last))
    out.print(table)
