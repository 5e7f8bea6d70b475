"""Playing: given words at once, and a strategy's game."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tilewise.api import schema
from tilewise.api.advice import StrategyChoice, row_json, suggestion_json
from tilewise.game.dealing import Variant, is_secret, new_game, setup_for, spoiling
from tilewise.game.game import Game
from tilewise.game.saved import SavedGame
from tilewise.game.sharing import share_of
from tilewise.lexicons.choices import Choices
from tilewise.solver.advice import Suggestion


class Play(NamedTuple):
    game: Game
    suggestions: list[Suggestion]


def resume(
    choices: Choices,
    variant: Variant,
    afresh: bool = False,
    saves: bool = True,
    reveal: bool = False,
) -> SavedGame:
    """The saved game of these choices, or else a new one."""
    return SavedGame(setup_for(choices, variant), variant, afresh, saves, reveal=reveal)


def play(
    choices: Choices,
    variant: Variant,
    guesses: Sequence[str],
    chooser: StrategyChoice,
    top: int,
    afresh: bool = False,
    reveal: bool = False,
) -> Play:
    """A new game after these guesses or, with none, the saved game. Nothing is saved."""
    strategy = chooser.build()
    saved = resume(choices, variant, saves=not (guesses or afresh), reveal=reveal)
    game = saved.game.after(*guesses)
    return Play(game, game.suggestions(strategy, top))


def play_json(played: Play, high_contrast: bool = False) -> schema.Json:
    game = played.game
    return {
        **game_json(game),
        "suggestions": list(map(suggestion_json, played.suggestions)),
        "share": share_of(game, high_contrast) if game.over else None,
    }


def autoplay(
    choices: Choices,
    variant: Variant,
    guesses: Sequence[str],
    chooser: StrategyChoice,
    reveal: bool = False,
) -> tuple[Game, Iterator[Game]]:
    """A new game, and the game after each guess: the given ones, and then the strategy's."""
    strategy, setup = chooser.build(), setup_for(choices, variant)
    game = new_game(setup, variant)
    if is_secret(setup, game) and not reveal:
        raise spoiling(setup.day, "Play it anyway")
    return game, game.steps(*guesses, then=strategy)


def autoplay_json(end: Game, chooser: StrategyChoice) -> schema.Json:
    return {**game_json(end), "strategy": chooser.name}


def game_json(game: Game) -> schema.GameState:
    return {
        "kind": game.deal.kind,
        "puzzle": game.deal.puzzle,
        "lexicon": game.lexicon.name,
        "rule": game.deal.rule,
        "limit": game.limit,
        "rows": list(map(row_json, game.rows)),
        "remaining": [position.remaining for position in game.boards.positions],
        "won": game.won,
        "over": game.over,
        "answers": list(game.revealed) or None,
    }
