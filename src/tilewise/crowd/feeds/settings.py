"""Which feeds to follow, and how."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TypeAlias

from tilewise.core.errors import TilewiseError
from tilewise.core.text import listed, quoted
from tilewise.crowd.feeds.times import DAY, parse_since

Notify: TypeAlias = Callable[[str], None]
"""Takes a notice of one line."""

MAX_POSTS, PAGE_SIZE = 100, 25
MIN_PAGE, MAX_PAGE = 10, 100
"""The sizes of page that X allows."""


class Service(StrEnum):
    BLUESKY = "bluesky"
    MASTODON = "mastodon"
    X = "x"


@dataclass(frozen=True)
class Settings:
    services: tuple[Service, ...] = (Service.BLUESKY,)
    since: float = field(default_factory=lambda: parse_since("today"))
    """In Unix seconds."""
    duration: float | None = None
    poll_interval: float | None = None
    bluesky_url: str | None = None
    mastodon_url: str | None = None
    x_url: str | None = None
    max_posts: int = MAX_POSTS
    page_size: int = PAGE_SIZE

    def __post_init__(self) -> None:
        if not self.services:
            raise TilewiseError(f"Name a feed: {listed(Service)}.")
        if self.poll_interval is not None and not 0 < self.poll_interval <= DAY:
            raise TilewiseError(f"The poll interval must be above 0 and at most {DAY:,} seconds.")
        if self.max_posts < MIN_PAGE:
            raise TilewiseError(
                f"The cap on posts must be at least {MIN_PAGE}, X's smallest page.",
                tip="Raise --max-posts.",
            )
        if not MIN_PAGE <= self.page_size <= MAX_PAGE:
            raise TilewiseError(f"The page size must be from {MIN_PAGE} to {MAX_PAGE}.")


def parse_services(texts: Iterable[str]) -> tuple[Service, ...]:
    """Each service named, once.

    >>> [str(service) for service in parse_services(["X, bluesky", "twitter"])]
    ['x', 'bluesky']
    """
    names = " ".join(texts).lower().replace(",", " ").split()
    return tuple(dict.fromkeys(map(_service, names)))


def _service(name: str) -> Service:
    try:
        return Service.X if name == "twitter" else Service(name)
    except ValueError:
        raise TilewiseError(
            f"{quoted(name)} is not a feed. Choose from {listed(Service)}."
        ) from None
