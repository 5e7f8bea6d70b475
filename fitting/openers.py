"""Measure how common each opener is, for the review. docs/maintainers/credits.md names the data."""

import argparse
import csv
from pathlib import Path

from tilewise.lexicons.openers import FORMAT, RAREST, SHIPPED, VERSION
from tilewise.storage.writing import write_json


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("openers", type=Path, help="CSV of word,normal,hard: games by opener")
    parser.add_argument("--out", type=Path, default=SHIPPED)
    args = parser.parse_args()
    with args.openers.open(newline="", encoding="utf-8") as file:
        rows = csv.DictReader(file)
        games = {row["word"]: int(row["normal"] or 0) + int(row["hard"] or 0) for row in rows}
    total = sum(games.values())
    common = [word for word in games if games[word] * RAREST >= total]
    common.sort(key=lambda word: (-games[word], word))
    one_in = {word: int(float(f"{total / games[word]:.2g}")) for word in common}
    write_json(args.out, {"format": FORMAT, "version": VERSION, "one_in": one_in})


if __name__ == "__main__":
    main()
