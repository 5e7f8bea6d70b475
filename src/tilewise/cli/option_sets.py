"""Options that go together, declared once as a dataclass and taken by a command as one value."""

import functools
import inspect
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from typing import Any


def grouped(command: Callable[..., None]) -> Callable[..., None]:
    """Show Typer each field of the command's dataclass parameters as an option of its own."""
    parameters = inspect.signature(command).parameters.values()
    groups: dict[str, Any] = {
        p.name: p.annotation for p in parameters if is_dataclass(p.annotation)
    }

    @functools.wraps(command)
    def flat(**values: Any) -> None:
        for name, group in groups.items():
            values[name] = group(**{field.name: values.pop(field.name) for field in fields(group)})
        command(**values)

    spread = [p for p in parameters if p.name not in groups]
    spread += [p for group in groups.values() for p in inspect.signature(group).parameters.values()]
    flat.__signature__ = inspect.Signature(  # type: ignore[attr-defined]
        [p.replace(kind=p.KEYWORD_ONLY) for p in spread]
    )
    flat.__annotations__ = {p.name: p.annotation for p in spread}
    return flat
