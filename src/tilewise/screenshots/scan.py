"""The rows of the board in a picture."""

import logging
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tilewise.core.errors import TilewiseError
from tilewise.core.lexicon import Flags, Floats, Lexicon
from tilewise.core.text import spelt
from tilewise.core.words import MAX_LENGTH
from tilewise.lexicons.shipped import Shipped, shipped_lexicon
from tilewise.screenshots.board import Board
from tilewise.screenshots.colours import colour_fractions, is_paint
from tilewise.screenshots.grid import grids
from tilewise.screenshots.letters import BLANK, FOREIGN, RIM, shape_chances
from tilewise.screenshots.pixels import Picture, Pixels, pixels_of
from tilewise.screenshots.rows import ScannedRow, likeliest_rows, shape_of
from tilewise.screenshots.squares import squares

_MOST_GRIDS, _MOST_ROWS = 12, 40


class Scan(NamedTuple):
    rows: list[ScannedRow]
    may_hide_rows: bool
    """Whether a board that seems whole has fewer than six rows in view."""


def scan(picture: Picture, lexicon: Lexicon | None = None) -> list[ScannedRow]:
    """The entered rows of the board in a screenshot; none if the board is empty.

    The picture is a PNG, JPEG or WebP by its path or as bytes, or an array of RGB pixels.
    The words are those of the `lexicon`, by default the NYT's.
    """
    return read(picture, lexicon or shipped_lexicon(Shipped.CLASSIC)).rows


def read(picture: Picture, lexicon: Lexicon) -> Scan:
    reading = _reading(picture, lexicon)
    if reading.may_hide_rows:
        logging.getLogger("tilewise").warning(
            "Fewer than six rows are in view. If something hides one, take the picture again."
        )
    return reading


def _reading(picture: Picture, lexicon: Lexicon) -> Scan:
    alphabet = lexicon.spellings.alphabet
    if 2 * sum(shape_of(letter) is None for letter in alphabet) > len(alphabet):
        raise TilewiseError(f"Only Latin letters are read, and {lexicon.name} has others.")
    boards = [_ScannedBoard(board) for board in _boards(pixels_of(picture), lexicon.length)]
    games = [seen for seen in boards if seen.has_letters and seen.width == lexicon.length]
    if games:
        return _only_game(games, lexicon)
    for seen in boards:
        if seen.is_empty and seen.width == lexicon.length:
            return Scan([], seen.may_hide_rows)
    raise _no_game(boards, lexicon)


class _ScannedBoard:
    """A board with what its tiles show: the chances of each shape and colour."""

    def __init__(self, board: Board) -> None:
        self.width, self.size = len(board.columns), board.grid.columns.size
        self.is_empty = not board.rows and len(board.grid.rows.found) > 1
        self.may_hide_rows = board.may_hide_rows
        self.has_letters = self.is_share = self.is_foreign = False
        if not board.rows:
            return
        shapes, fractions = shape_chances(board.tiles), colour_fractions(board.tiles, board.page)
        signs = shapes.argmax(1)
        is_plain = is_paint(board.tiles[:, RIM], board.page).mean(1) > 0.7
        is_letter = (shapes.max(1) > 0.8) & (signs < BLANK)
        self.has_letters = bool((is_letter & is_plain).mean() > 0.3)
        self.is_share = bool((signs == BLANK).mean() > 0.6 and (fractions[:, 1:] > 0.5).any())
        self.is_foreign = bool((is_plain & (signs == FOREIGN)).mean() > 0.5)
        is_shown = (shapes.max(1) > 0.45) & (signs < BLANK)
        self.shapes = shapes.reshape(-1, self.width, shapes.shape[1]).astype(float)
        self.colours = _colour_chances(fractions, is_shown).reshape(-1, self.width, 3)


def _colour_chances(fractions: Floats, is_shown: Flags) -> Floats:
    """If a tile is all paint and yet shows no letter, the paint may be a cover's."""
    may_be_cover = ~is_shown & (fractions.sum(1) > 0.8)
    odds = (fractions + 0.02) ** np.where(may_be_cover, 1, 4)[:, None]
    chances: Floats = odds / odds.sum(1, keepdims=True)
    return chances


def _boards(pixels: Pixels, length: int) -> Iterator[Board]:
    """The grids of a game's size. A cover may cut one in two, so its smaller parts are dropped."""
    whole: list[Board] = []
    for grid in grids(squares(pixels))[:_MOST_GRIDS]:
        is_small = len(grid.columns.found) <= MAX_LENGTH and len(grid.rows.found) <= _MOST_ROWS
        if is_small and not any(board.holds(grid) for board in whole):
            whole.append(board := Board(pixels, grid, length))
            yield board


def _only_game(games: list[_ScannedBoard], lexicon: Lexicon) -> Scan:
    """The board with the largest tiles, unless a different game's are as large."""
    largest = max(seen.size for seen in games)
    rivals = [seen for seen in games if seen.size > 0.85 * largest]
    first, *others = (likeliest_rows(seen.shapes, seen.colours, lexicon) for seen in rivals)
    if any(not set(rows) <= set(first) for rows in others):
        raise TilewiseError("The picture has several boards. Crop it to one.")
    return Scan(first, rivals[0].may_hide_rows)


def _no_game(boards: list[_ScannedBoard], lexicon: Lexicon) -> TilewiseError:
    for seen in boards:
        if seen.is_share and seen.width == lexicon.length:
            return TilewiseError(
                "The picture has a share's grid, with colours but no letters. "
                "Take a screenshot of the game itself.",
                tip="`tilewise crowd` reads shares as text.",
            )
        if seen.has_letters and seen.width > 3:
            return TilewiseError(
                f"The board has {spelt(seen.width)} tiles in a row, but the words have "
                f"{spelt(lexicon.length)} letters. If it is cut off, take the picture again."
            )
        if seen.is_foreign:
            return TilewiseError("The board's tiles have other signs than the letters A to Z.")
    return TilewiseError(
        "No board was found in the picture. It takes a screenshot, not a photo of a screen, "
        "with nothing over most of the tiles."
    )
