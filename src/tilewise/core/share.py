"""A share: the colours of one game, as players post them."""

from typing import NamedTuple

from tilewise.core.words import Pattern


class Share(NamedTuple):
    puzzle: int | None
    hard: bool
    rows: tuple[Pattern, ...]

    @property
    def won(self) -> bool:
        return self.rows[-1] == "22222"


class Post(NamedTuple):
    """A message that may hold shares."""

    text: str
    author: str | None = None
    """Tells people apart, across all sources."""
    id: str | None = None
    """Tells posts with the same shares apart."""
    name: str | None = None
    """The author's name for display, where the source has one."""
