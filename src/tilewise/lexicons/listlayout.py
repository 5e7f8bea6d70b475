"""Which cells of a word list are its words and its weights.

The result is one entry for each word: a line whose cells are the word and, if any, its weight.
"""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import islice

from tilewise.core.lexicon import MAX_WORDS
from tilewise.core.text import listed, quoted
from tilewise.core.words import fold
from tilewise.storage.files import FilePath, check_limit, json_lines_as_list, parse_json
from tilewise.storage.tables import TITLE_ROWS, Line, json_table, read_lines, split_cells

MAX_LINE_LENGTH = 2_000_000
"""Room for a whole list on one line."""
NUMBER = re.compile(r"[+-]?(\d++(\.\d*+)?|\.\d++)(e[+-]?\d++)?", re.IGNORECASE)

_MAX_ENTRIES = MAX_WORDS + 2  # one for a sum row, and one to show that there are too many
_SAMPLE = 1_000
"""How many rows, or cells of a row, are examined to tell the layout."""
_WITHOUT_GROUPING = str.maketrans("−", "-", " ,.'’%")
_WORD_HEADING = re.compile(r"(?:word|answer|solution)s?|guess(?:es)?")
_WEIGHT_HEADING = re.compile(
    r"(?<![a-z])(?:weight|prob(?:abilit(?:y|ie))?|freq(?:uenc(?:y|ie))?|count|prior)s?(?![a-z])"
)
_PAIR = re.compile(r"\s*+([^\W\d_]++)(?: *+[:=]| ++[-–] ) *+([\d.][\d.,]*+ ?%?)\s*+")
_MARKED_WORD = re.compile(r"['‘“„«`*(]*+(\w++)['’”“»`*):.]*+")


def text_entries(text: str, path: FilePath) -> list[Line]:
    """The entries of a table or a typed list."""
    lines = read_lines(text, path, MAX_LINE_LENGTH)
    check_limit(len(lines) - TITLE_ROWS - 2, MAX_WORDS, "rows", path)  # a header and a sum too
    rows = split_cells(_split_pairs([_without_remark(line) for line in lines]))
    rows = _without_bullets(_without_frame_labels(rows))
    return _without_marks(list(islice(_entries(rows), _MAX_ENTRIES))) if rows else []


def json_entries(text: str, path: FilePath) -> list[Line]:
    """The entries of JSON whose items are words, pairs or objects, or whose keys are words."""
    fields, lines, keys = table = json_table(parse_json(json_lines_as_list(text), path), path)
    has_words = any(_WORD_HEADING.fullmatch(field.lower()) for field in fields)
    is_index = "".join(keys).isdecimal() and not all(_is_number(line.cell(0)) for line in lines)
    if not has_words and not is_index:
        fields, lines, _ = table.keyed("word")
    if not fields:
        is_paired = any(len(line.cells) != 1 for line in lines)
        return _unnamed_pairs(lines) if is_paired else lines
    header = lines[0].with_cells(fields)
    if not (columns := _columns(header, lines[0])):
        raise header.error(f"no field is named word, among {listed(map(quoted, fields))}")
    return [_picked(line, columns, fields) for line in lines]


def usual_length(words: Iterable[str]) -> int:
    """The commonest length of the words. On a tie, the length that comes first wins."""
    return Counter(map(len, words)).most_common(1)[0][0]


def stands_out(row: Line, others: list[Line]) -> bool:
    """Whether the row differs in letter case from the words of the others, as a header may."""
    own, rest = "".join(row.cells), "".join(other.cells[0] for other in others)
    return len(others) > 1 and any(has(rest) and not has(own) for has in (str.islower, str.isupper))


def _is_number(cell: str) -> bool:
    return not cell.isalpha() and bool(NUMBER.fullmatch(cell.translate(_WITHOUT_GROUPING)))


# What people and programs put around the words


def _without_remark(line: Line) -> Line:
    """The line up to any ` # `. In a row of several cells, a # belongs to its cell."""
    words, mark, _ = line.text.partition(" # ")
    return line.with_cells([words]) if mark and not set(words) & set('\t;|,"') else line


