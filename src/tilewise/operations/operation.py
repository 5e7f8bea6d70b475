"""What an operation is, and the types and limits that many requests share."""

import importlib
import json
import pkgutil
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Any, TypeVar, get_origin

import msgspec
from msgspec import Meta

from tilewise import operations
from tilewise.core.calendar import MAX_PUZZLE
from tilewise.core.errors import RequestError
from tilewise.core.rules import rule_of
from tilewise.core.text import escaped
from tilewise.lexicons.choices import Choices
from tilewise.lexicons.kept import list_key
from tilewise.operations.replies import says

_Function = TypeVar("_Function", bound=Callable[..., Any])


class Request(msgspec.Struct, kw_only=True, forbid_unknown_fields=True):
    """The base of all requests. A misspelt key is an error, and not a default.

    A field named `file` takes an upload.
    """


def most(count: int) -> Meta:
    """The limit of a text's characters, or of a list's items."""
    return Meta(max_length=count)


Word = Annotated[str, most(32)]
Name = Annotated[str, most(256)]
Names = Annotated[tuple[Name, ...], most(100)]
Puzzle = Annotated[int, Meta(ge=0, le=MAX_PUZZLE)]
Top = Annotated[int, Meta(ge=0, le=200), says("How many words to list.")]
Words = Annotated[Annotated[str, most(64)] | None, says("A shipped lexicon, or a kept list.")]
AnyWord = Annotated[bool, says("Suggest obscure and offensive words too.")]
Safe = Annotated[bool, says("Risk no loss while a sure win is known.")]
Hard = Annotated[bool, says("Greens stay, and revealed letters are reused.")]


def lexicon_name(words: str | None) -> str | None:
    return None if words is None else list_key(words)


class DayRequest(Request):
    words: Words = None
    hard: Hard = False
    strict: Annotated[bool, says("Guess only words that can still be the answer.")] = False
    puzzle: Annotated[Puzzle | None, says("Default: today's.")] = None

    def choices(self) -> Choices:
        rule = rule_of(self.hard, self.strict)
        return Choices(lexicon_name(self.words), rule=rule, puzzle=self.puzzle)


class Pace(StrEnum):
    """How long an operation takes, so that slow work need not hold up quick work."""

    QUICK = "quick"
    SEARCH = "search"
    """One search, or one picture."""
    SLOW = "slow"
    """Many searches, or a whole chat."""
    WAITING = "waiting"
    """A stream that waits for the network, which only a server can reach."""


@dataclass(frozen=True)
class Operation:
    function: Callable[[Any], Any]
    route: str | None
    """Such as "POST games/{id}/guesses". The request's other keys are the body, or the query."""
    upload: str | None
    """The path to which its `file` can be posted as the body, with the other keys in the query."""
    pace: Pace
    slow_if: Callable[[Any], object] | None
    """Whether a request takes a search after all."""

    @property
    def name(self) -> str:
        return self.function.__name__

    @property
    def module(self) -> str:
        return self.function.__module__.rpartition(".")[2]

    @property
    def request(self) -> type[Request]:
        kind: type[Request] = next(iter(self.function.__annotations__.values()))
        return kind

    @property
    def reply(self) -> Any:
        return self.function.__annotations__["return"]

    @property
    def is_stream(self) -> bool:
        """Whether it gives events, each as its name and its data."""
        return get_origin(self.reply) is Iterator

    def pace_of(self, asked: Request) -> Pace:
        return Pace.SEARCH if self.slow_if and self.slow_if(asked) else self.pace

    def asked(self, given: Mapping[str, object]) -> Request:
        """The request, checked against its limits. Numbers and flags may come as text."""
        try:
            return msgspec.convert(given, self.request, strict=False)
        except msgspec.ValidationError as error:
            fault, _, place = str(error).partition(" - at `$.")
            where = f"{place.rstrip('`')}: " if place else ""
            raise RequestError(escaped(f"{where}{fault[:200]}.")) from None


_defined: dict[str, Operation] = {}


def operation(
    route: str | None = None,
    pace: Pace = Pace.QUICK,
    *,
    upload: str | None = None,
    slow_if: Callable[[Any], object] | None = None,
) -> Callable[[_Function], _Function]:
    """Mark a function from a request to a reply. Without a route, only the site's page calls it."""

    def define(function: _Function) -> _Function:
        assert function.__name__ not in _defined, "the pages call an operation by its name alone"
        _defined[function.__name__] = Operation(function, route, upload, pace, slow_if)
        return function

    return define


def operation_in(module: str, name: str) -> Operation:
    """One operation. Only its module is imported, so that a visit to the site starts sooner."""
    importlib.import_module(f"{operations.__name__}.{module}")
    return _defined[name]


def every_operation() -> list[Operation]:
    for module in pkgutil.iter_modules(operations.__path__):
        importlib.import_module(f"{operations.__name__}.{module.name}")
    return sorted(_defined.values(), key=lambda each: each.module)


def keys_in(body: str | bytes) -> dict[str, object]:
    """The keys of a request's JSON. Half of an emoji, which no file can hold, becomes "?"."""
    try:
        text = json.dumps(json.loads(body or "null"), ensure_ascii=False)
    except (ValueError, RecursionError):
        raise RequestError("The request is not JSON.") from None
    if not isinstance(given := json.loads(text.encode(errors="replace")), dict | None):
        raise RequestError("The request must be a JSON object.")
    return given or {}
