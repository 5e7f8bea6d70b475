"""The speed of the exact search, as whole processes, beside Alex Selby's solver."""

import argparse
import json
import re
import sys
import tempfile
from typing import NamedTuple

import timing

import tilewise as tw
from tilewise.lexicons.wordlist import read_words

LIKELY = "LIKELY"


class Case(NamedTuple):
    name: str
    words: str
    answers: str = ""
    ours: str = ""
    selbys: str = ""
    """The same options for Selby's solver."""


ONE_OPENER = [
    Case("TARSE on the likely", "classic", LIKELY, "--opener tarse", "-w tarse"),
    Case("The same, hard", "classic", LIKELY, "--opener tarse --hard", "-w tarse -H"),
    Case("AUDIO on classic", "classic", "", "--opener audio", "-w audio"),
]
LONG = [
    Case("The best opener on original", "original"),
    Case("The best opener on the likely", "classic", LIKELY),
    Case("original within four", "original", "", "--objective worst --max-guesses 4", "-d -g4"),
    Case("LANTS on all 12,972", "original", "all", "--opener lants", "-w lants"),
    Case("The same, narrow", "original", "all", "--opener lants --breadth 100", "-w lants -n100"),
    Case("Any tree for all 12,972", "original", "all", "--objective worst", "-d"),
    Case("Any tree for all 14,855", "classic", "all", "--objective worst", "-d"),
]


def ours(case, repeats):
    line = f"optimize --json --words {case.words} {case.ours}"
    answers = ["--answers", case.answers] if case.answers else []
    run = sorted(timing.tilewise(line, *answers) for _ in range(repeats))[repeats // 2]
    result = json.loads(run.output)
    if not result["proven"] and "--breadth" not in line:
        sys.exit(f"Not proven: {line}")
    return run, result


def selbys(binary, case, patience=None):
    """Selby's solver's processor time and last printed score, or None if it didn't finish."""
    lexicon = tw.start(case.words).lexicon
    known = {"": lexicon.answers, "all": lexicon.guesses}
    with tempfile.TemporaryDirectory() as folder:
        hidden = timing.word_file(
            folder, "hidden", known.get(case.answers) or read_words(case.answers)
        )
        accepted = timing.word_file(folder, "accepted", lexicon.guesses)
        command = [binary, "-h", hidden, "-a", accepted, *case.selbys.split()]
        run = timing.run(command, cwd=folder, patience=patience)
    return run and (run.processor_seconds, int(re.findall(r"score\D+(\d+)", run.output)[-1]))


def peer_cells(binary, case, run, total, patience):
    if not (finished := selbys(binary, case, patience)):
        return f"Unfinished after {patience} s", ""
    seconds, score = finished
    if patience is None and score != total:
        sys.exit(f"{case.name}: Selby's total is {score}, and ours {total}")
    return f"{seconds:.0f} s, score {score}", f"{seconds / run.seconds:.0f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("likely", help="WordleBot's 3,158 likely answers of July 2023")
    parser.add_argument("--selby", help="the full path of a binary of alex1770/wordle")
    parser.add_argument("--patience", type=int, default=60, help="his seconds for a long case")
    args = parser.parse_args()
    for objective in ("mean", "worst"):  # compiles
        ours(Case("", "classic", "", f"--opener tarse --objective {objective}"), 1)
    cases = [
        c._replace(answers=args.likely) if c.answers == LIKELY else c for c in ONE_OPENER + LONG
    ]
    # Ours all go first, since a child's peak memory starts at that of its parent.
    results = [ours(case, 3 if i < len(ONE_OPENER) else 1) for i, case in enumerate(cases)]
    timing.heading("Work", "Result", "Tilewise", "Selby", "Ratio")
    for i, (case, (run, result)) in enumerate(zip(cases, results, strict=True)):
        patience, total = None if i < len(ONE_OPENER) else args.patience, result["total"]
        peer = peer_cells(args.selby, case, run, total, patience) if args.selby else ("", "")
        found = f"{result['opener']} {total}" if total else "no tree"
        timing.row(case.name, found, f"{run.seconds:.1f} s, {run.megabytes:.0f} MB", *peer)


if __name__ == "__main__":
    main()
