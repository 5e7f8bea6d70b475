"""Rows and numbers from tables as people and spreadsheets write them."""

import csv
import re
from typing import NamedTuple

from tilewise.core.errors import FileError, quoted
from tilewise.core.files import FilePath

_SEPARATORS = "\t;|,"
_SAMPLE = 200
_NUMBER = re.compile(r"[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?", re.IGNORECASE)


class Row(NamedTuple):
    """The cells of one line. Its place, such as "words.txt, line 3", begins its errors."""

    place: str
    cells: list[str]

    def error(self, cause: object) -> FileError:
        return FileError(f"{self.place}: {str(cause).rstrip('.')}.")

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def parse_rows(text: str, path: FilePath) -> list[Row]:
    """The rows that hold something, without `#` comments and without empty last cells."""
    lines = {
        f"{path}, line {number}": line
        for number, line in enumerate(text.split("\n"), 1)
        if line.strip() and not line.lstrip().startswith("#") and not _is_excel_hint(line)
    }
    separator = _separator(list(lines.values())[:_SAMPLE])
    rows = (_row(place, line, separator) for place, line in lines.items())
    return [row for row in rows if row.cells]


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(re.sub(r"[\s,.'’%]", "", cell.replace("−", "-"))))


def parse_numbers(rows: list[Row], column: int) -> list[float]:
    """One column's numbers. The whole column decides whether a comma is a decimal point."""
    cells = [re.sub(r"[\s'’]", "", row.cell(column)).replace("−", "-") for row in rows]
    point = _decimal_point(cells)
    return [_number(row, cell, point) for row, cell in zip(rows, cells, strict=True)]


def _is_excel_hint(line: str) -> bool:
    return line.lower().startswith("sep=") and len(line) <= len("sep=;")


def _separator(lines: list[str]) -> str | None:
    """The first separator that most lines have, else the commonest; None for spaces."""
    counts = {mark: sum(mark in line for line in lines) for mark in _SEPARATORS}
    spaced = sum(bool(re.fullmatch(r"\s*[^\s,;|]+ +\d+,\d+\s*", line)) for line in lines)
    if spaced and spaced >= counts[","] - 1:  # the commas are decimal points
        counts[","] = 0
    usual = [mark for mark, count in counts.items() if 2 * count > len(lines)]
    commonest = max(counts, key=counts.__getitem__)
    mostly_spaced = 2 * sum(len(line.split()) > 1 for line in lines) > len(lines)
    return usual[0] if usual else commonest if counts[commonest] and not mostly_spaced else None


def _row(place: str, line: str, separator: str | None) -> Row:
    if separator is None:
        line, separator = " ".join(line.split()), " "
    try:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise Row(place, []).error(error) from None
    cells = [cell.replace("\u200b", "").strip() for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return Row(place, cells)


def _decimal_point(cells: list[str]) -> str | None:
    """The column's decimal point, or None if every comma could also group thousands."""
    for cell in cells:
        marks = re.findall(r"[.,]", cell)
        if len(set(marks)) == 2:
            return str(marks[-1])
        if len(marks) > 1:
            return "," if marks[0] == "." else "."
        if marks and not re.fullmatch(r"[+-]?[1-9]\d{0,2}[.,]\d{3}%?", cell):
            return str(marks[0])
    return None if any("," in cell for cell in cells) else "."


def _number(row: Row, cell: str, point: str | None) -> float:
    if point is None and "," in cell:
        raise row.error(f"{quoted(cell)} may be a decimal or thousands. Write it without the comma")
    grouping = "." if point == "," else ","
    if grouping in cell and not re.match(rf"[+-]?[1-9]\d{{0,2}}([{grouping}]\d{{3}})+(?!\d)", cell):
        raise row.error(f"{quoted(cell)} has another decimal point than the rest of its column")
    plain = cell.replace(grouping, "").replace(",", ".").removesuffix("%")
    if not _NUMBER.fullmatch(plain):
        raise row.error(f"{quoted(cell)} is not a number" if cell else "the number is missing")
    return float(plain) / (100 if cell.endswith("%") else 1)


def csv_cell(text: str) -> str:
    """A user's text for CSV. An apostrophe keeps a spreadsheet from running it as a formula.

    >>> print(csv_cell("a,b"), csv_cell("=1+1"))
    "a,b" '=1+1
    """
    text = "'" + text if text.startswith(("=", "+", "-", "@")) else text
    return '"' + text.replace('"', '""') + '"' if "," in text or '"' in text else text
