"""Who is asking, and on which day."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from tilewise.core.calendar import chosen_puzzle, players_day
from tilewise.core.errors import TilewiseError
from tilewise.storage import store

_KEY = re.compile(r"[\w-]{1,64}", re.ASCII)


@dataclass
class Visit:
    """What a browser may choose, and what it has chosen in this request."""

    may_be_owner: bool = False
    chose_owner: bool | None = None


visit: ContextVar[Visit | None] = ContextVar("visit", default=None)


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
