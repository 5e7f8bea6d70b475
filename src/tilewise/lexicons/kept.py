"""The word lists that a user keeps in the store, each under a name."""

import json
import logging
import sqlite3
import unicodedata
from collections import Counter
from functools import lru_cache

from tilewise.core.errors import TilewiseError
from tilewise.core.folding import NONE
from tilewise.core.lexicon import Lexicon
from tilewise.core.text import listed, quoted
from tilewise.lexicons.shipped import Shipped
from tilewise.storage import store

MAX_LISTS = 100

_MAX_NAME = 40
_SELECT = "SELECT name, fold, language, answers, guesses FROM lists"


class KeptList(Lexicon):
    """A lexicon of the store. Its daily games and reviews have a record of their own."""

    language: str | None = None
    """The language, if the list was made from the frequencies of its words."""


def kept_name(lexicon: Lexicon) -> str:
    """The name under which the lexicon is kept. Empty for any other."""
    return lexicon.name if isinstance(lexicon, KeptList) else ""


def list_names() -> list[str]:
    with store.reading(shared=True) as connection:
        return [name for (name,) in connection.execute("SELECT name FROM lists ORDER BY name")]


def lists(name: str | None = None) -> list[KeptList]:
    """The kept lists in the order of their names, or only the named one."""
    return list(map(kept_list, list_names() if name is None else [_known(name)]))


def kept_list(name: str) -> KeptList:
    with store.reading(shared=True) as connection:
        row = connection.execute(f"{_SELECT} WHERE name = ?", [list_key(name)]).fetchone()
    if row is None:
        raise _unknown(name, [*Shipped, *list_names()], "lexicon")
    try:
        return _lexicon(*row)
    except (ValueError, TypeError) as error:
        raise store.StoreError(
            f"The kept list {row[0]} is damaged ({error}). Remove it, and add it again."
        ) from None


@lru_cache(maxsize=8)
def _lexicon(name: str, fold: str, language: str | None, answers: str, guesses: str) -> KeptList:
    """Cached, so that a server's requests share all that the solver derives from the words."""
    lexicon = KeptList(dict(json.loads(answers)), guesses.split(), name, fold)
    lexicon.language = language
    return lexicon


def checked_name(name: str, replace: bool) -> str:
    """The name for a new list, in lower case."""
    key = list_key(name)
    is_spelt = all(c in "-_" or unicodedata.category(c)[0] in "LMN" for c in key)
    if not (is_spelt and key[:1].isalnum() and len(key) <= _MAX_NAME):
        raise TilewiseError(
            f"{quoted(name)} can't name a list. Use up to {_MAX_NAME} letters, digits and hyphens."
        )
    if key in tuple(Shipped):
        raise TilewiseError(f"{key} is the name of a shipped lexicon. Choose another.")
    if key in (names := list_names()) and not replace:
        raise TilewiseError(
            f"A list called {key} is kept already. Replace it, or choose another name.",
            tip="To replace it, add --replace.",
        )
    if key not in names and len(names) >= MAX_LISTS:
        raise TilewiseError(f"The limit is {MAX_LISTS} lists. Remove one first.")
    return key


def keep_list(name: str, lexicon: Lexicon, language: str | None, replace: bool) -> KeptList:
    weights = lexicon.weights[lexicon.answer_ids] / lexicon.weights.max()
    answers = dict(zip(lexicon.answers, weights.tolist(), strict=True))
    others = " ".join(word for word in lexicon.guesses if word not in answers)
    words = json.dumps(answers, ensure_ascii=False), others
    row = checked_name(name, replace), lexicon.fold, language, *words
    verb = "REPLACE" if replace else "INSERT OR IGNORE"
    with store.writing(shared=True) as connection:
        old = connection.execute(f"{_SELECT} WHERE name = ?", row[:1]).fetchone()
        if not connection.execute(f"{verb} INTO lists VALUES (?, ?, ?, ?, ?)", row).rowcount:
            raise TilewiseError(f"Another program has just kept a list called {row[0]}.")
        is_played = connection.execute("SELECT 1 FROM games WHERE list = ?", row[:1]).fetchone()
    if is_played and old not in (None, row):
        logging.getLogger("tilewise").warning(
            "Games on the earlier words of %s still count, but may not resume or open for review.",
            row[0],
        )
    return _lexicon(*row)


def lists_in(connection: sqlite3.Connection) -> list[KeptList]:
    """The lists of any store. A damaged one raises `ValueError` or `TypeError`."""
    return [_lexicon(*row) for row in connection.execute(_SELECT).fetchall()]


def join_lists(source: sqlite3.Connection) -> Counter[str]:
    """Add the lists of another store. A name that is taken keeps its words."""
    outcomes: Counter[str] = Counter()
    for row in source.execute(_SELECT).fetchall():
        row = checked_name(row[0], replace=True), *row[1:]
        with store.writing(shared=True) as connection:
            held = connection.execute(f"{_SELECT} WHERE name = ?", row[:1]).fetchone()
            connection.execute("INSERT OR IGNORE INTO lists VALUES (?, ?, ?, ?, ?)", row)
        outcomes[store.outcome(held, row)] += 1
    return outcomes


def remove_list(name: str) -> None:
    """Remove a kept list. Its games stay, and count again if a list takes its name."""
    key = _known(name)
    with store.writing(shared=True) as connection:
        connection.execute("DELETE FROM lists WHERE name = ?", [key])


def _known(name: str) -> str:
    if (key := list_key(name)) not in (names := list_names()):
        raise _unknown(name, names, "kept list")
    return key


def list_key(name: str) -> str:
    """A lexicon's name in lower case, without the direction marks that come with a copied one."""
    return NONE.lower(name.strip(" \u200e\u200f")).encode(errors="replace").decode()


def _unknown(name: str, known: list[str], kind: str) -> TilewiseError:
    others = f"Use one of: {listed(known, 20)}." if known else "None is kept."
    tip = "Give a file as --answers, or keep it with `tilewise lists add`." if "." in name else ""
    return TilewiseError(f"There is no {kind} {quoted(name)}. {others}", tip)