def _split_pairs(lines: list[Line]) -> list[Line]:
    """If most lines are like `crane=3`, `crane: 3` or `crane - 3`, put a tab in each of those."""
    sample = lines[:_SAMPLE]
    if 2 * sum(bool(_PAIR.fullmatch(line.text)) for line in sample) <= len(sample):
        return lines
    pairs = ((line, _PAIR.fullmatch(line.text)) for line in lines)
    return [line.with_cells(["\t".join(pair.groups())]) if pair else line for line, pair in pairs]


def _without_frame_labels(rows: list[Line]) -> list[Line]:
    """The rows without the labels that pandas and R give to a table's rows and columns.

    The header has an empty cell above the row labels, which are numbers or, in a series of
    weights, the words. Unnamed columns are labelled 0 and 1 by pandas, and x by R.
    """
    if len(rows) < 2:
        return rows
    header, *body = rows
    has_row_labels = not header.cells[0]
    names = header.cells[1:] if has_row_labels else header.cells
    has_word_labels = not _is_number(body[0].cell(0)) and _is_number(body[0].cell(1))
    if names in (["x"], ["0"], ["0", "1"]):
        if has_row_labels and not has_word_labels:
            return [row.with_cells(row.cells[1:] or [""]) for row in body]
        return body
    if has_row_labels and has_word_labels and body[0].cells[0] and not any(map(_is_number, names)):
        return [header.with_cells(["word", *names]), *body]
    return rows


def _without_bullets(rows: list[Line]) -> list[Line]:
    """If every row is one word after a bullet or its number, from 0 or 1 up, keep the words."""
    first = 0 if rows and rows[0].cells[0].startswith("0") else 1
    has_bullets = all(
        len(row.cells) == 2
        and not _is_number(row.cells[1])
        and row.cells[0] in ("-", "*", "•", f"{number}", f"{number}.", f"{number})")
        for number, row in enumerate(rows, first)
    )
    return [row.with_cells(row.cells[1:]) for row in rows] if has_bullets else rows


def _without_marks(entries: list[Line]) -> list[Line]:
    """If every word is in quotes, or has a colon or a full stop after it, drop those marks."""
    bare = []
    for entry in entries:
        marked = _MARKED_WORD.fullmatch(entry.cells[0])
        if not marked or marked[1] == entry.cells[0]:
            return entries
        bare.append(entry.with_cells([marked[1], *entry.cells[1:]]))
    return bare


# Headers and titles


def _entries(rows: list[Line]) -> Iterable[Line]:
    """The entries under a header, or else pairs of a word and a weight, or else bare words."""
    length = usual_length(map(_first_word, reversed(rows[:_SAMPLE])))  # a title loses a tie
    for index, header in enumerate(rows[:TITLE_ROWS]):
        body = rows[index + 1 :]
        if _is_header(header, body[:_SAMPLE], length):
            columns = _columns(header, body[0] if body else header)
            # Joined files have their header again. A lone WORDS among words is kept, as a word.
            if header.cells[1:] or len(header.cells[0]) != length:
                body = [row for row in body if row.cells != header.cells]
            return (_picked(row, columns, header.cells) for row in body)
    rows = _without_titles([row.with_cells(list(filter(None, row.cells))) for row in rows], length)
    if any(_is_number(row.cell(1)) and not _is_number(row.cell(0)) for row in rows):
        return _unnamed_pairs(rows)
    if _is_number(rows[0].cell(0)) and rows[0].cell(1).isalpha():
        raise rows[0].error(
            f"is {quoted(rows[0].cell(0))} a weight? Add a header, such as weight,word or id,word"
        )
    return (row.with_cells([cell]) for row in rows for cell in row.cells)


def _first_word(row: Line) -> str:
    word = next((cell for cell in row.cells[:TITLE_ROWS] if cell and not _is_number(cell)), "")
    return fold((word or row.cells[-1])[:100])


