"""The local store: an SQLite file, with its version in `user_version`.

The owner's store also has what all players share: the past answers and the kept lists. Each other
player has a store of their own, so no query can mix two people's games.

Each keeps SQLite's rollback journal, since a write-ahead log can't be read in a read-only folder.
"""

import hashlib
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from contextvars import ContextVar
from itertools import chain
from pathlib import Path

from tilewise.core.calendar import MAX_PUZZLE
from tilewise.core.errors import FileError, TilewiseError
from tilewise.storage.folders import data_folder

MIGRATIONS: list[tuple[str, ...]] = [
    (
        """CREATE TABLE answers (
            puzzle INTEGER PRIMARY KEY CHECK (puzzle >= 0),
            answer TEXT NOT NULL CHECK (length(answer) = 5)
        )""",
    ),
    (
        # Words are joined by spaces. An id is never used again, since a process may still hold it.
        """CREATE TABLE games (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            slot TEXT NOT NULL,
            kind TEXT NOT NULL,
            puzzle INTEGER,
            answers TEXT NOT NULL,
            rule TEXT NOT NULL,
            guesses TEXT NOT NULL,
            won INTEGER  -- null until the game is over
        )""",
        "CREATE INDEX games_by_slot ON games (slot)",
        """CREATE TABLE shares (
            puzzle INTEGER PRIMARY KEY CHECK (puzzle >= 0),
            hard INTEGER NOT NULL,
            patterns TEXT NOT NULL
        )""",
    ),
    (
        """CREATE TABLE reviews (
            puzzle INTEGER PRIMARY KEY CHECK (puzzle >= 0),
            answer TEXT NOT NULL,
            rule TEXT NOT NULL,
            guesses TEXT NOT NULL,
            won INTEGER NOT NULL,
            skill INTEGER NOT NULL,
            luck INTEGER NOT NULL,
            mistakes TEXT NOT NULL  -- names, joined by spaces
        )""",
    ),
    (
        """CREATE TABLE players (
            id INTEGER PRIMARY KEY,
            group_name TEXT NOT NULL,
            name TEXT NOT NULL,
            spellings TEXT NOT NULL,  -- a name on each line
            accounts TEXT NOT NULL  -- digests of ids, joined by spaces
        )""",
        """CREATE TABLE results (
            player INTEGER NOT NULL REFERENCES players,
            puzzle INTEGER NOT NULL,
            guesses INTEGER,  -- null for a loss
            hard INTEGER NOT NULL,
            archive INTEGER NOT NULL,
            patterns TEXT NOT NULL,  -- empty if only the score is known
            PRIMARY KEY (player, puzzle)
        ) WITHOUT ROWID""",
        "CREATE TABLE archive_shares (puzzle INTEGER PRIMARY KEY)",
    ),
    (
        """CREATE TABLE lists (
            name TEXT PRIMARY KEY,
            fold TEXT NOT NULL,
            language TEXT,  -- if the list was made from the frequencies of its words
            answers TEXT NOT NULL,  -- a JSON object from word to weight
            guesses TEXT NOT NULL  -- the other accepted words
        )""",
        # `list` names a kept list, and is empty for any other lexicon.
        "ALTER TABLE games ADD COLUMN list TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE games ADD COLUMN fold TEXT NOT NULL DEFAULT 'none'",
        "ALTER TABLE reviews RENAME TO reviews_by_day",
        """CREATE TABLE reviews (
            puzzle INTEGER NOT NULL CHECK (puzzle >= 0),
            answer TEXT NOT NULL,
            rule TEXT NOT NULL,
            guesses TEXT NOT NULL,
            won INTEGER NOT NULL,
            skill INTEGER NOT NULL,
            luck INTEGER NOT NULL,
            mistakes TEXT NOT NULL,
            list TEXT NOT NULL DEFAULT '',
            PRIMARY KEY (list, puzzle)
        )""",
        "INSERT INTO reviews SELECT *, '' FROM reviews_by_day",
        "DROP TABLE reviews_by_day",
    ),
]
"""Item n holds the statements that take version n to n + 1. Append; never edit a released one."""

APPLICATION_ID = int.from_bytes(b"Tlws")
LOCK_SECONDS = 5.0

_IS_PUZZLE = f"puzzle BETWEEN 0 AND {MAX_PUZZLE}"
_SOUND_ROWS = {
    "answers": f"{_IS_PUZZLE} AND typeof(answer) = 'text'",
    "games": f"(puzzle IS NULL OR {_IS_PUZZLE}) AND typeof(answers) = 'text' "
    "AND typeof(guesses) = 'text' AND ifnull(won, 0) IN (0, 1)",
    "shares": f"{_IS_PUZZLE} AND typeof(patterns) = 'text' "
    "AND patterns GLOB '[012]*' AND patterns NOT GLOB '*[^012 ]*'",
    "reviews": f"{_IS_PUZZLE} AND typeof(answer) = 'text' AND typeof(guesses) = 'text' "
    "AND trim(guesses) != '' AND won IN (0, 1) AND skill BETWEEN 0 AND 99 "
    "AND luck BETWEEN 0 AND 99 AND typeof(mistakes) = 'text'",
    "players": "typeof(group_name) = 'text' AND typeof(name) = 'text' "
    "AND typeof(spellings) = 'text' AND typeof(accounts) = 'text'",
    "lists": "typeof(name) = 'text' AND typeof(fold) = 'text' AND typeof(answers) = 'text' "
    "AND typeof(guesses) = 'text'",
}
"""A condition on the rows of each table. SQLite doesn't enforce the types of columns."""

