"""The speed of the exact search, as whole processes, beside Alex Selby's solver."""

import argparse
import json
import re
import sys
import tempfile

import timing

import tilewise as tw
from tilewise.lexicons.wordlist import read_words


def ours(line, *more, repeats=3):
    runs = sorted(timing.tilewise(f"optimize --json {line}", *more) for _ in range(repeats))
    run = runs[repeats // 2]
    result = json.loads(run.output)
    if not result["proven"]:
        sys.exit(f"Not proven: {line}")
    return run, result


def selbys(binary, answers, opener, hard):
    """Its processor time, and its total."""
    with tempfile.TemporaryDirectory() as folder:
        hidden = timing.word_file(folder, "answers", answers)
        accepted = timing.word_file(folder, "guesses", tw.start("classic").lexicon.guesses)
        command = [binary, "-h", hidden, "-a", accepted, "-w", opener, *["-H"] * hard]
        run = timing.run(command, cwd=folder)
    return run.processor_seconds, int(re.findall(r"score\D+(\d+)", run.output)[-1])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("likely", help="WordleBot's 3,158 likely answers of July 2023")
    parser.add_argument("--selby", help="the full path of a binary of alex1770/wordle")
    args = parser.parse_args()
    ours("--opener tarse", repeats=1)  # compiles
    cases = [("tarse", args.likely, False), ("tarse", args.likely, True), ("audio", None, False)]
    # Ours all go first, since a child's peak memory starts at that of its parent.
    results = [
        ours(f"--opener {opener}", *["--hard"] * hard, *["--answers", path] * bool(path))
        for opener, path, hard in cases
    ]
    proof, best = ours("--words original", repeats=1)
    timing.heading("Work", "Total", "Tilewise", "Selby", "Ratio")
    timing.row("All openers, original", f"{best['opener']} {best['total']}", shown(proof), "", "")
    for (opener, path, hard), (run, result) in zip(cases, results, strict=True):
        peer = ["", ""]
        if args.selby:
            answers = read_words(path) if path else tw.start("classic").lexicon.answers
            seconds, total = selbys(args.selby, answers, opener, hard)
            if total != result["total"]:
                sys.exit(f"{opener}: Selby's total is {total}, and ours {result['total']}")
            peer = [f"{seconds:.0f} s", f"{seconds / run.seconds:.0f}"]
        name = f"{opener}, {result['lexicon']}, {result['rule']}"
        timing.row(name, result["total"], shown(run), *peer)


def shown(run):
    return f"{run.seconds:.1f} s, {run.megabytes:.0f} MB"


if __name__ == "__main__":
    main()