def _is_header(row: Line, body: list[Line], length: int) -> bool:
    """Whether the row names the columns below it. WORDS and GUESS may also be words of the list."""
    names = row.cells[:_SAMPLE]
    if not any(_WORD_HEADING.fullmatch(name.lower()) for name in names):
        return False
    if any(map(_is_number, names)) or (names[1:] and body and _is_one_column(body)):
        return False
    if any(len(name) != length for name in names):
        return True
    if names[1:]:
        return bool(body) and any(map(_is_number, body[0].cells))
    if stands_out(row, body):
        return True
    below = [other.cells[0].lower() for other in body]
    breaks_order = len(below) >= 5 and below == sorted(below) and names[0].lower() > below[0]
    if breaks_order:
        row.warn(f"{quoted(names[0])} is taken for a header. If it is a word, move it down")
    elif row.place == "line 1" and body:
        row.warn(f"{quoted(names[0])} is taken for a word. If it is a header, begin it with #")
    return breaks_order


def _columns(header: Line, first: Line) -> list[int]:
    """The column of the words, and then that of the weights if there is one."""
    names = [(column, name) for column, name in enumerate(header.cells[:_SAMPLE]) if column or name]
    words = [column for column, name in names if _WORD_HEADING.fullmatch(name.lower())][:1]
    weights = [column for column, name in names if _WEIGHT_HEADING.search(name.lower())][:1]
    if not words:
        return []
    if weights:
        return words + weights
    # Numbers may be weights under another name.
    numeric = [quoted(name) for n, name in names if n not in words and _is_number(first.cell(n))]
    if numeric and words == [0] and len(names) == 2:
        raise header.error(f"is {numeric[0]} a weight? Name it weight, or remove it")
    if numeric:
        header.warn(
            f"no column is named weight, so the numbers under {listed(numeric)} are ignored"
        )
    return words


def _picked(row: Line, columns: list[int], names: list[str]) -> Line:
    if len(row.cells) > len(names):
        raise row.error(f"{len(row.cells)} cells, but expected only {quoted(', '.join(names))}")
    return row.with_cells([row.cell(column) for column in columns])


def _unnamed_pairs(rows: list[Line]) -> list[Line]:
    """Rows of a word and a weight, without a header. Numbers that count the rows are refused."""
    first = 0 if rows[0].cell(1) == "0" else 1
    counts_up = all(row.cell(1) == str(number) for number, row in enumerate(rows, first))
    if counts_up and len(rows) >= (10 if first else 4):  # a few such as 1, 2, 3 may be weights
        raise rows[0].error(
            "the numbers count up. Are they weights? Use a table with the header word,weight, "
            "or remove them"
        )
    return [
        row if len(row.cells) == 2 else _picked(row, [0, 1], ["word", "weight"]) for row in rows
    ]


def _without_titles(rows: list[Line], length: int) -> list[Line]:
    for index, row in enumerate(rows[: TITLE_ROWS + 1]):
        if not _is_title(row, rows[index + 1 : index + 1 + _SAMPLE], length):
            return rows[index:]
    return rows


def _is_title(row: Line, body: list[Line], length: int) -> bool:
    """Whether the row is a title above the `body`, whose words have this `length`.

    A row that is laid out like the next one is no title, so that a typo in it gets an error.
    """
    is_entry = len(row.cell(0)) == length or _is_number(row.cell(1))
    if not body or not row.cells or (is_entry and len(row.cells) == len(body[0].cells) > 1):
        return False
    if row.cells[-1].endswith(":") and not "".join(body[-1].cells).endswith(":"):
        return True
    words = [word for word in " ".join(row.cells).split()[:_SAMPLE] if not _is_number(word)]
    if len(words) < 2:
        return False
    has_other_lengths = 2 * sum(len(word) == length for word in words) <= len(words)
    if not _is_one_column(body):
        return has_other_lengths
    if stands_out(row, body) or (has_other_lengths and len(words[0]) != length):
        return True
    if body[1:]:
        raise row.error("is this a title, or words? Begin it with #, or give each word a line")
    return False


def _is_one_column(rows: list[Line]) -> bool:
    return all(len(row.cells) == 1 for row in rows)
