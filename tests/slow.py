"""Slow, obvious versions of what the engine does, which share no code with it."""

import functools
import math
from collections import defaultdict

from hypothesis import strategies as st


@functools.cache
def score(guess, answer):
    def tile(i):
        if guess[i] == answer[i]:
            return "2"
        wrong = [j for j in range(len(guess)) if guess[j] != answer[j]]
        wanted = sum(guess[j] == guess[i] for j in wrong if j <= i)
        return "1" if wanted <= sum(answer[j] == guess[i] for j in wrong) else "0"

    return "".join(map(tile, range(len(guess))))


def groups(guess, words):
    found = defaultdict(list)
    for word in words:
        found[score(guess, word)].append(word)
    return found


def figures(guess, weights):
    """Bits, expected words left, worst case and number of groups."""
    parts = groups(guess, weights).values()
    chances = [sum(map(weights.get, part)) / sum(weights.values()) for part in parts]
    return (
        -sum(chance * math.log2(chance) for chance in chances),
        sum(chance * len(part) for chance, part in zip(chances, parts, strict=True)),
        max(map(len, parts)),
        len(parts),
    )


@functools.cache
def obeys_hard_mode(word, guess, pattern):
    row = list(zip(guess, pattern, strict=True))
    shown = [letter for letter, tile in row if tile != "0"]
    greens_stay = all(word[i] == letter for i, (letter, tile) in enumerate(row) if tile == "2")
    return greens_stay and all(word.count(letter) >= shown.count(letter) for letter in shown)


@st.composite
def word_lists(draw, lengths=(2, 11), sizes=(1, 30)):
    """Words of one length over a few letters, so that repeated letters are common."""
    length = draw(st.integers(*lengths))
    alphabet = draw(st.sampled_from(["ab", "abc", "abcdef", "äöß", "жук"]))
    word = st.text(alphabet, min_size=length, max_size=length)
    return sorted(set(draw(st.lists(word, min_size=sizes[0], max_size=sizes[1]))))


def totals(words, guesses, rule, left):
    """The least total after each legal guess, by trying everything. Infinity if it is lost."""

    @functools.cache
    def best(words, guesses, left):
        if left == 0:
            return math.inf
        legal = words if rule == "strict" else guesses
        return min(after(guess, words, guesses, left) for guess in legal)

    def after(guess, words, guesses, left):
        total = len(words)
        for pattern, group in groups(guess, words).items():
            if group != [guess]:
                hard = tuple(word for word in guesses if obeys_hard_mode(word, guess, pattern))
                total += best(tuple(group), hard if rule == "hard" else guesses, left - 1)
        return total

    words, guesses = tuple(words), tuple(guesses)
    legal = words if rule == "strict" else guesses
    return {guess: after(guess, words, guesses, left) for guess in legal}
