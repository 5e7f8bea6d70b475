"""Each player's opener, and when it changed."""

from collections import defaultdict
from itertools import accumulate
from typing import NamedTuple

from tilewise.core.lexicon import Lexicon
from tilewise.core.words import Pattern, Word
from tilewise.crowd.group import GroupShares
from tilewise.crowd.habits import Author

_LIKELY, _SURE = 0.5, 0.95


class Spell(NamedTuple):
    """A time in which a player had one opener."""

    opener: Word
    since: int
    """Its first puzzle, as near as the colours tell."""


class Friend(NamedTuple):
    name: str
    games: int
    opener: Word | None
    """Their favourite now, if one is likelier than not."""
    probability: float
    """The chance that the likeliest word is their favourite."""
    repeats_answer: bool
    """Whether they open with the answer of the day before."""
    spells: list[Spell]
    """The openers that were ever sure, oldest first."""


class _FirstRow(NamedTuple):
    puzzle: int
    answer: Word
    row: Pattern
    lexicon: Lexicon

    def fits(self, word: Word) -> bool:
        return self.lexicon.pattern(word, self.answer) == self.row


def friends(group: GroupShares, lexicon: Lexicon) -> list[Friend]:
    """Those with the most games first."""
    games: defaultdict[Author, list[_FirstRow]] = defaultdict(list)
    spells: defaultdict[Author, list[Spell]] = defaultdict(list)
    found = {}
    replay = group.new_replay(lexicon)
    habits, words = replay.habits, replay.habits.words.guesses
    for day, outcome in replay.learning(sorted(group.games), lexicon):
        for author, share in group.games[day].items():
            played, own, player = games[author], spells[author], habits.players[author]
            played.append(_FirstRow(day, words[outcome.ids[0]], share.rows[0], lexicon))
            place, chance = (
                player.opener.likeliest() if player.stated is None else (player.stated, 1)
            )
            word = words[place] if place < len(words) and chance > _LIKELY else None
            if word and chance > _SURE and not (own and own[-1].opener == word):
                own.append(Spell(word, _beginning(word, own[-1] if own else None, played)))
            repeats = place == len(words) and chance > _LIKELY
            found[author] = Friend(group.names[author], len(played), word, chance, repeats, own)
    return sorted(found.values(), key=lambda friend: (-friend.games, friend.name.casefold()))


def _beginning(word: Word, before: Spell | None, games: list[_FirstRow]) -> int:
    """The puzzle from which the word fits the first rows, and better than the opener before."""
    games = [game for game in games if not before or game.puzzle > before.since][::-1] or games[-1:]
    # Going back, a game counts for the word if it fits, and against it if it doesn't. One that
    # fits both words counts a little against, so that the change is dated as late as it can be.
    gains = (
        game.fits(word) - 0.4 - 0.7 * bool(before and game.fits(before.opener)) for game in games
    )
    totals = list(accumulate(gains))
    return games[totals.index(max(totals))].puzzle
