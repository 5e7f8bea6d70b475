"""`friends`: each player's opener, from the colours of their grids."""

from typing import Annotated

from rich.text import Text

from tilewise.cli import options as opt
from tilewise.cli.output import out, percent, plain_table, say, wrap
from tilewise.cli.params import Argument
from tilewise.cli.people import MemberOptions
from tilewise.cli.streams import print_json
from tilewise.cli.terminal import invite_paste
from tilewise.core.calendar import date_of
from tilewise.core.errors import TilewiseError
from tilewise.core.words import upper
from tilewise.crowd.friends import Friend
from tilewise.crowd.survey import People, Survey
from tilewise.operations.crowd import friends_json
from tilewise.shares.reasons import skipped_line

_CHANGES_SHOWN, _ENOUGH_GAMES = 4, 10


def friends(
    lists: opt.Lists,
    source: opt.HistorySource,
    members: MemberOptions,
    files: Annotated[
        list[str] | None,
        Argument(metavar="[FILE]...", help="A chat's export; `-` is standard input."),
    ] = None,
    json: opt.Json = False,
) -> None:
    """Show the word that each player of a chat opens with, and when they changed it."""
    if not (files or members.group):
        raise TilewiseError("Give a chat's export, or a kept group with --group.")
    invite_paste(files or [])
    people = People(members.group, members.merge or (), date_order=members.date_order)
    survey = Survey(lists.choices(source), people=people).read(files or ())
    if json:
        print_json(friends_json(survey))
        return
    found = survey.friends()
    table = plain_table("Player", "Games", "Opener", "Chance", "Since", text_columns=(0, 2, 4))
    for friend in found:
        table.add_row(Text(friend.name), f"{friend.games:,}", *_opener(friend))
    out.print(table)
    if changed := [f"{friend.name}: {text}." for friend in found if (text := _changes(friend))]:
        say("\nEarlier openers", "bold")
        for line in changed:
            wrap(line)
    if survey.skipped:
        say(skipped_line(survey.skipped), "dim")


def _opener(friend: Friend) -> tuple[str, str, str]:
    if friend.repeats_answer:
        return "the last answer", percent(friend.probability), ""
    if not friend.opener:
        return "varies" if friend.games >= _ENOUGH_GAMES else "not known yet", "", ""
    is_dated = friend.spells and friend.spells[-1].opener == friend.opener
    since = str(date_of(friend.spells[-1].since)) if is_dated else ""
    return upper(friend.opener), percent(friend.probability), since


def _changes(friend: Friend) -> str:
    """The latest openers in order, unless the table says it all."""
    if [spell.opener for spell in friend.spells] in ([], [friend.opener]):
        return ""
    spells = [f"{upper(word)} from {date_of(since)}" for word, since in friend.spells]
    return ", ".join(["..."] * (len(spells) > _CHANGES_SHOWN) + spells[-_CHANGES_SHOWN:])
