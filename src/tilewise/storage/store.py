"""The local store: an SQLite file, with its version in `user_version`.

The owner's store also has what all players share: the past answers and the kept lists. Each other
player has a store of their own, so no query can mix two people's games.

Each keeps SQLite's rollback journal, since a write-ahead log can't be read in a read-only folder.
"""

import hashlib
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from contextvars import ContextVar
from functools import cache, lru_cache, partial
from itertools import chain
from pathlib import Path

from tilewise.core.errors import FileError, TilewiseError
from tilewise.storage.folders import data_folder
from tilewise.storage.games import Connection
from tilewise.storage.schema import MIGRATIONS as MIGRATIONS

APPLICATION_ID = int.from_bytes(b"Tlws")
LOCK_SECONDS = 5.0

_DAMAGE = (
    *(sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR),
    sqlite3.SQLITE_CONSTRAINT,  # an older version's row that the migration can't take
)

player: ContextVar[str | None] = ContextVar("player", default=None)
"""The key of the player whose store is meant. None is the machine's owner."""

_sound: dict[Path, tuple[int, ...]] = {}
"""Each file's stamp when it last passed the integrity check, which takes longer than most reads."""


class StoreError(FileError):
    """A store that can't be read or written. What it holds is left as it was."""

    cause = "store"


def store_path(shared: bool = False) -> Path:
    """The player's store or, for what is `shared`, the owner's."""
    if shared or (key := player.get()) is None:
        return data_folder() / "store.sqlite"
    # A key is a secret, and errors name the file.
    return data_folder() / "players" / f"{hashlib.sha256(key.encode()).hexdigest()[:32]}.sqlite"


def other_players() -> list[Path]:
    """The stores of the players who are neither the owner nor this one."""
    return sorted(set((data_folder() / "players").glob("*.sqlite")) - {store_path()})


@contextmanager
def reading(shared: bool = False, path: Path | None = None) -> Iterator[sqlite3.Connection]:
    """The store at the current version, without creating or migrating its file."""
    path = path or store_path(shared)
    with _explaining(path, "read"), closing(_connect(found := _existing(path))) as store:
        if not found:
            store.deserialize(_empty(len(MIGRATIONS)))
            yield _prepared(store, path, is_sound=True)
            return
        store.execute("BEGIN")  # the version and the rows come from one moment
        if _version(store, path) == len(MIGRATIONS):
            yield _prepared(store, path, is_sound=_sound.get(path) == (stamp := _stamp(path)))
            _sound[path] = stamp
            return
        with closing(_connect(None)) as copy:
            store.backup(copy)
            yield _prepared(copy, path)


@contextmanager
def writing(shared: bool = False, path: Path | None = None) -> Iterator[sqlite3.Connection]:
    """One transaction on the store, which is created or migrated if need be."""
    path = path or store_path(shared)
    with _explaining(path, "write"):
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(_connect(path, "rwc")) as store:  # closing rolls back
            store.execute("BEGIN IMMEDIATE")  # locks first, so that only one process migrates
            yield _prepared(store, path)
            store.execute("COMMIT")


def blank(version: int) -> sqlite3.Connection:
    """An empty store of that version, in memory."""
    store = _connect(None)
    store.deserialize(_empty(version))
    return store


@lru_cache
def _empty(version: int) -> bytes:
    """The file of a store with nothing in it. To migrate one takes far longer than to load it."""
    with closing(_connect(None)) as store:
        _migrate(store, 0, version)
        return store.serialize()


def outcome(held: object, given: object) -> str:
    """What becomes of a value that is added where the store may hold one, which then stays."""
    return "added" if held is None else "unchanged" if held == given else "conflicts"


def _existing(path: Path) -> Path | None:
    return path if path.exists() else None


def _connect(path: Path | None, mode: str = "rw") -> Connection:
    """A connection to the file, or to an empty store in memory for None.

    Readers ask for "rw" too, so that they can roll back a killed write. SQLite still opens a
    read-only file.
    """
    # Every byte is escaped, since from Python 3.14 `as_uri` imports a whole HTTP client.
    address = f"file:%{bytes(path).hex('%')}?mode={mode}" if path else ":memory:"
    return sqlite3.connect(
        address, uri=True, timeout=LOCK_SECONDS, isolation_level=None, factory=Connection
    )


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


def _stamp(path: Path) -> tuple[int, ...]:
    status = path.stat()
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def _prepared(store: Connection, path: Path, is_sound: bool = False) -> sqlite3.Connection:
    if not is_sound:
        upgraded(store, _version(store, path))
    store.official = cache(partial(_official, store if path == store_path(shared=True) else None))
    return store


def _official(owners: sqlite3.Connection | None) -> dict[int, str]:
    """The past answers, but for those whose numbers nothing confirms."""
    with nullcontext(owners) if owners else reading(shared=True) as shared:
        return dict(shared.execute("SELECT puzzle, answer FROM answers WHERE trust"))


def upgraded(store: sqlite3.Connection, version: int) -> sqlite3.Connection:
    """The store, migrated from that version and checked.

    SQLite tests its constraints only on writing. Without the check, a damaged store could seem to
    have fewer rows or other ones, and a write could spread the damage.
    """
    if store.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        raise sqlite3.DatabaseError("it fails SQLite's integrity check")
    if version < len(MIGRATIONS):
        _migrate(store, version, len(MIGRATIONS))
    return store


def _migrate(store: sqlite3.Connection, old: int, new: int) -> None:
    for step in chain.from_iterable(MIGRATIONS[old:new]):
        if isinstance(step, str):
            store.execute(step)
        else:
            step(store)
    store.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    store.execute(f"PRAGMA user_version = {new}")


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
        case code if code in _DAMAGE:
            fix = "Restore it from a backup, or move it away to start afresh."
            return f"it is damaged ({error}).\n{fix}"
    return f"{error}.\n{elsewhere}"
