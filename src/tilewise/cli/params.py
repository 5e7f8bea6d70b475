"""How a command declares its parameters, and a quick reading of a line that has no fault.

Typer takes longer to load than a hint takes to find. So it is loaded only for what `quickly` leaves
to it: help, completion, subcommands, and a line that needs an error.
"""

import inspect
from collections.abc import Callable, Iterator, Sequence
from dataclasses import fields, is_dataclass
from enum import StrEnum
from pathlib import Path
from types import UnionType
from typing import Any, NamedTuple, get_args, get_origin

Command = Callable[..., int | None]

OUTFILE = "OUTFILE"
"""What the help calls a file that is written. `check_outputs` knows such a file by it."""


class Option:
    """It takes what `typer.Option` does."""

    def __init__(self, *flags: str, **settings: Any) -> None:
        self.flags, self.settings = flags, settings


class Argument(Option):
    """It takes what `typer.Argument` does."""


class Subcommands:
    """A command such as `groups`. `usual` is what it does when no subcommand is named."""

    def __init__(self, help: str | None = None, usual: Command | None = None) -> None:
        self.help, self.usual = help, usual
        self.commands: dict[str, Command] = {}

    def command(self, name: str | None = None) -> Callable[[Command], Command]:
        return lambda command: self.commands.setdefault(name or command.__name__, command)


class Param(NamedTuple):
    name: str
    kind: Any
    declared: Option
    default: Any

    @property
    def given_kind(self) -> Any:
        """Its type, without None."""
        return get_args(self.kind)[0] if isinstance(self.kind, UnionType) else self.kind

    @property
    def is_list(self) -> bool:
        return get_origin(self.given_kind) is list

    def flags(self) -> dict[str, bool]:
        """Each with whether it turns a switch on."""
        named = self.declared.flags or ["--" + self.name.replace("_", "-")]
        return {flag: not place for pair in named for place, flag in enumerate(pair.split("/"))}


def params_of(command: Command) -> Iterator[Param]:
    """Options that go together are a dataclass. Its fields come after the command's own."""
    own = inspect.signature(command).parameters.values()
    for each in own:
        if not is_dataclass(each.annotation):
            yield Param(each.name, *get_args(each.annotation), each.default)  # type: ignore[call-arg]
    for group in _groups(command).values():
        yield from (Param(f.name, *get_args(f.type), f.default) for f in fields(group))  # type: ignore[call-arg]


def _groups(command: Command) -> dict[str, Any]:
    return {name: kind for name, kind in command.__annotations__.items() if is_dataclass(kind)}


def call(command: Command, values: dict[str, Any]) -> int:
    """Run the command on a value for each of its `params_of`. Gives the exit status."""
    for name, group in _groups(command).items():
        values[name] = group(**{field.name: values.pop(field.name) for field in fields(group)})
    return command(**values) or 0


def quickly(command: Command, words: Sequence[str]) -> dict[str, Any] | None:
    """The values that Typer would read from the words. None if the line is not plain."""
    params = list(params_of(command))
    try:
        given = _texts(params, words)
        return {param.name: _value(param, given.get(param.name)) for param in params}
    except (LookupError, ValueError):
        return None


def _texts(params: list[Param], words: Sequence[str]) -> dict[str, list[Any]]:
    arguments = [param for param in params if isinstance(param.declared, Argument)]
    options = {flag: each for each in params if each not in arguments for flag in each.flags()}
    given: dict[str, list[Any]] = {}
    left = list(words)
    while left:
        value: str | bool
        word = left.pop(0)
        flag, is_joined, joined = word.partition("=")
        if not word.startswith("-"):
            param, value = arguments[0] if arguments[0].is_list else arguments.pop(0), word
        elif (param := options[flag]).given_kind is bool:
            value = param.flags()[word]
        else:
            value = joined if is_joined else left.pop(0)
        given.setdefault(param.name, []).append(value)
    return given


def _value(param: Param, given: list[Any] | None) -> Any:
    kind, settings = param.given_kind, param.declared.settings
    if given is None and param.default is not inspect.Parameter.empty:
        return param.default
    if given is None or settings.get("metavar") == OUTFILE:
        raise LookupError
    if kind in (str, bool) or param.is_list:
        value = given if param.is_list else given[-1]
    elif kind is int:
        value = int(given[-1])
        if not settings.get("min", value) <= value <= settings.get("max", value):
            raise ValueError
    elif kind is Path or issubclass(kind, StrEnum):
        value = kind(given[-1])
    else:
        raise LookupError
    return settings["callback"](value) if "callback" in settings else value
