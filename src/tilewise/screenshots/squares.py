"""The squares in a picture: patches of one colour that are about as wide as they are high."""

import math

import numpy as np
from numpy.typing import NDArray

from tilewise.core.lexicon import Flags, Floats, Ids
from tilewise.screenshots.pixels import Pixels, reduced

_MOST_PIXELS = 1_200_000
"""A picture with more pixels is scaled down first."""

_EDGE_STRENGTHS = (7, 20, 42)
"""A low threshold finds faint edges, and a high one ignores the noise of a JPEG."""

_SMALLEST, _MOST_SQUARES = 8, 1_000


def squares(pixels: Pixels) -> Floats:
    """A row for each square: the x and y of its centre, its width and its height."""
    factor = math.ceil(math.sqrt(pixels.shape[0] * pixels.shape[1] / _MOST_PIXELS))
    edges = _edges(reduced(pixels, min(factor, *pixels.shape[:2])))
    found = np.concatenate([_flat_squares(edges < strength) for strength in _EDGE_STRENGTHS])
    return found[np.argsort(-found[:, 2], kind="stable")[:_MOST_SQUARES]] * factor


def _edges(planes: NDArray[np.int16]) -> NDArray[np.int16]:
    """For each pixel, how much its opposite neighbours differ."""
    edges = np.zeros(planes.shape[1:], np.int16)
    edges[:, 1:-1] = np.abs(planes[:, :, 2:] - planes[:, :, :-2]).max(0)
    edges[1:-1] = np.maximum(edges[1:-1], np.abs(planes[:, 2:] - planes[:, :-2]).max(0))
    return edges


def _flat_squares(is_flat: Flags) -> Floats:
    stride = is_flat.shape[1] + 1
    line = np.pad(is_flat, ((0, 0), (0, 1))).ravel()  # so that no run crosses the end of a row
    starts, ends = np.flatnonzero(np.diff(line, prepend=False)).reshape(-1, 2).T
    labels = components(len(starts), *_touching(starts, ends, stride))
    order = np.argsort(labels, kind="stable")
    firsts = np.flatnonzero(np.diff(labels[order], prepend=-1))
    (ys, xs), lengths = np.divmod(starts[order], stride), (ends - starts)[order]
    left, right = np.minimum.reduceat(xs, firsts), np.maximum.reduceat(xs + lengths, firsts)
    top, bottom = ys[firsts], np.maximum.reduceat(ys, firsts) + 1
    width, height, area = right - left, bottom - top, np.add.reduceat(lengths, firsts)
    is_square = (
        (width >= _SMALLEST)
        & (abs(np.log(width / height)) < 0.2)
        & (area > 0.3 * width * height)  # a letter and its edges take up the rest
    )
    # The edge takes a pixel from each side of a patch.
    boxes: Floats = np.stack([(left + right) / 2, (top + bottom) / 2, width + 2, height + 2], 1)
    return boxes[np.flatnonzero(is_square)]


def _touching(starts: Ids, ends: Ids, stride: int) -> tuple[Ids, Ids]:
    """The pairs of runs of flat pixels in which the second lies right below the first."""
    first = np.searchsorted(ends, starts + stride, "right")
    counts = np.searchsorted(starts, ends + stride) - first
    uppers = np.repeat(np.arange(len(starts)), counts)
    return uppers, np.arange(len(uppers)) + (first - (counts.cumsum() - counts))[uppers]


def components(count: int, ones: Ids, others: Ids) -> Ids:
    """Connected components: each of `count` nodes gets the lowest node that these edges link.

    >>> components(5, np.array([4, 1]), np.array([3, 3])).tolist()
    [0, 1, 2, 1, 1]
    """
    labels = np.arange(count)
    while (apart := labels[ones] != labels[others]).any():
        ones, others = labels[ones[apart]], labels[others[apart]]
        np.minimum.at(labels, np.maximum(ones, others), np.minimum(ones, others))
        while not np.array_equal(labels, roots := labels[labels]):
            labels = roots
    return labels
