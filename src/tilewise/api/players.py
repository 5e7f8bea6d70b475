"""Who is asking, on which day, and taking their data elsewhere."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from tilewise.api.schema import Json
from tilewise.core.calendar import chosen_puzzle, players_day
from tilewise.core.errors import TilewiseError
from tilewise.storage import store
from tilewise.storage.files import FilePath

_KEY = re.compile(r"[\w-]{1,64}", re.ASCII)


def is_key(text: str) -> bool:
    return bool(_KEY.fullmatch(text))


@contextmanager
def acting_as(player: str | None, date: str | None = None) -> Iterator[None]:
    """Within the block, the store and today are this player's. None is the machine's owner."""
    if player is not None and not is_key(player):
        raise TilewiseError("A player's key has 1 to 64 letters, digits, hyphens and underscores.")
    day = players_day.set(None if date is None else chosen_puzzle(date=date))
    key = store.player.set(player)
    try:
        yield
    finally:
        store.player.reset(key)
        players_day.reset(day)


def owner_has_data() -> bool:
    """Whether the owner has games or groups. An unreadable store has none."""
    tables = ("games", "players")
    try:
        with store.reading(shared=True) as owners:
            return any(owners.execute(f"SELECT 1 FROM {name}").fetchone() for name in tables)
    except store.StoreError:
        return False


def export_json() -> Json:
    from tilewise.backup import export_data  # every request loads this module

    return export_data()


def import_json(source: FilePath | bytes) -> Json:
    from tilewise.backup import import_data

    return import_data(source)._asdict()
