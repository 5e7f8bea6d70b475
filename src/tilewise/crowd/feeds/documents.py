"""Reading JSON from a server that may send anything."""

import json
from typing import Any


def parsed(data: bytes) -> Any:
    """The document, or None if it isn't JSON."""
    try:
        return json.loads(data)
    except (ValueError, RecursionError):
        return None


def at(document: Any, *keys: str) -> Any:
    """What the keys lead to, if anything.

    >>> at({"a": {"b": 1}}, "a", "b"), at({"a": []}, "a", "b")
    (1, None)
    """
    for key in keys:
        document = document.get(key) if isinstance(document, dict) else None
    return document


def text_at(document: Any, *keys: str) -> str:
    value = at(document, *keys)
    return value if isinstance(value, str) else ""


def list_at(document: Any, *keys: str) -> list[Any]:
    value = at(document, *keys)
    return value if isinstance(value, list) else []
