"""The players of a chat with their games, and telling who is who from one file to the next."""

import logging
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import NamedTuple
from unicodedata import normalize

from tilewise.core.errors import TilewiseError
from tilewise.core.share import Entry, Post
from tilewise.core.text import MAX_NAME, display_name, listed, quoted
from tilewise.shares.fields import name_key

NAMELESS = "(no name)"

_EXPORTER = "me"
"""What the exports of iMessage and Signal call whoever made them."""
_SAME_GRIDS = 8
"""Two authors with this many different grids in common, day by day, are one person."""
_MOST_COMPARED = 200
"""Among more players, such as strangers on X, only a name or an id matches."""
_NOT_A_SURNAME = re.compile(r"jn?r|sn?r|junior|senior|i+|\d+")


@dataclass(eq=False)
class Player:
    id: str
    name: str
    """Safe to print."""
    entries: dict[int, Entry] = field(default_factory=dict)
    """By puzzle."""
    spellings: set[str] = field(default_factory=set)
    """The names that the player is known by, each as its `name_key`."""
    accounts: set[str] = field(default_factory=set)
    """A digest of each id that a chat program has for the player, after the program's name."""


class Conflict(NamedTuple):
    """A result that is left out, since its player has another for that puzzle."""

    name: str
    puzzle: int


@dataclass
class Changes:
    """What the files added to a roster."""

    added: int = 0
    unchanged: int = 0
    conflicts: list[Conflict] = field(default_factory=list)
    new_players: list[Player] = field(default_factory=list)
    matched: dict[str, str] = field(default_factory=dict)
    """The player for each name that was matched by a first name or by its grids."""

    @property
    def repeats(self) -> int:
        return self.unchanged + len(self.conflicts)


