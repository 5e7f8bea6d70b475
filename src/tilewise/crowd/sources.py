"""Shares from text and from files, for the library's users."""

from collections.abc import Iterator

from tilewise.core.files import FilePath
from tilewise.core.share import Share
from tilewise.core.sharetext import find_shares
from tilewise.crowd.reading.sieve import Sieve


def parse_shares(text: str) -> list[Share]:
    """The shares in a message."""
    return find_shares(text)[0]


def read_shares(*paths: FilePath) -> Iterator[Share]:
    """The shares in files of any supported kind: one for each post, and each author and puzzle."""
    return (share for _, share in Sieve().read(paths))
