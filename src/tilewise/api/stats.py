"""The user's record, importing shares into it, and a chat's league."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from tilewise.api import shares
from tilewise.api.schema import Json
from tilewise.core.calendar import date_of
from tilewise.core.errors import TilewiseError
from tilewise.game import stats
from tilewise.game.results import Record
from tilewise.game.stats import ImportedShares, Removed, Stats
from tilewise.history.dates import DateOrder
from tilewise.leagues.chat import add_files, read_numbered
from tilewise.leagues.roster import Roster
from tilewise.leagues.table import League
from tilewise.leagues.table import league as league
from tilewise.shares.reasons import DUPLICATE_AUTHOR
from tilewise.shares.sieve import Sieve


class Import(NamedTuple):
    shares: ImportedShares
    skipped: Counter[str]
    stats: Stats
    """After the import."""


def own_stats(words: str | None = None) -> Stats:
    return stats.stats(words)


def stats_json(own: Stats) -> Json:
    others = [
        {"kind": kind, "games": games, "wins": wins, "mean": mean}
        for kind, games, wins, mean in own.others
    ]
    reviews = [
        {
            "puzzle": kept.puzzle,
            "date": str(date_of(kept.puzzle)),
            "guesses": len(kept.guesses),
            "won": kept.won,
            "skill": kept.skill,
            "luck": kept.luck,
            "words": kept.guesses,
            "answer": kept.answer,
            "rule": kept.rule,
        }
        for kept in own.reviews
    ]
    return _record_json(own.record) | {
        "daily": _record_json(own.daily),
        "others": others,
        "reviews": reviews,
        "months": [
            {"month": month, "games": games, "skill": skill, "luck": luck}
            for month, games, skill, luck in own.months
        ],
        "openers": [{"word": word, "games": n, "score": score} for word, n, score in own.openers],
        "mistakes": [
            {"mistake": mistake, "description": mistake.description, "count": count}
            for mistake, count in own.mistakes
        ],
    }


def remove(puzzle: int, words: str | None = None, with_share: bool = True) -> Removed:
    return stats.remove_game(puzzle, words, with_share=with_share)


def removed_json(puzzle: int, removed: Removed) -> Json:
    return {"puzzle": puzzle, "share": removed.share, "review": removed.review}


def import_shares(
    sources: Sequence[shares.Source], name: str | None, date_order: DateOrder | None = None
) -> Import:
    """Add one player's shares to the user's record. A lone player needs no name."""
    roster, sieve = Roster(), Sieve(date_order=date_order)
    add_files(roster, read_numbered(sources, sieve, needs_grid=True), sieve.skipped)
    if name is None and len(roster.players) > 1:
        raise TilewiseError(
            f"These shares are of several people: {roster.names}.", tip="Give yours as --name."
        )
    player = roster.players[0] if name is None else roster.find(name)
    skipped = sieve.skipped + Counter({DUPLICATE_AUTHOR: roster.changes.repeats})
    return Import(stats.import_shares(player.entries), skipped, stats.stats())


def import_json(done: Import) -> Json:
    return done.shares._asdict() | {"skipped": done.skipped} | stats_json(done.stats)


def league_json(table: League) -> Json:
    players = [
        {"rank": row.rank, "name": row.name, "score": row.score, **_record_json(row.record)}
        | {"qualified": row.qualified, "missed": row.missed, "days_won": row.days_won}
        for row in table.standings
    ]
    return {
        "players": players,
        "days": [day._asdict() | {"date": _date_json(table, day.puzzle)} for day in table.days],
        "head_to_head": [pair._asdict() for pair in table.head_to_head],
        "min_games": table.min_games,
        "missed": table.missed,
        "text": table.text(),
        "skipped": table.skipped,
        "game": table.game,
        "other_games": table.other_games,
    }


def _date_json(table: League, puzzle: int) -> str | None:
    date = table.date_of(puzzle)
    return str(date) if date else None


def _record_json(record: Record) -> Json:
    return {
        "games": record.games,
        "wins": record.wins,
        "win_rate": record.win_rate,
        "mean": record.mean,
        "current_streak": record.current_streak,
        "longest_streak": record.longest_streak,
        "distribution": record.distribution,
    }