class Roster:
    """Players, each with one entry for a puzzle.

    The authors of one file are different people. From file to file, a person is known by the first
    of these that fits one player alone: their account, their name, their name without accents and
    emoji, a run of the same grids and, for the players that the roster began with, a first name.
    """

    def __init__(self, players: Iterable[Player] = (), strangers: Iterable[str] = ()) -> None:
        """`strangers` are names that are matched by their exact spelling alone."""
        self.players, self.changes = list(players), Changes()
        self._known, self._strangers = self.players.copy(), set(map(name_key, strangers))
        self._index: defaultdict[tuple[str, str], list[Player]] = defaultdict(list)
        self._by_author: dict[str, Player] = {}
        for player in self.players:
            self._list(player)

    def add(self, found: Iterable[tuple[Post, Entry]]) -> None:
        """Add the numbered entries of one file. A puzzle keeps the result that it has."""
        authors = _authors(found)
        players = self._match([author for author in authors if not author.is_mention])
        for author in authors:
            if author.is_mention:  # the player may also write in this file
                players |= self._match([author])
            self._by_author[author.id] = players.get(author) or self._enrol(author)
            self._take(author, self._by_author[author.id])

    def player_of(self, post: Post) -> Player | None:
        """The player of a post that has been added."""
        return self._by_author.get(post.author or post.name or "")

    def find(self, name: str) -> Player:
        """The player of that id or name, in any letter case."""
        if not (found := self._called(name)):
            raise TilewiseError(f"No share is by {quoted(name)}. The names are: {self.names}.")
        if len(found) > 1:
            ids = listed(quoted(player.id, MAX_NAME) for player in found)
            raise TilewiseError(
                f"Several people are called {quoted(name)}.",
                tip=f"In its place, give one of {ids}.",
            )
        return found[0]

    @property
    def names(self) -> str:
        return listed(sorted(quoted(player.name) for player in self.players), limit=20)

    def merge(self, merge: str) -> list[Conflict]:
        """For "A=B", count the player A as B, or rename A if there is no B.

        Where both have a puzzle, B's result stays. The ones that differ from A's are returned.
        """
        old, new = self._sides(merge)
        source, shown = self.find(old), display_name(new) or NAMELESS
        target = self.find(new) if self._called(new) else source
        conflicts = []
        if target is source:
            source.name = shown
            source.spellings.add(name_key(shown) or shown)
        else:
            clashes = (n for n, e in source.entries.items() if not _put(target.entries, n, e))
            conflicts = [Conflict(target.name, puzzle) for puzzle in sorted(clashes)]
            target.spellings |= source.spellings
            target.accounts |= source.accounts
            self._by_author |= {id: target for id, own in self._by_author.items() if own is source}
            self._drop(source)
        self._list(target)
        return conflicts

    def _sides(self, merge: str) -> tuple[str, str]:
        cuts = [sign.start() for sign in re.finditer("=", merge)]  # a name may have one too
        pairs = [(merge[:cut].strip(), merge[cut + 1 :].strip()) for cut in cuts]
        if not (pairs := [pair for pair in pairs if all(map(display_name, pair))]):
            raise TilewiseError(
                f"{quoted(merge)} is not two names in the form A=B.",
                tip='With spaces, use quotes: "Ann Lee=Ann".',
            )
        return next((pair for pair in pairs if self._called(pair[0])), pairs[0])

    def _called(self, name: str) -> list[Player]:
        key = name_key(name) or ""
        return (
            [player for player in self.players if player.id == name]
            or [player for player in self.players if name_key(player.name) == key]
            or self._index.get(("name", key))
            or self._index.get(("plain", _plain(key)), [])
        )

    def _match(self, authors: list["_Author"]) -> dict["_Author", Player]:
        """The players of the authors who are known. Surer signs are tried first, on all of them."""
        matches: dict[_Author, Player] = {}
        taken: defaultdict[Player, list[_Author]] = defaultdict(list)
        exact = self._by_account, self._by_name
        for sign in (*exact, self._by_plain_name, self._by_grids, self._by_first_name):
            suitors: defaultdict[Player, list[_Author]] = defaultdict(list)
            for author in authors:
                if author not in matches and (sign in exact or author.key not in self._strangers):
                    found = sign(author)
                    if len(found) == 1 and _is_free(found[0], author, taken, sign in exact):
                        suitors[found[0]].append(author)
            for player, rivals in suitors.items():
                # Two authors may be one player only if the user has merged their spellings.
                are_apart = len({rival.key for rival in rivals}) == len(rivals)
                if len(rivals) == 1 or sign == self._by_account or (sign in exact and are_apart):
                    taken[player] += rivals
                    matches |= dict.fromkeys(rivals, player)
                    if sign in (self._by_grids, self._by_first_name):
                        self.changes.matched[rivals[0].name] = player.name
                    if sign == self._by_grids and rivals[0].key != _EXPORTER:
                        player.spellings.add(rivals[0].key)
        return matches

    def _by_account(self, author: "_Author") -> list[Player]:
        return self._index.get(("account", author.account), [])

    def _by_name(self, author: "_Author") -> list[Player]:
        found = self._index.get(("name", author.key), [])
        if author.key == _EXPORTER:  # in someone else's export, it is someone else
            return [player for player in found if not _is_another(player, author)]
        return [player for player in found if not _has_other_account(player, author)]

    def _by_plain_name(self, author: "_Author") -> list[Player]:
        found = self._index.get(("plain", _plain(author.key)), [])
        return [player for player in found if _may_be(player, author)]

    def _by_grids(self, author: "_Author") -> list[Player]:
        if len(author.entries) < _SAME_GRIDS or len(self.players) > _MOST_COMPARED:
            return []
        compared = ((player, *_compare(player, author)) for player in self.players)
        return [
            player
            for player, same, different in compared
            if len(same) >= max(_SAME_GRIDS, 10 * different)
        ]

    def _by_first_name(self, author: "_Author") -> list[Player]:
        return [
            player
            for player in (self._known if len(self._known) <= _MOST_COMPARED else [])
            if any(_is_short_for(author.key, spelling) for spelling in player.spellings)
        ]

    def _enrol(self, author: "_Author") -> Player:
        player = Player(author.id, author.name, spellings={author.key})
        if ("id", player.id) in self._index:
            player.id = f"{author.id} ({len(self.players) + 1})"
        self.players.append(player)
        self.changes.new_players.append(player)
        return player

    def _take(self, author: "_Author", player: Player) -> None:
        # A match by first name is a guess, so it is made and told anew each time.
        if author.account and author.name not in self.changes.matched:
            player.accounts.add(author.account)
        self._list(player)
        for puzzle, entry in author.by_precedence():
            is_new = puzzle not in player.entries
            if not _put(player.entries, puzzle, entry):
                self.changes.conflicts.append(Conflict(player.name, puzzle))
            elif is_new:
                self.changes.added += 1
            else:
                self.changes.unchanged += 1

    def _list(self, player: Player) -> None:
        for sign in _signs(player):
            if player not in self._index[sign]:
                self._index[sign].append(player)

    def _drop(self, player: Player) -> None:
        lists = [self.players, self._known, self.changes.new_players]
        for players in [*lists, *(self._index[sign] for sign in _signs(player))]:
            if player in players:
                players.remove(player)


@dataclass(eq=False)
class _Author:
    """Someone as one file has them."""

    id: str
    name: str
    key: str
    account: str
    """Empty if the file knows them by name alone."""
    is_mention: bool
    """Whether they are only named, as in a summary of the day."""
    entries: list[Entry] = field(default_factory=list)

    def by_precedence(self) -> Iterator[tuple[int, Entry]]:
        """Pairs of a puzzle and its entry. Entries with a grid come first."""
        entries = sorted(self.entries, key=lambda entry: not entry.rows)
        return ((entry.puzzle, entry) for entry in entries if entry.puzzle is not None)


