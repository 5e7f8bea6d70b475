"""Groups that are kept in the store: their players' names and results, and nothing else."""

import re
import sqlite3
from collections import Counter
from collections.abc import Iterable
from itertools import count
from typing import NamedTuple

from tilewise.core.calendar import chosen_puzzle, today
from tilewise.core.errors import TilewiseError
from tilewise.core.rules import Rule, rule_of
from tilewise.core.share import Entry, Post
from tilewise.core.text import MAX_NAME, counted, display_name, listed, quoted
from tilewise.core.words import TURNS
from tilewise.history.dates import date_order_named
from tilewise.leagues.chat import (
    Found,
    NamelessError,
    is_signed,
    read_numbered,
    signed_only,
    unsigned_clash,
)
from tilewise.leagues.roster import Conflict, Player, Roster, note_guesses
from tilewise.shares.fields import name_key
from tilewise.shares.files import Source
from tilewise.shares.share_filter import ShareFilter
from tilewise.storage import store

MAX_PLAYERS = 1000

_GRID = re.compile(r"(?:[012]{5}(?: [012]{5}){0,5})?")
_GUESSES = range(1, TURNS + 1)
_INSERT = """INSERT INTO games (player, id, puzzle, rule, patterns, guesses, won, archive)
    VALUES (?1, ?2, ?2, ?3, ?4, ?5, ?6, ?7)"""


class Member(NamedTuple):
    name: str
    games: int
    first: int
    last: int
    """The first and the last puzzle played."""
    spellings: list[str]
    """The other names that count as this player, in lower case."""


class Group(NamedTuple):
    name: str
    players: list[Member]

    @property
    def games(self) -> int:
        return sum(player.games for player in self.players)


class Update(NamedTuple):
    group: Group
    """After the update."""
    created: bool
    added: int
    unchanged: int
    conflicts: list[Conflict]
    new_players: list[str]
    matched: dict[str, str]
    """The player for each name that was matched by a first name or by its grids."""
    skipped: Counter[str]


def groups(name: str | None = None) -> list[Group]:
    """All the kept groups, or the one of that name."""
    with store.reading() as connection:
        names = _names(connection) if name is None else [_existing(connection, name)]
        return [_summary(each, _load(connection, each)) for each in names]


def kept_roster(name: str | None) -> Roster:
    """The players of the group of that name. Without a name, nobody."""
    if name is None:
        return Roster()
    with store.reading() as connection:
        return Roster(_load(connection, _existing(connection, name)))


def add_to_group(
    group: str,
    *sources: Source,
    name: str | None = None,
    merges: Iterable[str] = (),
    new_players: Iterable[str] = (),
    date_order: str | None = None,
) -> Update:
    """Make the group, or add to it: all that is new, or nothing. A kept result never changes.

    `name` says whose the shares without an author are. `new_players` are not taken for a kept
    player with a similar name.
    """
    group = _checked_name(group)
    if not sources:
        raise TilewiseError("Give the shares to add: a chat's export, or its copied messages.")
    share_filter = ShareFilter(today(), date_order_named(date_order), skips_future=True)
    files = _signed(
        read_numbered(sources, share_filter), name, share_filter.skipped
    )  # before the store is locked
    with store.writing() as connection:
        kept = _find(connection, group)
        roster = Roster(_load(connection, kept) if kept else [], new_players)
        for found in files:
            roster.add(found)
        for merge in merges:
            _merge(roster, merge)
        summary = _save(connection, kept or group, roster.players)
    changes = roster.changes
    note_guesses(changes)
    counts = changes.added, changes.unchanged, changes.conflicts
    new = [player.name for player in changes.new_players]
    return Update(summary, not kept, *counts, new, changes.matched, share_filter.skipped)


def merge_players(group: str, *merges: str) -> Group:
    """For each "A=B", count A as B from now on. Without a player B, that renames A."""
    with store.writing() as connection:
        group = _existing(connection, group)
        roster = Roster(_load(connection, group))
        for merge in merges:
            _merge(roster, merge)
        return _save(connection, group, roster.players)


