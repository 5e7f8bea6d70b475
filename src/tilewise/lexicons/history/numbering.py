"""Checking a list's own numbers against the first puzzles, whose answers are known."""

from collections import Counter

from tilewise.lexicons.editor.past import SCHEDULED
from tilewise.lexicons.history.entries import Entry
from tilewise.lexicons.shipped import schedule

_MORE_THAN_SLIPS = 10


def shifted(entries: list[Entry], shift: int) -> list[Entry]:
    return [e if e.number is None else e._replace(number=e.number + shift) for e in entries]


def check_numbering(entries: list[Entry], shift: int) -> None:
    """Refuse numbers that count lines rather than puzzles. Only a date would betray them else."""
    early = [(e.number, e) for e in entries if not e.date and e.number in range(SCHEDULED + 1)]
    if not early:
        return
    known = {word: puzzle for puzzle, word in enumerate(schedule()[:SCHEDULED])}
    gaps = Counter(known[e.answer] - n for n, e in early if e.answer in known and n is not None)
    usual = next((gap for gap, count in gaps.items() if 2 * count > len(early)), None)
    if usual == 0 or (usual != -1 and len(early) < _MORE_THAN_SLIPS):
        return
    row = early[0][1].row
    if usual is None:
        raise row.error(
            "these were not the answers of the first puzzles, so the numbers seem to count "
            "lines.\nAdd dates, or use the game's own numbers"
        )
    raise row.error(
        f"the numbers are {abs(usual)} too {'high' if usual < 0 else 'low'}: the game counts from "
        f"CIGAR as puzzle 0.\nRenumber the list, or run history import with --shift={shift + usual}"
    )
