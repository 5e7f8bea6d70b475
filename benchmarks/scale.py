"""Time and memory of the solver's commands on simulated lists: the usual size, and ten times it."""

import random
import tempfile

import timing

import tilewise as tw
from tilewise.core.lexicon import MAX_WORDS

ANSWERS, GUESSES = 2309, 14855
LINES = (
    "hint {word}=00000",
    "hint",
    "hint --strategy entropy",
    "bench --strategy entropy",
    "table",
    "sql --export {folder}/words.duckdb",
)


def simulated_words(count):
    """Each letter follows the one before it as in some accepted word."""
    dice, following = random.Random(0), {}
    for word in tw.start("classic").lexicon.guesses:
        for place, letter in enumerate(word):
            following.setdefault((place, word[place - 1 : place]), []).append(letter)
    words = {}
    while len(words) < count:
        word = ""
        for place in range(5):
            word += dice.choice(following[place, word[-1:]])
        words[word] = None
    return list(words)


def measured(line, folder, words, answers):
    lists = (
        *("--answers", timing.word_file(folder, "answers", words[:answers])),
        *("--guesses", timing.word_file(folder, "guesses", words)),
    )
    run = timing.tilewise(line.format(word=words[0], folder=folder), *lists)
    return f"{run.seconds:.1f} s, {run.megabytes:,.0f} MB"


def main():
    words, sizes = simulated_words(MAX_WORDS), ((ANSWERS, GUESSES), (10 * ANSWERS, MAX_WORDS))
    timing.heading("Command", *(f"{answers:,} x {guesses:,}" for answers, guesses in sizes))
    with tempfile.TemporaryDirectory() as folder:
        for line in LINES:
            measured(line, folder, words[:GUESSES], ANSWERS)  # compiles
            timing.row(line, *(measured(line, folder, words[:g], a) for a, g in sizes))


if __name__ == "__main__":
    main()
