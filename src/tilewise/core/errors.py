"""What Tilewise raises for bad input. Each message names the cause and, if known, the fix."""

from collections.abc import Iterator
from contextlib import contextmanager


class TilewiseError(ValueError):
    """Input that Tilewise can't use."""

    def __init__(self, message: str, tip: str = "") -> None:
        super().__init__(message)
        self.tip = tip
        """The fix in terms of commands and flags, which only the command line shows."""

    def details(self) -> dict[str, object]:
        """Facts beyond the message, for programs."""
        return {}


class NotationError(TilewiseError):
    """A word, pattern or clue that is malformed or ambiguous."""


class IllegalGuessError(TilewiseError):
    """A guess that the lexicon or the rule doesn't allow."""


class FileError(TilewiseError):
    """A file that can't be read or written, or whose content is broken."""


@contextmanager
def naming(path: object, verb: str) -> Iterator[None]:
    """Turn the system's refusal into a `FileError` that names the file."""
    try:
        yield
    except OSError as error:
        raise FileError(f"Can't {verb} {path}: {error.strerror or error}.") from None
