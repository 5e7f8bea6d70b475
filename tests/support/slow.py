"""Slow, obvious versions of what the engine does, and random inputs for both."""

import functools
import math
import random
from collections import defaultdict

from hypothesis import strategies as st

import tilewise as tw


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


@functools.lru_cache(100_000)
def split(guess, words):
    """As `groups`, in tuples. One list is searched under several limits."""
    return {pattern: tuple(group) for pattern, group in groups(guess, words).items()}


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


@functools.lru_cache(10_000)
def allowed_after(guess, pattern, guesses, rule):
    if rule != "hard":
        return guesses
    return tuple(word for word in guesses if obeys_hard_mode(word, guess, pattern))


@functools.lru_cache(100_000)
def useful(guesses, words, rule):
    """Those that may win or split the words. Outside hard mode, one of each kind will do."""
    kinds = {}
    for guess in guesses:
        parts = frozenset(split(guess, words).values())
        if guess in words or len(parts) > 1:
            kinds.setdefault(guess if guess in words or rule == "hard" else parts, guess)
    return list(kinds.values())


def totals(words, guesses, rule, left, weights=None):
    """The least total of guesses after each legal guess; infinite if some word is found late.

    With `weights`, each word's guesses count by its weight.
    """
    words, guesses = tuple(words), tuple(guesses)
    after = _total_after(rule, tuple(weights[word] if weights else 1 for word in words), words)
    legal = words if rule == "strict" else guesses
    return {guess: after(guess, words, guesses, left) for guess in legal}


@functools.lru_cache(2)
def _total_after(rule, weights, answers):
    """Its cache lasts from one limit to the next."""
    weight = dict(zip(answers, weights, strict=True)).get

    @functools.cache
    def best(words, guesses, left):
        legal = words if rule == "strict" else guesses
        return min(after(guess, words, guesses, left) for guess in useful(legal, words, rule))

    def after(guess, words, guesses, left):
        total = sum(map(weight, words))
        for pattern, group in split(guess, words).items():
            if group == (guess,):
                continue
            if left <= min(len(group), 2):
                return math.inf
            if len(group) <= 2:  # the heavier first
                total += 2 * sum(map(weight, group)) - max(map(weight, group))
            else:  # each useful guess leaves fewer words, so n of them take n guesses at most
                legal = allowed_after(guess, pattern, guesses, rule)
                total += best(group, legal, min(left - 1, len(group)))
        return total

    return after


def mean_score(wins, chances, limit):
    """Of the games of all answers. `wins` has the turn on which each was guessed, if it was.

    A won game scores its turn. All lost games score alike, as docs/reference/advice.md states.
    """
    turns = {answer: wins.get(answer, math.inf) for answer in chances}
    return sum(chances[a] * (turn if turn <= limit else limit + 31) for a, turn in turns.items())


def best_wins(chances, guesses, rule, limit):
    """For each legal first guess: the turn on which each answer is won in the best play after it.

    Every way to play is followed until its games are over, and judged only by `mean_score`.
    """

    @functools.cache
    def best(words, guesses, turn):
        if turn > limit:
            return {}
        legal = words if rule == "strict" else guesses
        own = {word: chances[word] for word in words}
        plays = (after(guess, words, guesses, turn) for guess in useful(legal, words, rule))
        return min(plays, key=lambda wins: mean_score(wins, own, limit))

    def after(guess, words, guesses, turn):
        wins = {guess: turn} if guess in words else {}
        for pattern, group in split(guess, words).items():
            if len(group) > 1:
                wins |= best(group, allowed_after(guess, pattern, guesses, rule), turn + 1)
            elif group != (guess,) and turn < limit:
                wins[group[0]] = turn + 1
        return wins

    words, guesses = tuple(chances), tuple(guesses)
    legal = words if rule == "strict" else guesses
    return {guess: after(guess, words, guesses, 1) for guess in legal}


def random_lists(seed, most_answers=16, most_others=10):
    """Short words over few letters: many repeats, and families that differ in one place."""
    dice = random.Random(seed)
    length, letters = dice.choice([(2, 8), (3, 4), (3, 7), (4, 3), (5, 6), (7, 3), (11, 2)])
    alphabets = ["abcdefgh"[: dice.choice([2, letters, letters])] for _ in range(length)]
    alphabets = [dice.sample("abcdefgh"[:letters], len(some)) for some in alphabets]
    answers = {"".join(map(dice.choice, alphabets)) for _ in range(dice.randint(3, most_answers))}
    count = dice.randint(0, most_others)
    others = {"".join(dice.choices("abcdefghz"[: letters + 1], k=length)) for _ in range(count)}
    return tw.Lexicon(answers, others)


def random_family(seed, most_others=40):
    """Words that differ in one or two places, as in a trap, among guesses that may get out."""
    dice, alphabet = random.Random(seed), "abcdefghijklmnop"
    stems = ["".join(dice.choices(alphabet, k=3))]
    if dice.random() < 0.3:
        stems.append(stems[0][:2] + dice.choice(alphabet))
    answers = {first + dice.choice(stems) for first in dice.sample(alphabet, dice.randint(6, 10))}
    count = dice.randint(10, most_others)
    return tw.Lexicon(
        answers, {"".join(dice.choices(alphabet + "qrstuvwxyz", k=4)) for _ in range(count)}
    )


def with_random_weights(lexicon, seed):
    dice = random.Random(seed)
    spread = dice.choice([0.01, 0.5, 1.5, 3])
    return tw.Lexicon({w: dice.lognormvariate(0, spread) for w in lexicon.answers}, lexicon.guesses)