player: ContextVar[str | None] = ContextVar("player", default=None)
"""The key of the player whose store is meant. None is the machine's owner."""


class StoreError(FileError):
    """A store that can't be read or written. What it holds is left as it was."""

    def details(self) -> dict[str, object]:
        return {"cause": "store"}


def store_path(shared: bool = False) -> Path:
    """The player's store or, for what is `shared`, the owner's."""
    if shared or (key := player.get()) is None:
        return data_folder() / "store.sqlite"
    # A key is a secret, and errors name the file.
    return data_folder() / "players" / f"{hashlib.sha256(key.encode()).hexdigest()[:32]}.sqlite"


@contextmanager
def reading(shared: bool = False) -> Iterator[sqlite3.Connection]:
    """The store at the current version, without creating or migrating its file."""
    path = store_path(shared)
    with _explaining(path, "read"), closing(_connect(path if path.exists() else None)) as store:
        store.execute("BEGIN")  # the version and the rows come from one moment
        if _version(store, path) == len(MIGRATIONS):
            yield _prepared(store, path)
            return
        with closing(_connect(None)) as copy:
            store.backup(copy)
            yield _prepared(copy, path)


@contextmanager
def writing(shared: bool = False) -> Iterator[sqlite3.Connection]:
    """One transaction on the store, which is created or migrated if need be."""
    path = store_path(shared)
    with _explaining(path, "write"):
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(_connect(path, "rwc")) as store:  # closing rolls back
            store.execute("BEGIN IMMEDIATE")  # locks first, so that only one process migrates
            yield _prepared(store, path)
            store.execute("COMMIT")


def blank(version: int) -> sqlite3.Connection:
    """An empty store of that version, in memory."""
    store = _connect(None)
    for statement in chain.from_iterable(MIGRATIONS[:version]):
        store.execute(statement)
    return store


def outcome(held: object, given: object) -> str:
    """What becomes of a value that is added where the store may hold one, which then stays."""
    return "added" if held is None else "unchanged" if held == given else "conflicts"


def _connect(path: Path | None, mode: str = "rw") -> sqlite3.Connection:
    """A connection to the file, or to an empty store in memory for None.

    Readers ask for "rw" too, so that they can roll back a killed write. SQLite still opens a
    read-only file.
    """
    address = f"{path.absolute().as_uri()}?mode={mode}" if path else ":memory:"
    return sqlite3.connect(address, uri=True, timeout=LOCK_SECONDS, isolation_level=None)


def _version(store: sqlite3.Connection, path: Path) -> int:
    (version,) = store.execute("PRAGMA user_version").fetchone()
    (owner,) = store.execute("PRAGMA application_id").fetchone()
    is_blank = not version and not store.execute("SELECT 1 FROM sqlite_master").fetchall()
    if version < 0 or (owner != APPLICATION_ID and not is_blank):
        raise StoreError(f"{path} is not a store of Tilewise. Move it away.")
    if version > len(MIGRATIONS):
        raise StoreError(
            f"The store {path} has version {version}, but this release reads up to "
            f"{len(MIGRATIONS)}.\nUpgrade Tilewise, or set TILEWISE_HOME to another folder."
        )
    return int(version)


def _prepared(store: sqlite3.Connection, path: Path) -> sqlite3.Connection:
    return upgraded(store, _version(store, path))


def upgraded(store: sqlite3.Connection, version: int) -> sqlite3.Connection:
    """The store, migrated from that version and checked.

    Without the check a damaged store could seem to have fewer rows, and a write could spread
    the damage.
    """
    _migrate(store, version)
    if store.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        raise sqlite3.DatabaseError("it fails SQLite's integrity check")
    for table, is_sound in _SOUND_ROWS.items():
        if row := store.execute(f"SELECT rowid FROM {table} WHERE NOT ({is_sound})").fetchone():
            raise sqlite3.DatabaseError(f"row {row[0]} of the table {table} makes no sense")
    return store


def _migrate(store: sqlite3.Connection, version: int) -> None:
    if version < len(MIGRATIONS):
        for statement in chain.from_iterable(MIGRATIONS[version:]):
            store.execute(statement)
        store.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        store.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


@contextmanager
def _explaining(path: Path, verb: str) -> Iterator[None]:
    """Turn a failure into a `StoreError` that names its cause and a fix."""
    try:
        yield
    except TilewiseError:
        raise
    except (OSError, sqlite3.DatabaseError, ValueError) as error:  # ValueError: a row is no UTF-8
        raise StoreError(f"Can't {verb} the store {path}: {_cause(error)}") from None


def _cause(error: Exception) -> str:
    elsewhere = "Check its folder, or set TILEWISE_HOME to another."
    if isinstance(error, OSError):
        return f"{error.strerror or error}.\n{elsewhere}"
    match getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF:
        case sqlite3.SQLITE_FULL:
            return "the disk is full.\nFree some space and try again."
        case sqlite3.SQLITE_BUSY:
            return "another program keeps it locked.\nTry again when that has ended."
        case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB | sqlite3.SQLITE_ERROR:
            fix = "Restore it from a backup, or move it away to start afresh."
            return f"it is damaged ({error}).\n{fix}"
    return f"{error}.\n{elsewhere}"
