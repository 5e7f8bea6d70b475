"""Games by the path that the front doors take, and positions to give advice on."""

import random

import slow

from tilewise.core.position import Position
from tilewise.core.words import Clue, pattern_of
from tilewise.game.dealing import Variant, setup_for
from tilewise.game.saved import SavedGame
from tilewise.lexicons.choices import Choices


def dealt(choices=None, **variant):
    return resumed(choices, saves=False, **variant).game


def resumed(choices=None, saves=True, **terms):
    variant = Variant(**terms)
    return SavedGame(setup_for(choices or Choices(), variant), variant, saves=saves)


def after(start, words, answer):
    """The position after these words, given as one text, in a game with that answer."""
    return start.after(*(Clue(word, pattern_of(word, answer)) for word in words.split()))


def small_game(seed):
    """An invented list, a rule and a limit. Two in three have weights."""
    dice = random.Random(seed)
    lexicon = dice.choice([slow.random_lists, slow.random_family])(seed)
    lexicon = slow.with_random_weights(lexicon, seed) if seed % 3 else lexicon
    rule = dice.choice(["normal", "normal", "hard", "strict"])
    return Position(lexicon, rule).with_limit(dice.choice([2, 3, 4, 6]))
