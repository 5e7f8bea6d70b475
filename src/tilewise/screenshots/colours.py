"""Which colour a tile has, in the dark, light and high-contrast palettes."""

import numpy as np

from tilewise.core.lexicon import Flags, Floats, Ids
from tilewise.screenshots.letters import RIM
from tilewise.screenshots.pixels import Samples, distance, lightness

_GREY, _YELLOW, _GREEN, _NONE = range(4)

_HUES = [  # tile colour, range of hue in degrees, least chroma (some games' grey is a pale blue)
    (_GREEN, 8, 33, 30),  # orange
    (_YELLOW, 35, 66, 20),
    (_GREEN, 72, 172, 14),
    (_YELLOW, 190, 235, 40),  # blue
]


def is_paint(colours: Samples, page: Samples) -> Flags:
    """Whether a colour can be an entered tile's: not the page's, and neither white nor black."""
    is_midtone: Flags = (colours.min(-1) < 232) & (colours.max(-1) > 26)
    return is_midtone & (distance(colours, page) > 12)


def colour_fractions(tiles: Samples, page: Samples) -> Floats:
    """For each tile, how much of its rim is grey, yellow and green. The rest is covered."""
    rims = tiles[:, RIM]
    votes = np.where(is_paint(rims, page), _votes(rims), _NONE)
    if np.ptp(page) > 40:  # a tinted screen, on which grey takes the page's hue
        votes[abs((_hue(rims) - _hue(page) + 180) % 360 - 180) < 15] = _NONE
    if (is_grey := votes == _GREY).any():
        shades = lightness(rims)
        usual = np.percentile(shades[is_grey], 50, method="nearest")
        is_other_grey = is_grey & (abs(shades - usual) > 14)  # a board has only one
        votes[is_other_grey] = _NONE
        has_colour = ((votes == _YELLOW) | (votes == _GREEN)).mean(1).max() > 0.2
        if is_other_grey.mean(1).max() > 0.7 and not has_colour:  # a greyscale picture
            votes[:] = _NONE
    return np.stack([(votes == colour).mean(1) for colour in (_GREY, _YELLOW, _GREEN)], 1)


def _hue(colours: Samples) -> Samples:
    red, green, blue = np.moveaxis(colours, -1, 0)
    hue: Samples = np.degrees(np.arctan2(np.sqrt(3) * (green - blue), 2 * red - green - blue)) % 360
    return hue


def _votes(rims: Samples) -> Ids:
    hue, chroma = _hue(rims), np.ptp(rims, axis=-1)
    has_paints_hue = np.any([(hue >= start) & (hue <= end) for _, start, end, _ in _HUES], axis=0)
    # A JPEG smears the colour of tiles onto their grey neighbours.
    bleed = 0.25 * np.median(chroma * has_paints_hue, axis=1).max()
    votes = np.where(chroma < max(bleed, 16), _GREY, _NONE)
    votes[(chroma < 40) & (hue > 190) & (hue < 260)] = _GREY
    for colour, start, end, least in _HUES:
        votes[(hue >= start) & (hue <= end) & (chroma >= max(least, bleed))] = colour
    return votes
