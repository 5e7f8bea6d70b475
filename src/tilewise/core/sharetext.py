"""Finding shares in what people post, and writing them as the game does."""

import re
from collections.abc import Iterator
from itertools import pairwise

from tilewise.core.calendar import MAX_PUZZLE
from tilewise.core.lookalikes import (
    CLONE_LINK,
    MALFORMED,
    OTHER_GAME,
    PICTURE,
    links_to_clone,
    stray_grids,
)
from tilewise.core.notation import format_pattern
from tilewise.core.share import Share
from tilewise.core.squares import (
    ROW,
    RUN,
    SOLVED,
    SQUARE,
    grid_end,
    has_squares,
    plain_text,
    read_grid,
    row_pattern,
)
from tilewise.core.words import TURNS, Pattern

_HEADER = re.compile(
    r"""
    (?: [Ww](?i:ordle)
        (?: (?:[:,]?[^\S\n]{1,3}(?:[-–][ ])?\#?|\#)
            (?P<grouped>\d\d?[,.'’٬\s]\d{3})
          | [:,]?[^\S\n]{0,3}(?:[-–][ ])?\#?
            (?P<number>\d\d?[,.'’٬]\d{3}|\d{1,9})
        )?
      | S(?i:coredle)
    )
    (?: :[a-z_]{1,30}: | [^\w/] ){1,12}+  # spaces, punctuation, or the emoji of a round number
    (?P<score>[\dXx]) / [6٦۶] (?![\d/])
    (?P<stars>(?:\\?\*){0,4})
    """,
    re.VERBOSE,
)
_UNTOUCHED = re.compile(
    rf"Wordle (\d,?\d{{3}}|\d{{1,3}}) ([1-6])/6(\*?)\n((?:\n{ROW.pattern}){{1,6}}+)\n*+"
)
_LATER_SCORE = re.compile(r"\n[^\n]*?\S/[5-9](?!\d)")
_NAME_GOES_ON = re.compile(r"(?:[A-Za-z]w|\bNot W)\Z")
_NOT_DIGIT = re.compile(r"\D")


def find_shares(text: str) -> tuple[list[Share], list[str]]:
    """The shares in a text, and a reason for each grid that is not one.

    >>> find_shares("Phew! Wordle 1,724 2/6* ⬛🟨⬛⬛🟩 🟩🟩🟩🟩🟩")
    ([Share(puzzle=1724, hard=True, rows=('01002', '22222'))], [])
    >>> find_shares("Wordle (ES) #12 1/6 🟩🟩🟩🟩🟩")
    ([], ['other_language'])
    """
    if share := _untouched_share(text):
        return [share], []
    shares: list[Share] = []
    reasons: list[str] = []
    if has_squares(text):
        for found in _findings(plain_text(text)):
            if isinstance(found, str):
                reasons.append(found)
            else:
                shares.append(found)
    return shares, reasons


def share_text(share: Share) -> str:
    """The share as the NYT writes it.

    >>> share_text(Share(1724, True, ("01002", "22222"))).splitlines()
    ['Wordle 1,724 2/6*', '', '⬛🟨⬛⬛🟩', '🟩🟩🟩🟩🟩']
    """
    number = "" if share.puzzle is None else f" {share.puzzle:,}"
    grid = "\n".join(format_pattern(row, "emoji") for row in share.rows)
    return f"Wordle{number} {score_text(share)}\n\n{grid}"


def score_text(share: Share) -> str:
    return f"{len(share.rows) if share.won else 'X'}/{TURNS}{'*' * share.hard}"


def cut_at_headers(line: str) -> list[str]:
    """The line in parts, each but the first of which begins a share.

    >>> cut_at_headers("Wordle 9 1/6 🟩🟩🟩🟩🟩 Phew! Wordle 10 6/6")
    ['', 'Wordle 9 1/6 🟩🟩🟩🟩🟩', ' Phew! Wordle 10 6/6']
    """
    line = plain_text(line)
    cuts, end = [0], 0
    for header in _HEADER.finditer(line):
        runs = [run.end() for run in RUN.finditer(line, end, header.start())]
        cuts.append(runs[-1] if runs else end)
        end = header.end()
    return [line[start:stop] for start, stop in pairwise([*cuts, len(line)])]


def _untouched_share(text: str) -> Share | None:
    """A shortcut for the four posts in five that are just as the game wrote them."""
    if not (parts := _UNTOUCHED.fullmatch(text)):
        return None
    number, score, star, grid = parts.groups()
    rows = tuple(map(row_pattern, grid.split()))
    if len(rows) != int(score) or rows[-1] != SOLVED or rows.count(SOLVED) > 1:
        return None
    return Share(int(number.replace(",", "")), bool(star), rows)


def _findings(text: str) -> Iterator[Share | str]:
    """Each header owns the text up to the next one."""
    headers = list(_HEADER.finditer(text))
    starts = [*(header.start() for header in headers), len(text)]
    lead = text[: starts[0]]
    if SQUARE.search(lead):
        yield from stray_grids(lead)
        lead = ""  # its links are those of its own grids
    for header, (_, stop) in zip(headers, pairwise(starts), strict=True):
        yield from _under_header(text, header, stop, lead)
        lead = ""


def _under_header(text: str, header: re.Match[str], stop: int, lead: str) -> Iterator[Share | str]:
    start = header.end()
    if not (first := SQUARE.search(text, start, stop)):
        return
    if _LATER_SCORE.search(text, start, first.start()):  # the grid is under another game's score
        yield from stray_grids(text[start:stop])
        return
    rows, end = read_grid(text, first.start(), stop, _row_count(header))
    end = end or grid_end(text, first.start(), stop)
    stray = SQUARE.search(text, end, stop)
    if _NAME_GOES_ON.search(text, max(header.start() - 5, 0), header.start() + 1):
        yield OTHER_GAME
    elif links_to_clone(lead + text[start : stray.start() if stray else stop]):
        yield CLONE_LINK
    else:
        yield _share(text, header, rows)
    if stray:
        yield from stray_grids(text[end:stop])


def _row_count(header: re.Match[str]) -> int:
    return TURNS if header["score"] in "Xx" else int(header["score"])


def _share(text: str, header: re.Match[str], rows: tuple[Pattern, ...]) -> Share | str:
    if SOLVED in rows[:-1]:
        return PICTURE
    number = header["grouped"] or header["number"]
    puzzle = int(_NOT_DIGIT.sub("", number)) if number else None
    lost = header["score"] in "Xx"
    if not rows or (rows[-1] == SOLVED) == lost or (puzzle or 0) > MAX_PUZZLE:
        return MALFORMED
    return Share(puzzle, bool(header["stars"]) and _is_hard(text, header), rows)


def _is_hard(text: str, header: re.Match[str]) -> bool:
    """Stars that also stand before the header are Markdown's emphasis."""
    before = text[max(header.start() - 3, 0) : header.start()]
    return header["stars"].count("*") > len(before) - len(before.rstrip("*"))
