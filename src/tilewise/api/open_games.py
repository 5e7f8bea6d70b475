"""Games that take one guess at a time. A client knows each by an id, so its answer stays here."""

import re
import secrets
import threading
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import NamedTuple

from tilewise.api import schema
from tilewise.api.games import game_json
from tilewise.core.errors import TilewiseError
from tilewise.game.dealing import Variant, setup_for
from tilewise.game.hints import graded_hints, letter_colours
from tilewise.game.saved import SavedGame
from tilewise.game.sharing import share_of
from tilewise.lexicons.choices import Choices
from tilewise.storage import store

MAX_OPEN_GAMES = 256
"""Past this many, the game left alone longest loses its id. If saved, it can be resumed."""


class UnknownGameError(TilewiseError):
    """The player has no open game with the id."""


class _OpenGame(NamedTuple):
    player: str | None
    saved: SavedGame
    lock: threading.Lock
    """Guesses that come at once take turns."""


def variant_of(
    random: bool = False,
    absurdle: bool = False,
    boards: int | None = None,
    seed: int | None = None,
    answer: str | None = None,
    answers: Sequence[str] = (),
) -> Variant:
    """The kind of game that a request asks for. `answer` may join several, as in `play`."""
    if answer is not None and answers:
        raise TilewiseError("Give either `answer` or `answers`, not both.")
    if seed is not None and not random:
        raise TilewiseError("A `seed` is for a `random` game.")
    chosen = answers if answer is None else re.split("[,/]", answer)
    return Variant(tuple(chosen), random, seed, absurdle, boards)


class OpenGames:
    """The open games of all players. Each sees only their own. Any thread may call."""

    def __init__(self) -> None:
        self._games: OrderedDict[str, _OpenGame] = OrderedDict()
        self._lock = threading.Lock()

    def begin(
        self,
        choices: Choices,
        variant: Variant,
        afresh: bool,
        saves: bool,
        finished: bool = False,
        reveal: bool = False,
    ) -> schema.Game:
        """Start or resume a game, as a `SavedGame` does. One that the store lacks goes on too.

        The games that are meant for bots are never saved, so they can't reach the statistics.
        """
        saves &= not (variant.answers or variant.seed is not None or variant.board_count > 1)
        unsaved = self._save_all() if saves else {}
        saved = SavedGame(setup_for(choices, variant), variant, afresh, saves, finished, reveal)
        if not afresh and (id := unsaved.get(saved.slot)):
            held = self._find(id).saved
            if finished or variant.is_daily or not held.game.over:
                return _json(id, held)
        id = secrets.token_urlsafe(12)
        with self._lock:
            self._games[id] = _OpenGame(store.player.get(), saved, threading.Lock())
            if len(self._games) > MAX_OPEN_GAMES:
                self._games.popitem(last=False)
        return _json(id, saved)

    def clear(self) -> None:
        with self._lock:
            self._games.clear()

    def state(self, id: str) -> schema.Game:
        return _json(id, self._find(id).saved)

    def guess(self, id: str, word: str, turn: int | None = None) -> schema.Game:
        """Play a word. With its `turn`, counted from 1, it is played only as that turn."""
        with self._changing(id) as saved:
            if turn is not None:
                saved.catch_up()
                if saved.game.over or turn != len(saved.game.rows) + 1:
                    return _json(id, saved, _why_not_played(saved, word, turn))
            receipt = saved.guess(word)
            return _json(id, saved, receipt.refusal)

    def give_up(self, id: str) -> schema.Game:
        with self._changing(id) as saved:
            saved.catch_up()
            saved.give_up()
            return _json(id, saved)

    def save(self, id: str) -> schema.Game:
        """Store the game now: after a failure, or before its first guess."""
        with self._changing(id) as saved:
            saved.save()
            return _json(id, saved)

    def hints(self, id: str, count: int) -> schema.Json:
        game = self._find(id).saved.game
        return {"hints": [] if game.over else list(islice(graded_hints(game), count))}

    def _save_all(self) -> dict[str, str]:
        """Try again to store the player's games. Gives the id of each that still fails, by slot."""
        with self._lock:
            own = {
                id: game for id, game in self._games.items() if game.player == store.player.get()
            }
        unsaved: dict[str, str] = {}
        for id, (_, saved, _) in own.items():
            # After one failure the others aren't tried, since each would wait for the same lock.
            if saved.failure and saved.game.rows and (unsaved or not self.save(id)["saved"]):
                unsaved[saved.slot] = id
        return unsaved

    @contextmanager
    def _changing(self, id: str) -> Iterator[SavedGame]:
        _, saved, lock = self._find(id)
        with lock:
            yield saved

    def _find(self, id: str) -> _OpenGame:
        with self._lock:
            if id not in self._games or self._games[id].player != store.player.get():
                raise UnknownGameError("There is no game with this id. Start or resume one.")
            self._games.move_to_end(id)
            return self._games[id]


def _why_not_played(saved: SavedGame, word: str, turn: int) -> str | None:
    """None if the word is that turn's already, so that the request was only a repeat."""
    game = saved.game
    if game.guesses[turn - 1 : turn] == (game.lexicon.word(word),):
        return None
    return f"{game.lexicon.upper(word)} was not played, since the board had changed."


def _json(id: str, saved: SavedGame, notice: str | None = None) -> schema.Game:
    game, answers = saved.game, saved.setup.answers
    return {
        **game_json(game),
        "id": id,
        "title": game.deal.title,
        "keyboard": letter_colours(game.boards),
        "saved": saved.is_saved,
        "resigned": game.resigned,
        "nyt_known": game.deal.puzzle in {*answers.public, *answers.secret},
        "counts_as": saved.kind,
        "entry": saved.entry.id if saved.entry else None,
        "aside": saved.rival is not None,
        "share": share_of(game) if game.over else None,
        "share_high_contrast": share_of(game, high_contrast=True) if game.over else None,
        "notice": notice,
    }
