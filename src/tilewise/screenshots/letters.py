"""Which letter a tile shows, by a small convolutional network. `fitting/letters.py` fits it."""

import string
from functools import cache
from importlib.resources import files

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from tilewise.screenshots.pixels import Samples, lightness

SIDE = 24
"""A tile is sampled as this many rows and columns."""

STEPS = ((np.arange(SIDE) + 0.5) / SIDE - 0.5) * 0.9
"""Where the samples lie, from the tile's centre and as fractions of its size."""

RIM = np.maximum.outer(abs(STEPS), abs(STEPS)) > 0.32
"""The samples that a letter doesn't reach."""

SHAPES = string.ascii_lowercase
BLANK, FOREIGN = len(SHAPES), len(SHAPES) + 1
"""After the letters, the network has an output for no sign and one for any other sign."""

_FAINTEST_INK = 40


def ink(tiles: Samples) -> Samples:
    """The network's input: how each sample differs from its tile's rim, in lightness and in tint.

    So it is the same in every palette. The tint tells a coloured scribble from the letter.
    """
    differences = tiles - np.median(tiles[:, RIM], axis=1)[:, None, None]
    lighter = lightness(differences)
    tint = np.ptp(differences, axis=-1)
    contrast = np.percentile(abs(lighter[:, ~RIM]), 97, axis=1).clip(_FAINTEST_INK)
    both: Samples = np.stack([lighter, tint / 2], axis=-1) / contrast[:, None, None, None]
    return both.clip(-2, 2).astype(np.float32)


def shape_chances(tiles: Samples, weights: dict[str, Samples] | None = None) -> Samples:
    """For each tile, the probability of each of `SHAPES`, then of `BLANK` and `FOREIGN`."""
    weights, layer = weights or _shipped_weights(), ink(tiles)
    for name in ("first", "second", "third"):
        layer = _halved(_convolved(layer, weights[name]) + weights[f"{name}_bias"]).clip(0)
    hidden = (layer.reshape(len(tiles), -1) @ weights["hidden"] + weights["hidden_bias"]).clip(0)
    scores = hidden @ weights["last"] + weights["last_bias"]
    odds = np.exp(scores - scores.max(1, keepdims=True))
    chances: Samples = odds / odds.sum(1, keepdims=True)
    return chances


def _convolved(layer: Samples, kernels: Samples) -> Samples:
    padded = np.pad(layer, ((0, 0), (1, 1), (1, 1), (0, 0)))
    return np.tensordot(sliding_window_view(padded, (3, 3), axis=(1, 2)), kernels, 3)


def _halved(layer: Samples) -> Samples:
    count, side, _, depth = layer.shape
    largest: Samples = layer.reshape(count, side // 2, 2, side // 2, 2, depth).max((2, 4))
    return largest


@cache
def _shipped_weights() -> dict[str, Samples]:
    with (
        files(__package__).joinpath("data/letters.npz").open("rb") as file,
        np.load(file) as arrays,
    ):
        return {name: array.astype(np.float32) for name, array in arrays.items()}
