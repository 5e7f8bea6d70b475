"""Replay real puzzles with `best`, under a model of the editor that was not fitted on them."""

import argparse
import statistics

import timing
from wordfreq import zipf_frequency

import tilewise as tw
from tilewise.history.reading import read_history
from tilewise.lab.trials import answers_of, parse_puzzles, replay
from tilewise.lexicons.editor.model import Editor
from tilewise.lexicons.shipped import modelled_lexicon
from tilewise.lexicons.wordlist import read_words

WISHES = {"": {}, "--any-word": {"any_word": True}, "--safe": {"safe": True}}
CASES = ("none/normal", "full/normal", "full/hard")


def known_share(report, likely):
    """The share of guesses that are likely answers or common words. The opener is left out."""
    guesses = [word for game in report.played for word in game.guesses[1:]]
    return statistics.fmean(w in likely or zipf_frequency(w, "en") >= 2.5 for w in guesses)


def rise(report, base):
    """The extra guesses in a game, with their standard error."""
    pairs = zip(report.played, base.played, strict=True)
    extra = [len(game.guesses) - len(other.guesses) for game, other in pairs]
    return f"{statistics.fmean(extra):+.3f} ± {statistics.stdev(extra) / len(extra) ** 0.5:.3f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("history", help="the real answers")
    parser.add_argument("model", help="made by fitting/editor.py with --until")
    parser.add_argument("--puzzles", default="1689-1890")
    parser.add_argument("--likely", nargs="*", default=[], help="lists of likely answers")
    parser.add_argument("--cases", nargs="*", default=CASES, choices=CASES, help="history/rule")
    args = parser.parse_args()
    history, editor = read_history(args.history), Editor.load(args.model)
    answers = answers_of(parse_puzzles(args.puzzles), history)
    likely = {word for path in args.likely for word in read_words(path)}
    timing.heading("History", "Rule", "Option", "Mean", "Over --any-word", "Worst", "Known words")
    for known, rule in (case.split("/") for case in args.cases):

        def start_of(puzzle, known=known, rule=rule):
            past = history if known == "full" else {}
            return tw.Position(modelled_lexicon(editor.weights(past, puzzle)), rule)

        reports = {o: replay(answers, start_of, tw.strategy("best", **WISHES[o])) for o in WISHES}
        for option, report in reports.items():
            figures = f"{report.mean:.3f}", rise(report, reports["--any-word"]), report.worst
            timing.row(known, rule, option, *figures, f"{known_share(report, likely):.1%}")


if __name__ == "__main__":
    main()
