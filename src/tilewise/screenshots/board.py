"""From a grid of squares to the tiles of a board's entered rows.

Squares only show where the grid lies. A tile that is covered or in motion is no square, so each
place of the grid is then looked at for itself.
"""

from functools import cached_property

import numpy as np

from tilewise.core.lexicon import Flags, Floats
from tilewise.core.words import TURNS
from tilewise.screenshots.colours import is_paint
from tilewise.screenshots.grid import TileGrid
from tilewise.screenshots.letters import SIDE, STEPS
from tilewise.screenshots.pixels import OUTSIDE, Pixels, Samples, distance, sampled

_BESIDE_LETTER = np.array([-0.38, 0.38])
"""Offsets from a tile's centre, in tile sizes, at which its colour shows beside the letter."""
_BOUNCE = np.linspace(-0.6, 0.2, 41)
"""The offsets to try for a tile of the winning row, which bounces. They are in tile sizes."""


class Board:
    """A grid in its picture. Rows and columns are numbered as in the grid, so some are below 0."""

    def __init__(self, pixels: Pixels, grid: TileGrid, length: int) -> None:
        self._pixels, self.grid, self._length = pixels, grid, length

    @cached_property
    def page(self) -> Samples:
        """The colour behind the tiles: that just outside the grid or, if cropped, in its gaps."""
        columns, rows = self.grid
        xs, ys = (axis.at(axis.found, np.array([-axis.gap, axis.gap])) for axis in self.grid)
        beyond = np.array([-1, 1]) * (2 + columns.size / 16)
        sides = self._at(ys.mean(1), xs.ravel()[[0, -1]] + beyond)
        ends = self._at(ys.ravel()[[0, -1]] + beyond, xs.mean(1))
        around = np.concatenate([sides.reshape(-1, 3), ends.reshape(-1, 3)])
        around = around[(around != OUTSIDE).any(1)]
        if len(around) < 2 * len(rows.found):
            around = self._at(ys.mean(1), xs[1:, 0]).reshape(-1, 3)
        page: Samples = np.median(around, axis=0)
        return page

    @cached_property
    def columns(self) -> range:
        """The columns with squares, and neighbouring ones with tiles, up to a word's length."""
        found = self.grid.columns.found
        if (missing := self._length - len(found)) <= 0:
            return found
        near = range(-missing, self._length)
        lines = self._painted(self.grid.rows.found, near).mean(1)
        entered = lines[lines[:, missing:-missing].max(1) > 0.5]
        shown = dict(zip(near, entered.sum(0) > 0.15 * len(entered), strict=True))
        return _grown(found, shown, self._length)

    @cached_property
    def rows(self) -> range:
        """From the first entered row to the last. A row that is only typed has no colour."""
        found = self.grid.rows.found
        near = range(-TURNS, len(found) + TURNS)
        counts = self._painted(near, self.columns).sum(2)
        is_seen = (counts > len(self.columns) / 2).mean(1) > 0.1
        is_partly_seen = (counts > 0).mean(1) > 0.5  # the rest is covered, or yet to be turned
        entered = [
            row
            for row, seen, partly in zip(near, is_seen, is_partly_seen, strict=True)
            if row in found and (seen or partly)
        ]
        known = range(entered[0], entered[-1] + 1) if entered else range(0)
        return _grown(known, dict(zip(near, is_seen, strict=True)), TURNS)

    @cached_property
    def tiles(self) -> Samples:
        """The samples of each entered tile, in reading order."""
        xs, ys = self.grid.columns.at(self.columns, STEPS), self.grid.rows.at(self.rows, STEPS)
        jumps = np.zeros((len(ys), len(xs), 1))
        jumps[-1, :, 0] = self._jumps()
        reach = self.grid.columns.size / SIDE
        return np.array(
            [
                sampled(self._pixels, ys[row] + jumps[row, column], xs[column], reach)
                for row, column in np.ndindex(len(ys), len(xs))
            ]
        )

    @property
    def may_hide_rows(self) -> bool:
        """Whether fewer than six rows are in view, though the picture's edges cut none off."""
        axis = self.grid.rows
        seen = range(min(self.rows.start, 0), max(self.rows.stop, axis.found.stop))
        top, bottom = axis.at(seen, np.array([-1.4, 1.4])).ravel()[[0, -1]]
        return len(seen) < TURNS and bool(top > 0 and bottom < len(self._pixels))

    def holds(self, other: TileGrid) -> bool:
        """Whether the other grid begins among this board's entered tiles."""
        places = [(b.first - a.first) / a.pitch for a, b in zip(self.grid, other, strict=True)]
        return round(places[0]) in self.columns and round(places[1]) in self.rows

    def _jumps(self) -> Floats:
        """How far each tile of the last row is from its place, going by its lower edge."""
        columns, rows = self.grid
        ys = rows.at(self.rows[-1:], 0.5 + _BOUNCE)[0]
        sides = self._at(ys, columns.at(self.columns, _BESIDE_LETTER).ravel())
        sides = sides.reshape(len(ys), len(self.columns), -1, 3)
        has_left = (distance(sides, self.page) < distance(sides, sides[0]) / 2).all(2)
        has_left &= is_paint(sides[0], self.page).all(1)
        jumps: Floats = np.where(has_left.any(0), _BOUNCE[has_left.argmax(0)], 0)
        return jumps * rows.size

    def _painted(self, rows: range, columns: range) -> Flags:
        """By row, line of samples and column: whether the line crosses an entered tile.

        It does if there is paint on both sides of the letter, and a gap beyond each.
        """
        across = self.grid.columns
        steps = np.array([-across.gap, *_BESIDE_LETTER, across.gap])
        xs = across.at(columns, steps).ravel()
        lines = np.array([self._at(ys, xs) for ys in self.grid.rows.at(rows, STEPS)])
        lines = lines.reshape(len(rows), SIDE, len(columns), len(steps), 3)
        gaps, sides = lines[..., ::3, :], lines[..., 1:3, :]
        height = distance(sides, self.page)
        has_gap = distance(gaps, self.page) < 0.75 * height
        has_paint = is_paint(sides, self.page) & (sides != OUTSIDE).any(-1)
        is_cropped = (gaps == OUTSIDE).all(-1)
        is_even = distance(sides[..., 0, :], sides[..., 1, :]) < 8 + 0.3 * height.min(-1)
        painted: Flags = (has_paint & (has_gap | is_cropped)).all(-1) & is_even
        return painted

    def _at(self, ys: Floats, xs: Floats) -> Samples:
        return sampled(self._pixels, ys, xs, 1)


def _grown(numbers: range, shown: dict[int, bool], most: int) -> range:
    """The range, extended at both ends over numbers that are `shown`, to a length of `most`."""
    start, stop = numbers.start, numbers.stop
    while stop - start < most and shown.get(start - 1):
        start -= 1
    while stop - start < most and shown.get(stop):
        stop += 1
    return range(start, stop)
