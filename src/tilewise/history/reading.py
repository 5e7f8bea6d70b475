"""Reading past answers from a file, and settling which puzzle each belongs to."""

import datetime
import logging
import re
from collections.abc import Mapping
from itertools import groupby
from typing import NamedTuple

from tilewise.core.calendar import MAX_PUZZLE, chosen_puzzle, date_of
from tilewise.core.errors import Choice, DoubtError, FileError, TilewiseError
from tilewise.core.text import counted
from tilewise.core.words import Word
from tilewise.history.dates import DateOrder
from tilewise.history.entries import (
    WrittenAnswer,
    masked,
    names_an_answer,
    object_entries,
    table_entries,
)
from tilewise.history.plain import plain_entries
from tilewise.history.schedule import first_answers
from tilewise.history.stored import Trust
from tilewise.storage.files import (
    FilePath,
    check_limit,
    decode,
    json_lines_as_list,
    parse_json,
    plain_text,
    read_bytes,
)
from tilewise.storage.tables import Line, json_table, read_lines, split_cells

MAX_BYTES = 4 * 2**20
MAX_ROWS = 50_000
MAX_LINE_LENGTH = 2_000

_SHIFTED_RUN = 3
"""If this many known answers in a row have numbers off by one amount, the list is misnumbered."""
_MANY_WRONG = 3
"""The fewest wrong answers to the first puzzles that show a list's numbers to be line numbers."""

_JSON = re.compile(r'\s*+(\{|\[\s*+[\[{"])')  # "[209] tangy" is a plain list
# A # begins a comment, but not in "#Wordle 209" or a spreadsheet's "#REF!".
_NO_COMMENT = re.compile(r"(?mi)^ *+#(?=wordle ?\d|n/a\b|[a-z/0]++[!?][,;|\t])")
# Nor does it in "#209 tangy" or as a column's name. "# 2022-01-14 tangy" and "# 209 days so far"
# are comments.
_NUMBER_SIGN = re.compile(
    r"(?m)^ *+#(?= ?\d| *+[,;|\t])(?! ?\d++(?:[-/]\d|\.\d++\.\d)| \d++(?: [A-Za-z]++){3})"
)


class PuzzleAnswer(NamedTuple):
    """An answer whose puzzle is settled, with the line that gives it."""

    line: Line
    puzzle: int
    answer: Word
    trust: Trust | None = Trust.FILE
    """None for a line that is known to be wrong."""


def read_history(path: FilePath, known: Mapping[int, Word] | None = None) -> dict[int, Word]:
    """Each puzzle's answer, oldest first. A file that contradicts itself is a `FileError`.

    The numbers of undated lines are checked against `known`, such as the stored past answers.
    """
    data = read_bytes(path, MAX_BYTES)
    if history := _clean_csv(data):
        return dict(sorted(history.items()))
    answers, skipped = parse_history(plain_text(decode(data, path)), path, known or {})
    if skipped:
        note = f"{path}: skipped {counted(skipped, 'word')} with no date or puzzle number."
        logging.getLogger("tilewise").warning("%s", note)
    if wrong := next((given for given in answers if given.trust is None), None):
        wrong.line.warn(f"the NYT's puzzle {wrong.puzzle} had another answer. Check the numbers")
    firsts: dict[int, PuzzleAnswer] = {}
    for given in answers:
        first = firsts.setdefault(given.puzzle, given)
        if first.answer != given.answer:
            raise given.line.error(
                f"puzzle {given.puzzle} has another answer on {first.line.place}"
            )
    return {puzzle: firsts[puzzle].answer for puzzle in sorted(firsts)}