def remove_group(
    group: str, *, name: str | None = None, puzzle: int | None = None, dry_run: bool = False
) -> int:
    """Remove the group or, of it, only one player's results or one puzzle's. Gives how many.

    A `dry_run` only counts them.
    """
    puzzle = None if puzzle is None else chosen_puzzle(puzzle)
    with store.writing() as connection:
        group = _existing(connection, group)
        roster = Roster(_load(connection, group))
        players = roster.players if name is None else [roster.find(name)]
        doomed = [(p, n) for p in players for n in p.entries if puzzle in (None, n)]
        if not doomed and puzzle is not None:
            whose = group if name is None else players[0].name
            raise TilewiseError(f"{quoted(whose)} has no result of puzzle {puzzle}.")
        for player, number in doomed:
            del player.entries[number]
        if not dry_run:
            _save(connection, group, [player for player in roster.players if player.entries])
    return len(doomed)


def groups_in(connection: sqlite3.Connection) -> dict[str, list[Player]]:
    """The players of each group in any store."""
    return {_checked_name(name): _load(connection, name) for name in _names(connection)}


def join_groups(source: sqlite3.Connection, own: sqlite3.Connection) -> Counter[str]:
    """Add the groups of another store, matching players by their names. A kept result stays."""
    outcomes: Counter[str] = Counter()
    for name, incoming in groups_in(source).items():
        name = _find(own, name) or name
        players = _load(own, name)
        unmatched = players.copy()
        for player in incoming:
            namesakes = [held for held in unmatched if held.spellings & player.spellings]
            if held := max(namesakes, key=lambda each: each.name == player.name, default=None):
                unmatched.remove(held)
            else:
                players.append(held := Player(player.id, player.name))
            outcomes.update(
                store.outcome(held.entries.get(n), e) for n, e in player.entries.items()
            )
            for puzzle, entry in player.entries.items():
                kept = held.entries.setdefault(puzzle, entry)
                if kept.guesses == entry.guesses and not kept.rows:  # a score gains its grid
                    held.entries[puzzle] = entry
            held.spellings |= player.spellings
            held.accounts |= player.accounts
        _save(own, name, players)
    return outcomes


def _checked_name(name: str) -> str:
    if display_name(name) != name.strip() or not name.strip("-. ") or "/" in name:
        raise TilewiseError(
            f"{quoted(name)} can't name a group. Use a word such as family: up to {MAX_NAME} "
            "characters, and no slash."
        )
    return name.strip()


def _signed(files: list[Found], name: str | None, skipped: Counter[str]) -> list[Found]:
    """The entries that have an author, with `name` for those that lack one."""
    bare = [entry for found in files for post, entry in found if not is_signed(post)]
    if name is None:
        if not any(files := signed_only(files, skipped)):
            raise NamelessError(
                "These shares have no author. Copy several messages at once, so that they come "
                "with names, or add each person's apart.",
                tip="Say whose they are with --name.",
            )
        return files
    if not (shown := display_name(name)):
        raise TilewiseError("The player's name is empty.")
    if not bare:
        raise TilewiseError(
            f"These shares have their authors, so none can be given to {quoted(name)}.",
            tip="Leave out --name.",
        )
    if (clash := unsigned_clash(files)) is not None:
        raise TilewiseError(
            f"Puzzle {clash} has different results, so they can't all be by {quoted(name)}. "
            "Add each person's apart."
        )
    return [*signed_only(files, Counter()), [(Post("", name=shown), entry) for entry in bare]]


def _merge(roster: Roster, merge: str) -> None:
    """A merge that would lose a result is refused."""
    if conflicts := roster.merge(merge):
        puzzles = listed(puzzle for _, puzzle in conflicts)
        raise TilewiseError(
            f"{quoted(merge, 80)} may be two people: they have different results on "
            f"{counted(len(conflicts), 'puzzle')} ({puzzles}). Nothing was changed.",
            tip="If they are one, first remove the wrong results: "
            "`tilewise groups remove GROUP --name PLAYER --puzzle N`.",
        )


