"""Fit the model of the NYT's editor. docs/maintainers/nyt.md describes it and its data."""

import argparse
from dataclasses import replace
from pathlib import Path

import numpy as np
from scores import fit_scores, plausibility
from traits import frequency_traits, play_traits, spelling_traits
from trends import fit_baseline, fit_repeats, schedule_reach

from tilewise.core.errors import FileError, TilewiseError
from tilewise.history.reading import read_history
from tilewise.lexicons.bundled import nyt_lists
from tilewise.lexicons.editor.habits import EditorHabits, write_model
from tilewise.lexicons.editor.model import SHIPPED, first_use_appeal
from tilewise.lexicons.editor.used import EDITED, Past
from tilewise.lexicons.wordlist import read_words

LEAST_PUZZLES = EDITED + 200


def read_past(path, until):
    history = read_history(path)
    past = Past(history, max(history, default=0) + 1 if until is None else until)
    if past.unknown_days.size:
        raise FileError(f"{path} lacks puzzle {past.unknown_days[0]}. Fill it in, or use --until.")
    if past.puzzle < LEAST_PUZZLES:
        raise TilewiseError(f"A fit needs the first {LEAST_PUZZLES} puzzles at least.")
    return past


def read_labels(paths, traits):
    """WordleBot lists past tenses, which the editor avoids, so those don't count as likely."""
    lists = nyt_lists()
    likely = np.isin(lists.words, [word for path in paths for word in read_words(path)])
    return likely & (lists.listed | (traits["past tense"] == 0))


def fit_habits(past, scores, reach, skipped):
    """Held-out loss barely depends on the three constants, so they are set to adapt quickly."""
    listed, appeal = nyt_lists().listed, np.exp(scores)
    habits = EditorHabits(
        until=past.puzzle,
        baseline=fit_baseline(past),
        half_life=60,
        inertia=4,
        evenness=4,
        schedule_reach=reach,
        skipped=round(skipped, 3),
        reserve=[],  # this and the rest are fitted below, given the others
        repeat_edge=0,
        repeat_floor=0,
        repeat_taste=0,
    )
    left = first_use_appeal(habits, appeal, past.puzzle) * (past.last_use < 0)
    reserve = [round(float(left[words].sum()) / 2, 1) for words in (listed, ~listed)]
    return fit_repeats(replace(habits, reserve=reserve), appeal, past)


def fit(args):
    past = read_past(args.history, args.until)
    traits = frequency_traits() | spelling_traits()
    traits |= play_traits(args.guess_counts, args.openers, past)
    odds, reach = plausibility(traits, read_labels(args.likely, traits)), schedule_reach(past)
    scores, skipped = fit_scores(traits, odds, past, reach, args.half_life, args.spread)
    write_model(args.out, fit_habits(past, scores, reach, skipped), scores)
    print(f"Fitted on puzzles 0 to {past.puzzle - 1}; wrote {args.out}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("history", type=Path, help="past answers, as `history import` reads them")
    add("--guess-counts", type=Path, required=True, help="gzipped CSV: puzzle,round,word,games")
    add("--openers", type=Path, required=True, help="CSV: word,normal,hard")
    add("--likely", type=Path, required=True, nargs="+", help="lists of likely answers")
    add("--until", type=int, metavar="N", help="use only the puzzles before N")
    add("--out", type=Path, default=SHIPPED, help="a folder; default: that of the shipped model")
    add("--half-life", type=float, default=600, help="of an answer's weight in the fit, in puzzles")
    add("--spread", type=float, default=0.1, help="of the prior on listed words' coefficients")
    try:
        fit(parser.parse_args())
    except (TilewiseError, OSError) as error:
        parser.exit(2, f"{error}\n")


if __name__ == "__main__":
    main()
