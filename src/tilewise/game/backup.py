"""All that one player has stored, as a document to take to another device.

The document holds the rows of the store's tables, and names their version. So the store's own
migrations and checks also serve for reading it.
"""

import io
import sqlite3
from collections import Counter
from contextlib import closing
from typing import Any, NamedTuple

from tilewise.core.errors import FileError
from tilewise.game.groups import groups_in, join_groups
from tilewise.game.kept import reviews_in
from tilewise.game.saved import games_in
from tilewise.lexicons.kept import join_lists, lists_in
from tilewise.storage import store
from tilewise.storage.files import check_format, is_json, parse_json, text_stream

FORMAT, VERSION = "tilewise-player", 1

_TABLES = ("games", "shares", "archive_shares", "reviews", "players", "results")
_LABEL = "The file"


class Restored(NamedTuple):
    """Counts of games, shares, reviews, friends' results and lists together."""

    added: int
    unchanged: int
    conflicts: int
    """Left out, since this player has something else in their place."""


def backup() -> dict[str, Any]:
    """The player's tables, and the kept lists that their games need. The owner takes all lists."""
    with store.reading() as own:
        tables = {name: _table(own, name) for name in _TABLES}
        used = own.execute("SELECT list FROM games UNION SELECT list FROM reviews").fetchall()
    with store.reading(shared=True) as shared:
        tables["lists"] = lists = _table(shared, "lists")
    if store.player.get() is not None:
        lists["rows"] = [row for row in lists["rows"] if row[:1] in used]
    return {"format": FORMAT, "version": VERSION, "store": len(store.MIGRATIONS), "tables": tables}


def _table(connection: sqlite3.Connection, name: str) -> dict[str, Any]:
    cursor = connection.execute(f"SELECT * FROM {name}")
    return {"columns": [column[0] for column in cursor.description], "rows": cursor.fetchall()}


def restore(content: bytes) -> Restored:
    """Add a backup to what the player has. Nothing is replaced, so twice is the same as once."""
    with closing(_opened(content)) as source:
        outcomes = join_lists(source)
        with store.writing() as own:
            outcomes += _join_games(source, own)
            outcomes += _join_rows(source, own, "shares", "puzzle", "patterns")
            outcomes += _join_rows(source, own, "reviews", "list, puzzle", "guesses")
            outcomes += join_groups(source, own)
            _join_rows(source, own, "archive_shares", "puzzle", "puzzle")
    return Restored(*(outcomes[name] for name in Restored._fields))


def _opened(content: bytes) -> sqlite3.Connection:
    """The backup as a store in memory, with every row checked."""
    if not is_json(text := text_stream(io.BytesIO(content)).read()):
        raise FileError("This is not a file that Tilewise exported.")
    document = parse_json(text, _LABEL)
    version = check_format(document, _LABEL, FORMAT, VERSION).get("store")
    if type(version) is int and version > len(store.MIGRATIONS):
        raise FileError("The file is from a newer Tilewise. Upgrade this one.")
    try:
        source = store.blank(document["store"])
        for name in (*_TABLES, "lists"):
            _fill(source, name, **document["tables"][name])
        _check(store.upgraded(source, document["store"]))
    except (sqlite3.Error, ValueError, TypeError, KeyError, OverflowError) as error:
        raise FileError(f"The file is damaged ({error}). Export it again.") from None
    return source


def _fill(source: sqlite3.Connection, name: str, columns: object, rows: list[list[object]]) -> None:
    if columns != (wanted := _table(source, name)["columns"]):
        raise ValueError(f"its {name} have other columns")
    source.executemany(f"INSERT INTO {name} VALUES ({', '.join('?' * len(wanted))})", rows)


def _check(source: sqlite3.Connection) -> None:
    """Read every row as the program will, since one bad row would close the player's store."""
    if any(game.won is not None and not game.guesses for game in games_in(source)):
        raise ValueError("a finished game has no guess")
    for (kept,) in source.execute("SELECT DISTINCT list FROM reviews").fetchall():
        reviews_in(source, kept)
    groups_in(source)
    lists_in(source)


def _join_rows(
    source: sqlite3.Connection, own: sqlite3.Connection, table: str, key: str, value: str
) -> Counter[str]:
    """Add the rows whose `key` is free. The `value` tells whether a taken one is the same."""
    query = f"SELECT {value}, {key} FROM {table}"
    held = {row[1:]: row[0] for row in own.execute(query)}
    for row in source.execute(f"SELECT * FROM {table}"):
        own.execute(f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * len(row))})", row)
    return Counter(store.outcome(held.get(row[1:]), row[0]) for row in source.execute(query))


class _Game(NamedTuple):
    """The columns of `games` that tell whether two rows are one game."""

    id: int
    slot: str
    puzzle: int | None
    answers: str
    guesses: str
    won: int | None

    def leads_to(self, other: "_Game") -> bool:
        """Whether the other is the same game, as far on or further."""
        own, theirs = self.guesses.split(), other.guesses.split()
        if self.won is None:
            return self.answers == other.answers and theirs[: len(own)] == own
        return (self.answers, own, self.won) == (other.answers, theirs, other.won)

    def excludes(self, other: "_Game") -> bool:
        """A day has one game for each answer. Any other slot has one game that is unfinished."""
        if self.puzzle is None:
            return self.won is None and other.won is None
        return self.answers == other.answers


def _join_games(source: sqlite3.Connection, own: sqlite3.Connection) -> Counter[str]:
    """Of two copies of one game, the one that went further stays."""
    query, outcomes = f"SELECT {', '.join(_Game._fields)} FROM games", Counter[str]()
    for game in map(_Game._make, source.execute(f"{query} ORDER BY id").fetchall()):
        held = list(map(_Game._make, own.execute(f"{query} WHERE slot = ?", [game.slot])))
        behind = next((other.id for other in held if other.leads_to(game)), None)
        if any(map(game.leads_to, held)):
            outcomes["unchanged"] += 1
        elif behind is None and any(map(game.excludes, held)):
            outcomes["conflicts"] += 1
        else:
            _, *row = source.execute("SELECT * FROM games WHERE id = ?", [game.id]).fetchone()
            own.execute(f"REPLACE INTO games VALUES (?{', ?' * len(row)})", [behind, *row])
            outcomes["added"] += 1
    return outcomes