def parse_history(
    text: str,
    path: FilePath,
    known: Mapping[int, Word],
    order: DateOrder | None = None,
    shift: int = 0,
    unconfirmed: Mapping[int, Word] | None = None,
) -> tuple[list[PuzzleAnswer], int]:
    """The answers in the file's order, and how many words were skipped for having no day.

    `order` settles dates such as 01/02/2022, and `shift` is added to each puzzle number.
    The numbers of undated lines are checked against the dated lines and `known`. If those say
    nothing of them, they must at least agree with the `unconfirmed` answers.
    """
    found = _json_entries(text, path) if _JSON.match(text) else _text_entries(text, path)
    entries = [entry for entry in found if entry.date or entry.number is not None]
    if not entries:
        raise FileError(
            f"{path} has no dated answers.\n"
            "Each line needs a date or a puzzle number, and a word: 2022-01-14 tangy"
        )
    answers, undated, dated = [], [], {}
    for entry, puzzle in zip(entries, _puzzles(entries, order, shift), strict=True):
        answers.append(PuzzleAnswer(entry.line, puzzle, entry.answer))
        if entry.date:
            dated[puzzle] = entry.answer
        else:
            undated.append(answers[-1])
    if undated:
        offsets = _offsets(undated, {**known, **dated, **first_answers()})
        is_confirmed = any(offset == 0 for offset, _ in offsets)
        _check_offsets(offsets, shift)
        if not is_confirmed:
            _check_offsets(_offsets(undated, unconfirmed or {}), shift)
        wrong = _wrong_early(undated)
        trust = Trust.FILE if is_confirmed else Trust.NUMBER
        answers = [
            given if entry.date else given._replace(trust=None if given[1:3] in wrong else trust)
            for entry, given in zip(entries, answers, strict=True)
        ]
    return answers, len(found) - len(entries)


def _clean_csv(data: bytes) -> dict[int, Word] | None:
    """A fast path for a faultless `puzzle,date,answer` file, which `hint` may read on each run.

    Such a file is ASCII, so no encoding need be detected. None for any other file.
    """
    header, _, body = plain_text(data.decode(errors="replace")).rstrip().partition("\n")
    if header != "puzzle,date,answer" or body.count("\n") > MAX_PUZZLE:
        return None
    rows = re.findall(r"(?m)^([0-9]{1,5}),(.{10}),([a-z]{5})$", body)
    history = {
        puzzle: answer
        for number, date, answer in rows
        if (puzzle := int(number)) <= MAX_PUZZLE and date_of(puzzle).isoformat() == date
    }
    return history if len(history) == body.count("\n") + 1 else None


def _text_entries(text: str, path: FilePath) -> list[WrittenAnswer]:
    text = _NUMBER_SIGN.sub("No.", _NO_COMMENT.sub("", text))
    lines = read_lines(text, path, MAX_LINE_LENGTH)
    check_limit(len(lines), MAX_ROWS, "rows", path)
    entries = table_entries(split_cells(lines))
    return plain_entries(lines) if entries is None else entries


def _json_entries(text: str, path: FilePath) -> list[WrittenAnswer]:
    document = parse_json(json_lines_as_list(text), path, show_key=masked)
    if isinstance(document, dict):
        texts = [key for key, value in document.items() if isinstance(value, str)]
        document = [document] if names_an_answer(texts) else document  # one day's reply
    table = json_table(document, path)
    check_limit(len(table.lines), MAX_ROWS, "rows", path)
    if table.fields:
        return object_entries(table)
    # Without names, an item such as "209": "tangy" or [209, "tangy"] is read as a plain line.
    lines = [line.with_cells([line.text.lstrip(" #")]) for line in table.keyed("day").lines]
    if long := next((line for line in lines if len(line.text) > MAX_LINE_LENGTH), None):
        raise long.error(f"the item is longer than the limit of {MAX_LINE_LENGTH:,} characters")
    return plain_entries(lines)


