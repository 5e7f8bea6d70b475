"""A user's word list, with or without weights."""

from tilewise.lexicons.wordlist.reading import read_words

__all__ = ["read_words"]
