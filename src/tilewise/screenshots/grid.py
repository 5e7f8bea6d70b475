"""Grids of equal squares, one of which may be a board."""

from typing import NamedTuple

import numpy as np

from tilewise.core.lexicon import Flags, Floats, Ids
from tilewise.screenshots.squares import components

_SLACK = 0.12
"""By what fraction of its size a square may be out of line, or differ from its neighbour."""


class Axis(NamedTuple):
    """Where a grid's columns or rows lie, in pixels."""

    first: float
    """The centre of column or row 0."""
    pitch: float
    """The distance between the centres of neighbours."""
    size: float
    """The width or height of a tile, without the gap."""
    found: range
    """The columns or rows from the first to the last in which a square was found."""

    def at(self, numbers: range, steps: Floats) -> Floats:
        """The places that lie `steps` tile sizes from the centre of each column or row."""
        centres: Floats = self.first + self.pitch * np.array(numbers)
        return centres[:, None] + self.size * steps

    @property
    def gap(self) -> float:
        """How many tile sizes the middle of a gap is from the centre of a tile."""
        return self.pitch / self.size / 2


class TileGrid(NamedTuple):
    columns: Axis
    rows: Axis


def grids(squares: Floats) -> list[TileGrid]:
    """Each group of squares that lie side by side, those with the largest area first."""
    x, y, width, height = squares.T
    beside, below, linked = _neighbours(squares)
    labels = components(len(squares), *np.nonzero(linked))
    found = []
    for label in np.unique(labels[beside.any(1)]):
        ids = np.flatnonzero(labels == label)
        among = np.ix_(ids, ids)
        columns = _axis(x[ids], width[ids], np.nonzero(beside[among]))
        rows = _axis(y[ids], height[ids], np.nonzero(below[among]), columns.pitch - columns.size)
        found.append(TileGrid(columns, rows))
    return sorted(found, key=lambda grid: -np.prod([a.size * len(a.found) for a in grid]))


def _neighbours(squares: Floats) -> tuple[Flags, Flags, Flags]:
    """For each pair of squares: side by side, one right below the other, or linked in any way."""
    x, y, width, height = squares.T
    across, down = (x - x[:, None]) / width, (y - y[:, None]) / height
    alike = (abs(np.log(squares[:, None, 2:] / squares[:, 2:])) < _SLACK * 1.5).all(-1)
    in_row, in_column = alike & (abs(down) < _SLACK), alike & (abs(across) < _SLACK)
    beside = in_row & (across > 0.97) & (across < 1.5)
    pitch = np.where(beside, across * width, np.inf).min(1, initial=np.inf)
    is_spaced_alike = np.isclose(pitch[:, None], pitch, rtol=0.04)
    is_lone = np.isinf(pitch[:, None]) | np.isinf(pitch)
    below = in_column & (down > 0.97) & (down < 1.8)  # the lines of a share are far apart
    below &= is_spaced_alike | is_lone
    # A row may be covered, so a column goes on at a multiple of its squares' spacing.
    steps = down * height / pitch
    further = in_column & is_spaced_alike & (steps > 1.5) & (steps < 4.5)
    further &= abs(steps - steps.round()) < _SLACK / 2
    return beside, below, beside | below | further | in_row & in_column


def _axis(centres: Floats, sizes: Floats, neighbours: tuple[Ids, ...], gap: float = 0) -> Axis:
    """The line through the centres. With no `neighbours` along this axis, it has the given gap."""
    size, steps = float(np.percentile(sizes, 75)), centres[neighbours[1]] - centres[neighbours[0]]
    pitch = float(np.median(steps)) if len(steps) else size + gap
    numbers = np.round((centres - centres.min()) / pitch)
    spans = numbers - numbers[:, None]
    if spans.any():  # medians, since a tile in mid-bounce is out of line
        slopes = (centres - centres[:, None])[spans > 0] / spans[spans > 0]
        pitch = float(np.median(slopes))
    first = float(np.median(centres - pitch * numbers))
    size = min(max(size, 0.8 * pitch), pitch) if not gap else min(size, pitch)  # blur shrinks it
    return Axis(first, pitch, size, range(int(numbers.max()) + 1))