def _puzzles(entries: list[WrittenAnswer], order: DateOrder | None, shift: int) -> list[int]:
    """Each entry's puzzle, in the one order of day, month and year that suits the whole file."""
    orders = [order] if order else list(DateOrder)
    if all(len(set(map(e.date.readings.get, orders))) == 1 for e in entries if e.date):
        orders = orders[:1]  # no date depends on the order
    outcomes = [[_puzzle(entry, each, shift) for entry in entries] for each in orders]
    readings = [[n for n in outcome if isinstance(n, int)] for outcome in outcomes]
    complete = [reading for reading in readings if len(reading) == len(entries)]
    if not complete:  # the error is that of the order which suits the most lines
        nearest = outcomes[readings.index(max(readings, key=len))]
        raise next(fault for fault in nearest if isinstance(fault, FileError))
    for entry, *puzzles in zip(entries, *complete, strict=True):
        if len(set(puzzles)) > 1:
            suiting = (o for o, r in zip(orders, readings, strict=True) if len(r) == len(entries))
            raise _DateOrderError(entry, dict(zip(suiting, map(date_of, puzzles), strict=True)))
    return complete[0]


class _DateOrderError(FileError):
    """A date that may be either of some days. A page asks which, as it does for a doubt."""

    def __init__(self, entry: WrittenAnswer, days: dict[DateOrder, datetime.date]) -> None:
        either = " or ".join(map(str, sorted(set(days.values()))))
        fault = entry.line.error(
            f"the date is ambiguous: it may be {either}, and no other line settles the order "
            "of day and month.\nWrite dates as YYYY-MM-DD, or import it with a date order"
        )
        super().__init__(str(fault), "That is history import --date-order dmy, mdy or ymd.")
        self._written, self._days = entry.date.text if entry.date else "", days

    def details(self) -> dict[str, object]:
        days = self._days.items()
        choices = (Choice(f"{day.day} {day:%B %Y}", {"date_order": order}) for order, day in days)
        return DoubtError(f"Which day does the file mean by {self._written}?", *choices).details()


def _puzzle(entry: WrittenAnswer, order: DateOrder, shift: int) -> int | FileError:
    number = None if entry.number is None else entry.number + shift
    try:
        return chosen_puzzle(number, entry.date.read(order) if entry.date else None)
    except TilewiseError as error:
        return entry.line.error(error)


def _offsets(
    undated: list[PuzzleAnswer], known: Mapping[int, Word]
) -> list[tuple[int, PuzzleAnswer]]:
    """The lines whose answer is known, in order, each after its true number minus its own."""
    puzzles = {word: puzzle for puzzle, word in sorted(known.items())}
    lines = {given.puzzle: given for given in undated if given.answer in puzzles}
    return [
        (0 if known.get(number) == given.answer else puzzles[given.answer] - number, given)
        for number, given in sorted(lines.items())
    ]


def _check_offsets(offsets: list[tuple[int, PuzzleAnswer]], shift: int) -> None:
    """Refuse a run of numbers that are off by one amount. They have had `shift` added already."""
    for offset, group in groupby(offsets, key=lambda pair: pair[0]):
        run = [given for _, given in group]
        is_all_off_by_one = abs(offset) == 1 and len(run) == len(offsets)
        if not offset or (len(run) < _SHIFTED_RUN and not is_all_off_by_one):
            continue
        fix = f"Renumber the list, or import it with a shift of {shift + offset}"
        tip = f"That is history import --shift={shift + offset}."
        if any(other == 0 for other, _ in offsets):  # a shift would spoil the lines that are right
            fix, tip = "Look for a day that is missing or stands twice", ""
        direction = "high" if offset < 0 else "low"
        raise run[0].line.error(
            f"the numbers are {abs(offset)} too {direction} here: this answer is "
            f"known as that of puzzle {run[0].puzzle + offset}, counting from 0.\n{fix}",
            tip,
        )


def _wrong_early(undated: list[PuzzleAnswer]) -> set[tuple[int, Word]]:
    """The puzzles and answers that contradict `first_answers`. Too many of them are an error."""
    early = [given for given in undated if given.puzzle in first_answers()]
    wrong = [given for given in early if first_answers()[given.puzzle] != given.answer]
    if len(wrong) >= _MANY_WRONG and 2 * len(wrong) >= len(early):
        raise early[0].line.error(
            "these were not the answers of the first puzzles, so the numbers seem to count "
            "lines.\nAdd dates, or use the game's own numbers"
        )
    return {(given.puzzle, given.answer) for given in wrong}
