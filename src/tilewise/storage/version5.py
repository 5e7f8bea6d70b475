"""From the tables of version 5, which held a game in up to four places, to one entry for each.

Ids come from a game's content, so an old store and an old export of it give the same entries.
Where the tables disagree about a day, the game that counted before still does, and the others are
set aside: a share came before a review, and that before a game played here.
"""

import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from tilewise.core.folding import parse_folding
from tilewise.core.merging import merged
from tilewise.core.played import DealKind, Kind, Mistake, Played, Scores, Source, id_from, share_id
from tilewise.core.rules import Rule
from tilewise.core.words import Pattern, Word, pattern_of
from tilewise.storage import games

_FIRST_UNSCHEDULED = 284
_SHARE, _REVIEW, _NYT_GAME, _OTHER_GAME = 1, 2, 10**6, 10**7
"""Stand-ins for the moments at which games were added, in the order in which they counted."""


def gather_games(store: sqlite3.Connection) -> None:
    try:
        saved = list(_saved_games(store))
        games.exchange(store, [], merged([*saved, *_shares(store), *_reviews(store, saved)]))
    except (ValueError, TypeError, AttributeError, IndexError) as error:
        raise sqlite3.DatabaseError(f"a game makes no sense: {error}") from None


def _saved_games(store: sqlite3.Connection) -> Iterator[Played]:
    alike: Counter[tuple[str, str]] = Counter()
    query = "SELECT * FROM saved_games ORDER BY id"
    for number, slot, deal, puzzle, hidden, rule, guesses, won, kept, fold in store.execute(query):
        alike[slot, hidden] += 1
        words, answers = tuple(guesses.split()), tuple(hidden.split())
        yield Played(
            id_from(slot, hidden, alike[slot, hidden]),
            _kind(DealKind(deal), puzzle, answers, kept),
            puzzle,
            Rule(rule),
            _patterns(words, answers or (words[-1:] if won else ()), fold),
            words,
            answers,
            (False, True)[won] if won is not None else None,
            (Source.PLAYED,),
            kept,
            deal=DealKind(deal),
            slot=slot,
            added=number + (_NYT_GAME if deal == DealKind.NYT else _OTHER_GAME),
        )


def _kind(deal: DealKind, puzzle: int | None, answers: tuple[Word, ...], kept: str) -> Kind:
    if puzzle is None or len(answers) != 1:
        return Kind.PRACTICE
    if deal is DealKind.DRAWN:
        return Kind.DAILY if kept else Kind.PRACTICE
    return Kind.NYT if deal is DealKind.NYT or puzzle < _FIRST_UNSCHEDULED else Kind.DAILY


def _shares(store: sqlite3.Connection) -> Iterator[Played]:
    query = "SELECT *, puzzle IN (SELECT puzzle FROM archive_shares) FROM shares"
    for puzzle, hard, grid, archive in store.execute(query):
        rows, rule = tuple(grid.split()), Rule.HARD if hard else Rule.NORMAL
        facts = puzzle, rule, rows, (), (), rows[-1:] == ("22222",), (Source.SHARE,)
        yield Played(share_id(puzzle, rows), Kind.NYT, *facts, archive=bool(archive), added=_SHARE)


def _reviews(store: sqlite3.Connection, saved: list[Played]) -> Iterator[Played]:
    """The review of a stand-in word was kept as the NYT's. Here it joins its own game."""
    kinds = {(game.list, game.puzzle, game.words, game.answers): game.kind for game in saved}
    folds = dict(
        store.execute("SELECT list, fold FROM saved_games UNION SELECT name, fold FROM lists")
    )
    query = "SELECT * FROM reviews"
    for puzzle, answer, rule, guesses, won, skill, luck, mistakes, kept in store.execute(query):
        if not (skill in range(100) and luck in range(100)):
            raise ValueError("its skill or luck is not between 0 and 99")
        words = tuple(guesses.split())
        kind = Kind.DAILY if kept else kinds.get((kept, puzzle, words, (answer,)), Kind.NYT)
        fold = "none" if (answer + guesses).isascii() else folds.get(kept)
        yield Played(
            id_from("review", kept, puzzle, guesses),
            Kind.NYT if kind is Kind.PRACTICE else kind,
            puzzle,
            Rule(rule),
            _patterns(words, (answer,), fold) if fold else (),
            words,
            (answer,),
            (False, True)[won],
            (Source.REVIEW,),
            kept,
            Scores(skill, luck, tuple(map(Mistake, mistakes.split())), Rule(rule)),
            added=_REVIEW,
        )


def _patterns(words: tuple[Word, ...], answers: tuple[Word, ...], fold: str) -> tuple[Pattern, ...]:
    """Each row's colours, or none if they can't be told. A board has none after its win."""
    with suppress(ValueError):
        letters = parse_folding(fold).letters
        played, hidden = list(map(letters, words)), list(map(letters, answers))
        if len(hidden) == 1:
            return tuple(pattern_of(word, hidden[0]) for word in played)
        return tuple(
            "/".join("" if each in played[:turn] else pattern_of(word, each) for each in hidden)
            for turn, word in enumerate(played if hidden else ())
        )
    return ()
