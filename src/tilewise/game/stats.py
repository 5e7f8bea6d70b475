"""One's own results: the games played here, the reviews kept, and the shares imported."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import groupby
from statistics import fmean
from typing import NamedTuple

from tilewise.core.calendar import chosen_puzzle, date_of, today
from tilewise.core.errors import TilewiseError
from tilewise.core.share import Entry, Share
from tilewise.core.words import Word
from tilewise.game.commentary import Mistake
from tilewise.game.game import Deal, Kind
from tilewise.game.kept import KeptReview, kept_reviews
from tilewise.game.record import Record, Result, result_of
from tilewise.game.saved import StoredGame, finished_games
from tilewise.lexicons.choices import named_lexicon
from tilewise.lexicons.kept import kept_name
from tilewise.storage import store

_DAILY = (Kind.NYT, Kind.SCHEDULE)


class Tally(NamedTuple):
    """The finished games of one kind that has no place in the record."""

    kind: str
    games: int
    wins: int
    mean: float | None


class Month(NamedTuple):
    """The kept reviews of one month."""

    month: str
    """Such as "2026-03"."""
    games: int
    skill: float
    luck: float


class OpenerUse(NamedTuple):
    word: Word
    games: int
    score: float
    """The mean guesses of those games, where a loss counts as seven."""


class Stats(NamedTuple):
    record: Record
    others: list[Tally]
    reviews: list[KeptReview]
    openers: list[OpenerUse]
    """Of the daily games whose words are known, most used first."""

    @property
    def months(self) -> list[Month]:
        by_month = groupby(self.reviews, lambda kept: f"{date_of(kept.puzzle):%Y-%m}")
        months = {month: list(reviews) for month, reviews in by_month}
        return [
            Month(month, len(own), fmean(r.skill for r in own), fmean(r.luck for r in own))
            for month, own in months.items()
        ]

    @property
    def mistakes(self) -> list[tuple[Mistake, int]]:
        """Each kind of mistake in the kept reviews with its count, commonest first."""
        return Counter(mistake for kept in self.reviews for mistake in kept.mistakes).most_common()


class ImportedShares(NamedTuple):
    added: int
    unchanged: int
    conflicts: list[int]
    """The puzzles that keep another share, imported earlier."""


class Removed(NamedTuple):
    """What a puzzle had in the store."""

    share: bool
    review: bool


def stats(words: str | None = None) -> Stats:
    """The user's record in the NYT's game, or on the kept list that `words` names.

    A day counts once: by its imported share, else its kept review, else its first game here.
    """
    kept_list = _list_called(words)
    reviews = kept_reviews(kept_list)
    days: dict[int, KeptReview | StoredGame] = {kept.puzzle: kept for kept in reviews}
    others: dict[str, list[Result]] = defaultdict(list)
    # The NYT's game of a day comes before a stand-in that was played while its answer was missing.
    for game in sorted(finished_games(), key=lambda game: game.deal.kind is not Kind.NYT):
        if game.kept != kept_list:
            if not kept_list:
                others[f"list {game.kept}"].append(_result(game))
        elif _is_daily(game) and game.deal.puzzle is not None and game.deal.puzzle <= today() + 1:
            days.setdefault(game.deal.puzzle, game)
        else:
            others[_label(game.deal)].append(_result(game))
    results = {puzzle: _result(game) for puzzle, game in days.items()}
    shares, archive = ({}, frozenset()) if kept_list else _stored_shares()
    results |= {puzzle: result_of(share) for puzzle, share in shares.items()}
    tallies = [_tally(*entry) for entry in sorted(others.items())]
    return Stats(Record(results, today(), archive), tallies, reviews, _openers(days))


def _list_called(words: str | None) -> str:
    """Games on the shipped lexicons have one record, under the empty name."""
    return "" if words is None else kept_name(named_lexicon(words))


def _is_daily(game: StoredGame) -> bool:
    return len(game.deal.answers) == 1 if game.kept else game.deal.kind in _DAILY


def remove_game(puzzle: int, words: str | None = None, *, with_share: bool = True) -> Removed:
    """Take a puzzle's kept review out of the statistics, by default with its imported share."""
    puzzle, kept_list = chosen_puzzle(puzzle), _list_called(words)
    with store.writing() as connection:
        statement = "DELETE FROM reviews WHERE list = ? AND puzzle = ?"
        review, share = connection.execute(statement, [kept_list, puzzle]).rowcount > 0, False
        if with_share and not kept_list:
            connection.execute("DELETE FROM archive_shares WHERE puzzle = ?", [puzzle])
            share = connection.execute("DELETE FROM shares WHERE puzzle = ?", [puzzle]).rowcount > 0
        if not (share or review):
            raise TilewiseError(f"Puzzle {puzzle} has no imported share and no kept review.")
    return Removed(share, review)


def _openers(days: Mapping[int, KeptReview | StoredGame]) -> list[OpenerUse]:
    results: dict[Word, dict[int, Result]] = defaultdict(dict)
    for puzzle, game in days.items():
        results[game.guesses[0]][puzzle] = _result(game)
    records = {word: Record(own, today()) for word, own in results.items()}
    uses = [OpenerUse(word, record.games, record.score) for word, record in records.items()]
    return sorted(uses, key=lambda use: (-use.games, use.word))


def import_shares(shares: Mapping[int, Entry]) -> ImportedShares:
    """Store all the shares or none. A puzzle that has one keeps it."""
    added, conflicts = 0, []
    with store.writing() as connection:
        held = dict(connection.execute("SELECT puzzle, patterns FROM shares"))
        for puzzle, share in sorted(shares.items()):
            patterns = " ".join(share.rows)
            if puzzle not in held:
                row = (puzzle, share.hard, patterns)
                added += connection.execute("INSERT INTO shares VALUES (?, ?, ?)", row).rowcount
                if share.is_archive:
                    connection.execute("INSERT OR IGNORE INTO archive_shares VALUES (?)", [puzzle])
            elif held[puzzle] != patterns:
                conflicts.append(puzzle)
    return ImportedShares(added, len(shares) - added - len(conflicts), conflicts)


def _stored_shares() -> tuple[dict[int, Share], frozenset[int]]:
    """The imported shares, and the puzzles of those that are from the archive."""
    with store.reading() as connection:
        rows = connection.execute("SELECT puzzle, hard, patterns FROM shares").fetchall()
        archive = frozenset(n for (n,) in connection.execute("SELECT puzzle FROM archive_shares"))
    return {n: Share(n, bool(hard), tuple(grid.split())) for n, hard, grid in rows}, archive


def _result(game: KeptReview | StoredGame) -> Result:
    return len(game.guesses) if game.won else None


def _label(deal: Deal) -> str:
    return f"{len(deal.answers)} boards" if len(deal.answers) > 1 else deal.kind


def _tally(kind: str, results: list[Result]) -> Tally:
    wins = [result for result in results if result]
    return Tally(kind, len(results), len(wins), sum(wins) / len(wins) if wins else None)
