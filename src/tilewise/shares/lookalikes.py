"""Finding the results of games that look like Wordle: "<name> #<number> 3/6" above a grid.

Only a league reads these. Their rows may have any length, so they never become a `Share`.
"""

import re
from typing import NamedTuple

from tilewise.core.calendar import MAX_PUZZLE
from tilewise.core.share import Entry
from tilewise.core.words import GREEN, TURNS, Pattern
from tilewise.shares.game_names import WORDLE, is_wordle, name_in
from tilewise.shares.layout import block_end, find_headers, loose_grids
from tilewise.shares.reasons import MALFORMED, NO_GRID, NO_HEADER, WRONG_ENCODING
from tilewise.shares.squares import RUN, SQUARE, SQUARES, normalise, pattern_of_any_row
from tilewise.shares.text import GARBLED, NOT_WORDS, WORD_OR_MENTION, WORDS_OR_QUESTION

NUMBER_AND_SCORE = re.compile(
    r"""
    (?: \#[ ]? | (?<=[^\S\n]) )
    (?P<number> \d\d?[,.'’]\d{3} | (?<=\#)\d\d?[^\S\n]\d{3} | \d{1,9} )
    [^\w/\n]{1,12}?
    (?P<score> [\dXx💀] | :skull: ) /6 (?![\d/]) (?P<star>\\?\*)?
    """,
    re.VERBOSE,
)
"""The end of a header. The game's name stands before it, on the same line."""

_TITLE = re.compile(rf"[^\n{SQUARES}]*+\Z")
_LONGEST_TITLE = 120
_OTHER_HEADER = re.compile(r"\S/[4-9](?![\d/])|\n.*#\d")
_WIDTHS = range(3, 16)


class Finding(NamedTuple):
    """A header of any game, with the result that it gives."""

    game: str
    """The name as it is written, perhaps after a remark. The NYT's game is `WORDLE`."""
    outcome: Entry | str
    """The result, or the reason to skip it."""
    opens_post: bool
    """Whether the header is on the post's first line."""

    @property
    def has_grid(self) -> bool:
        return isinstance(self.outcome, Entry) and bool(self.outcome.rows)


def find_results(text: str, is_themed: bool = False) -> tuple[list[Finding], list[str]]:
    """Each header in a post, and a reason for each grid that has none.

    With `is_themed`, a word before "Wordle" is known to be a title, as in "Disney Wordle".

    >>> (finding,), _ = find_results("Uf! Sanuli #40 2/6 ⬛🟨⬛⬛⬛⬛ 🟩🟩🟩🟩🟩🟩")
    >>> finding.game, finding.outcome.puzzle, finding.outcome.rows
    ('Sanuli', 40, ('010000', '222222'))
    """
    text = normalise(text).strip()
    headers = list(NUMBER_AND_SCORE.finditer(text))
    starts = [*_title_starts(text, headers), len(text)]
    of_wordle = set() if is_themed else _wordle_slashes(text)
    findings: list[Finding] = []
    reasons = _loose_reasons(text, 0, starts[0])
    follows_talk = _has_words(text[: starts[0]])
    for header, start, stop in zip(headers, starts, starts[1:], strict=False):
        title = text[start : header.start()]
        name = name_in(title)
        runs, end = _grid_below(text, header.end(), stop)
        follows_talk = follows_talk or _has_words(" ".join(title.split()).replace(name, "", 1))
        outcome = _judge(header, runs, text[header.end() : stop], follows_talk)
        is_nyt = is_wordle(name) or header.end("score") in of_wordle
        if name:
            opens_post = not findings and text.find("\n", 0, start) < 0
            findings.append(Finding(WORDLE if is_nyt else name, outcome, opens_post))
        reasons += _loose_reasons(text, end if name else start, stop)
        has_remark = is_nyt and not is_wordle(name)
        follows_talk = follows_talk or has_remark or _has_words(text[header.end() : stop])
    return findings, reasons


def _wordle_slashes(text: str) -> set[int]:
    """The place of the slash in each header that is read as the NYT's."""
    headers = (header for header in find_headers(text) if not header.is_other_game)
    return {text.rindex("/", header.start, header.end) for header in headers}


def _title_starts(text: str, headers: list[re.Match[str]]) -> list[int]:
    """Where each header's words begin: after a line end, a square or the header before it."""
    starts, done = [], 0
    for header in headers:
        title = _TITLE.search(text, max(done, header.start() - _LONGEST_TITLE), header.start())
        starts.append(title.start() if title else header.start())
        done = header.end()
    return starts


def _grid_below(text: str, start: int, stop: int) -> tuple[list[str], int]:
    """The runs of squares below a header, and their end. Those of another game don't count."""
    square = SQUARE.search(text, start, stop)
    if not square or _OTHER_HEADER.search(text, start, square.start()):
        return [], start
    end = block_end(text, square.start(), stop)
    return RUN.findall(text, square.start(), end), end


def _judge(header: re.Match[str], runs: list[str], rest: str, follows_talk: bool) -> Entry | str:
    """The entry, or the reason why this is none. `rest` is the text after the header."""
    puzzle = int(re.sub(r"\D", "", header["number"]))
    guesses = int(header["score"]) if header["score"].isdigit() else None
    if puzzle > MAX_PUZZLE or guesses not in (None, *range(1, TURNS + 1)):
        return MALFORMED
    entry = Entry(puzzle, bool(header["star"]), (), guesses)
    if runs:
        rows = _rows(runs, guesses)
        return entry._replace(rows=rows) if rows else MALFORMED
    if follows_talk or WORDS_OR_QUESTION.search(NOT_WORDS.sub("", rest.partition("\n")[0])):
        return NO_GRID
    return WRONG_ENCODING if GARBLED.search(rest) else entry


def _rows(runs: list[str], guesses: int | None) -> tuple[Pattern, ...]:
    """The rows, or none if they don't fit the score. A remark after them may have a few squares."""
    count, width = guesses or TURNS, len(runs[0])
    rows = tuple(filter(None, (pattern_of_any_row(run) for run in runs if len(run) == width)))
    if width not in _WIDTHS or len(rows) != count or any(len(r) != width for r in runs[:count]):
        return ()
    solved = [row == GREEN * width for row in rows]
    return rows if not any(solved[:-1]) and solved[-1] == (guesses is not None) else ()


def _loose_reasons(text: str, start: int, stop: int) -> list[str]:
    return [grid.other_game or NO_HEADER for grid in loose_grids(text, start, stop)]


def _has_words(text: str) -> bool:
    return bool(WORD_OR_MENTION.search(NOT_WORDS.sub("", text)))


def other_games_in(text: str, is_themed: bool = False) -> list[str]:
    """The game's name for each share in a post that is not the NYT's."""
    findings = find_results(text, is_themed)[0] if "/6" in text else []
    return [each.game for each in findings if each.has_grid and each.game != WORDLE]