def _summary(name: str, players: list[Player]) -> Group:
    members = [
        Member(
            player.name,
            len(player.entries),
            min(player.entries),
            max(player.entries),
            sorted(player.spellings - {name_key(player.name)}),
        )
        for player in players
    ]
    return Group(name, sorted(members, key=lambda member: member.name.casefold()))


# The store has a group for as long as it has players.


def _names(connection: sqlite3.Connection) -> list[str]:
    rows = connection.execute("SELECT DISTINCT group_name FROM players")
    return sorted((name for (name,) in rows), key=str.casefold)


def _find(connection: sqlite3.Connection, name: str) -> str | None:
    """The group's name as it is stored, given in any letter case."""
    return next((kept for kept in _names(connection) if name_key(kept) == name_key(name)), None)


def _existing(connection: sqlite3.Connection, name: str) -> str:
    if kept := _find(connection, name):
        return kept
    names = _names(connection)
    others = f"The groups are: {listed(map(quoted, names))}." if names else "None is kept yet."
    tip = "" if names else "Keep one with `tilewise groups add NAME FILE`."
    raise TilewiseError(f"There is no group {quoted(name)}. {others}", tip)


def _load(connection: sqlite3.Connection, group: str) -> list[Player]:
    query = "SELECT id, name, spellings, accounts FROM players WHERE group_name = ? ORDER BY id"
    players = []
    for number, name, spellings, accounts in connection.execute(query, [group]).fetchall():
        # An imported file may have put any text here.
        names = {shown for each in spellings.split("\n") if (shown := display_name(each))}
        name, entries = display_name(name) or "?", _entries(connection, number)
        players.append(Player(name, name, entries, names, set(accounts.split())))
    return players


def _entries(connection: sqlite3.Connection, player: int) -> dict[int, Entry]:
    query = "SELECT puzzle, rule, patterns, guesses, won, archive FROM games WHERE player = ?"
    entries = {}
    for puzzle, rule, grid, guesses, won, archive in connection.execute(
        f"{query} ORDER BY puzzle", [player]
    ):
        if not (isinstance(puzzle, int) and guesses in _GUESSES and _GRID.fullmatch(str(grid))):
            raise sqlite3.DatabaseError(f"a result of player {player} makes no sense")
        result, rows = guesses if won else None, tuple(grid.split())
        entries[puzzle] = Entry(puzzle, rule == Rule.HARD, rows, result, bool(archive))
    if not entries:
        raise sqlite3.DatabaseError(f"player {player} has no result")
    return entries


def _save(connection: sqlite3.Connection, group: str, players: list[Player]) -> Group:
    """Put these players in place of the group's."""
    if len(players) > MAX_PLAYERS:
        raise TilewiseError(f"A group can't have more players than the limit of {MAX_PLAYERS:,}.")
    connection.execute("PRAGMA secure_delete = ON")  # so that a removed name leaves the file
    theirs = "SELECT id FROM players WHERE group_name = ?"
    connection.execute(f"DELETE FROM games WHERE player IN ({theirs})", [group])
    connection.execute("DELETE FROM players WHERE group_name = ?", [group])
    _tell_namesakes_apart(players)
    for player in players:
        spellings, accounts = "\n".join(sorted(player.spellings)), " ".join(sorted(player.accounts))
        row = group, player.name, spellings, accounts
        number = connection.execute("INSERT INTO players VALUES (NULL, ?, ?, ?, ?)", row).lastrowid
        results = (
            (number, n, rule_of(hard), " ".join(rows), guesses or TURNS, bool(guesses), is_archive)
            for n, hard, rows, guesses, is_archive in player.entries.values()
        )
        connection.executemany(_INSERT, results)
    return _summary(group, players)


def _tell_namesakes_apart(players: list[Player]) -> None:
    """Number the second Ann, since a kept player is named by the name alone."""
    used = set()
    for player in players:
        name, numbers = player.name, count(2)
        while name_key(player.name) in used:
            player.name = f"{name[: MAX_NAME - 8]} ({next(numbers)})"
        used.add(name_key(player.name))
