"""What a function of the schema `wordle` takes and gives.

Its arguments arrive as JSON values, since one parameter may take a number, a text or a list.
"""

from collections.abc import Iterable
from typing import Any, TypeAlias

from tilewise.core.errors import TilewiseError
from tilewise.core.text import quoted

Fields: TypeAlias = dict[str, object]
"""A row by column. A column that is left out is NULL."""

_SWITCHES = {"true": True, "on": True, "1": True, "false": False, "off": False, "0": False}


def texts(arguments: Iterable[Any], noun: str) -> list[str]:
    """The texts, whether given one by one or as a list, without NULLs."""
    spread = (item for a in arguments for item in (a if isinstance(a, list) else [a]))
    items = [item for item in spread if item is not None]
    for item in items:
        if not isinstance(item, str):
            raise TilewiseError(f"{quoted(item)} is not a {noun}. Write {noun}s in single quotes.")
    return items


def switch(value: Any, name: str) -> bool:
    if (text := str(value).lower()) not in _SWITCHES:
        raise TilewiseError(f"{name} takes true or false, not {_shown(value)}.")
    return _SWITCHES[text]


def count(value: Any, name: str) -> int:
    if type(value) is not int or value < 0:
        raise TilewiseError(f"{name} takes a whole number from 0 up, not {_shown(value)}.")
    return value


def _shown(value: Any) -> str:
    return "NULL" if value is None else quoted(value)
