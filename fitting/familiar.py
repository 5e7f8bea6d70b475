"""Fit which accepted words most players know. docs/maintainers/words.md describes it."""

import argparse
from pathlib import Path

import numpy as np
from editor import read_past
from scores import plausibility
from traits import frequency_traits, play_traits, spelling_traits

from tilewise.core.errors import TilewiseError
from tilewise.lexicons.bundled import nyt_lists
from tilewise.lexicons.familiar import FORMAT, SHIPPED, VERSION
from tilewise.lexicons.wordlist import read_words
from tilewise.storage.writing import write_json

COMMON, COMMON_STEM, FOREIGN = 2.5, 3.2, -0.8
"""Zipf frequencies: of a common word, of a common stem, and of use abroad minus use in English."""

SURE = 2
"""The log odds of being a likely answer at which even a word that is rare in print is familiar."""


def fit(args):
    lists, past = nyt_lists(), read_past(args.history, None)
    traits = frequency_traits() | spelling_traits()
    traits |= play_traits(args.guess_counts, args.openers, past)
    likely = np.isin(lists.words, [word for path in args.likely for word in read_words(path)])
    odds, is_common = plausibility(traits, likely), traits["zipf"] >= COMMON
    familiar = lists.listed | (odds > SURE) | is_common & ((odds > 0) | inflections(traits))
    words = " ".join(np.array(lists.words)[familiar])
    write_json(args.out, {"format": FORMAT, "version": VERSION, "words": words})
    print(f"{familiar.sum():,} words are familiar; wrote {args.out}")


def inflections(traits):
    """Plurals and past tenses are known, though seldom answers. Names are common abroad too."""
    is_plural = (traits["plural"] > 0) & (traits["stem of s"] >= COMMON_STEM)
    is_past = (traits["past tense"] > 0) & (traits["stem of ed"] >= COMMON_STEM)
    return (is_plural | is_past) & (traits["abroad excess"] < FOREIGN)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("history", type=Path, help="past answers, as `history import` reads them")
    add("--guess-counts", type=Path, required=True, help="gzipped CSV: puzzle,round,word,games")
    add("--openers", type=Path, required=True, help="CSV: word,normal,hard")
    add("--likely", type=Path, required=True, nargs="+", help="lists of likely answers")
    add("--out", type=Path, default=SHIPPED)
    try:
        fit(parser.parse_args())
    except (TilewiseError, OSError) as error:
        parser.exit(2, f"{error}\n")


if __name__ == "__main__":
    main()