def _authors(found: Iterable[tuple[Post, Entry]]) -> list[_Author]:
    """The authors of the entries, with last those who are only mentioned."""
    authors: dict[tuple[str | None, str | None], _Author] = {}
    for post, entry in found:
        who = post.author, None if post.author else name_key(post.name)
        if who not in authors:
            authors[who] = _author_of(post)
        authors[who].entries.append(entry)
    return sorted(authors.values(), key=lambda author: author.is_mention)


def _author_of(post: Post) -> _Author:
    id = post.author or post.name or ""
    name = display_name(post.name or id) or NAMELESS
    key = name_key(name) or name
    source, _, user = id.rpartition(":")
    account = ""
    if post.author and not (post.name and id.endswith(key)):
        digest = blake2b(user.encode(errors="replace"), digest_size=8)
        account = f"{source if source.isalpha() else ''}:{digest.hexdigest()}"
    return _Author(id, name, key, account, is_mention=not post.author)


def _signs(player: Player) -> Iterator[tuple[str, str]]:
    yield "id", player.id
    yield from (("account", account) for account in player.accounts)
    for spelling in player.spellings:
        yield from (("name", spelling), ("plain", _plain(spelling)))


def _is_free(
    player: Player, author: _Author, taken: dict[Player, list[_Author]], is_exact: bool
) -> bool:
    """Whether the author can be this player, given the file's authors matched so far."""
    if is_exact:
        return all(other.key != author.key for other in taken.get(player, []))
    return player not in taken and _may_be(player, author)


def _may_be(player: Player, author: _Author) -> bool:
    return not (_has_other_account(player, author) or _is_another(player, author))


def _has_other_account(player: Player, author: _Author) -> bool:
    """Whether the same chat program knows the two by different ids."""
    source = author.account.rpartition(":")[0]
    return bool(author.account) and any(a.rpartition(":")[0] == source for a in player.accounts)


def _is_another(player: Player, author: _Author) -> bool:
    same, different = _compare(player, author)
    return different > len(same)


def _compare(player: Player, author: _Author) -> tuple[set[tuple[str, ...]], int]:
    """On the days that both played: the grids that they have in common, and how many differ."""
    pairs = [(e, player.entries[n]) for n, e in author.by_precedence() if n in player.entries]
    same = {own.rows for own, held in pairs if own.rows and own.rows == held.rows}
    return same, sum(not _agree(own, held) for own, held in pairs)


def _agree(one: Entry, other: Entry) -> bool:
    return one.rows == other.rows if one.rows and other.rows else one.guesses == other.guesses


def _put(entries: dict[int, Entry], puzzle: int, entry: Entry) -> bool:
    """Add the entry, or its grid to a bare score. False if the puzzle has another result."""
    held = entries.setdefault(puzzle, entry)
    if not _agree(held, entry):
        return False
    if entry.rows and not held.rows:
        entries[puzzle] = entry
    return True


def _plain(key: str) -> str:
    """The name without accents, emoji and punctuation. A phone number is only its digits.

    >>> _plain("zoë o'quill 🌻"), _plain("+44 7700-900 123"), _plain("🌻")
    ('zoe oquill', '447700900123', '🌻')
    """
    unaccented = re.sub("[\u0300-\u036f\ufe0f'’]", "", normalize("NFD", key))
    # The vowel signs of many scripts are no letters to `\w`, but are part of a name.
    plain = " ".join(re.findall(r"[\w\u0900-\u0eff\u3099\u309a]+", unaccented))
    return (plain.replace(" ", "") if plain.replace(" ", "").isdigit() else plain) or key


def _is_short_for(one: str, other: str) -> bool:
    """Whether one name is the other's first name, perhaps with the initial of the last.

    >>> [_is_short_for("ann lee", name) for name in ("ann", "ann l.", "ann s", "ann lee jr")]
    [True, True, False, False]
    """
    short, full = sorted(
        (_plain(one).split(), _plain(other).split()), key=lambda w: len("".join(w))
    )
    if len(full) < 2 or short[0] != full[0] or _NOT_A_SURNAME.fullmatch(full[-1]):
        return False
    return short[1:] in ([], [full[-1][0]])


def note_guesses(changes: Changes) -> None:
    """Tell which names were matched on a guess, and which new ones may be one person's."""
    warn = logging.getLogger("tilewise").warning
    for written, name in changes.matched.items():
        warn("%s is taken to be %s.", written, name)
    seen: dict[str, str] = {}
    for player in changes.new_players if len(changes.new_players) <= _MOST_COMPARED else []:
        other = seen.setdefault(_plain(name_key(player.name) or ""), player.name)
        if other != player.name:
            pair = quoted(other), quoted(player.name)
            warn("%s and %s count apart. If they are one person, merge them.", *pair)
