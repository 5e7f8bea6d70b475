"""What Tilewise raises for bad input. Each message names the cause and, if known, the fix."""

from collections.abc import Callable, Mapping
from typing import NamedTuple


class TilewiseError(ValueError):
    """Input that Tilewise can't use."""

    cause = "input"
    """What kind of error it is, for a page or a script to test."""
    status = 422
    """As in HTTP."""

    def __init__(self, message: str, tip: str = "") -> None:
        super().__init__(message)
        self.tip = tip
        """The fix in terms of commands and flags, which only the command line shows."""

    def details(self) -> dict[str, object]:
        """Facts beyond the message, which the error's JSON adds as keys."""
        return {}

    def json(self) -> dict[str, object]:
        return {"error": str(self), "cause": self.cause, **self.details()}


class RequestError(TilewiseError):
    """A request of the wrong shape, or past a limit."""

    cause = "request"


class NotationError(TilewiseError):
    """A word, pattern or clue that is malformed or ambiguous."""

    cause = "notation"


class IllegalGuessError(TilewiseError):
    """A guess that the lexicon or the rule doesn't allow."""

    cause = "illegal_guess"


class FileError(TilewiseError):
    """A file that can't be read or written, or whose content is broken."""

    cause = "file"


class Choice(NamedTuple):
    """One way to settle a doubt."""

    label: str
    """As the player would say it, such as "I lost"."""
    given: Mapping[str, object]
    """The arguments to call again with. None leaves one out."""
    asks: str | None = None
    """An argument whose value only the player knows, such as "answer"."""


class DoubtError(TilewiseError):
    """Input that can be read in several ways, or a step that needs the player's consent.

    Nothing was changed. A page or a prompt puts the `question`, with the likeliest choice first.
    """

    cause = "doubt"

    def __init__(self, question: str, *choices: Choice) -> None:
        self.question, self.choices = question, choices
        super().__init__(self.explained(lambda name, value: f"{name}={value}"))

    def explained(self, spell: Callable[[str, object], str]) -> str:
        """The question and the choices, with each argument as `spell` writes it."""
        lines = [self.question]
        for label, given, asks in self.choices:
            arguments = {**given, **({asks: asks.upper()} if asks else {})}
            spelt = [spell(name, value) for name, value in arguments.items()]
            lines.append(f"- {label}: {' '.join(spelt)}")
        return "\n".join(lines)

    def details(self) -> dict[str, object]:
        return {"question": self.question, "choices": [each._asdict() for each in self.choices]}
