"""The stems of a local search for three words, where there are too many to try them all.

It varies the openings of a beam in two ways, until neither gives a new one:

- Exchange one word. That keeps the others' letters, and soon ends among near copies of one opening.
- Deal the same letters out into three other words. Good openings mostly differ in this way.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, islice, product
from typing import TypeAlias

import numpy as np

from tilewise.core.progress import Progress
from tilewise.solver.openings.contest import Leaders
from tilewise.solver.openings.pricing import Numbers, Pricer
from tilewise.solver.openings.stems import LARGEST_BATCH, batches

Letters: TypeAlias = int
"""A set of letters, with a bit for each."""

BEAM = 500
"""How many of the best openings so far are kept, to be varied."""

_SEEDS = 256
"""About how many pairs of words the search starts from."""

_SETS_DEALT = 40
"""How many of the beam's leading sets of letters are dealt out anew."""

_MOST_DEALS = 50_000
_DEALS_FOLLOWED = 24
_DEALS_AT_ONCE = 1_000


class LocalSearch:
    """Gives batches of pairs. Whoever tries them must offer their openings to the beam."""

    def __init__(self, pricer: Pricer, beam: Leaders, progress: Progress) -> None:
        self._pricer, self._beam, self._progress = pricer, beam, progress
        self._tried: set[Numbers] = set()
        self._dealt: set[Letters] = set()
        lexicon = pricer.start.lexicon
        bits = {letter: 1 << place for place, letter in enumerate(lexicon.spellings.alphabet)}
        self._letters = [sum(bits[c] for c in set(lexicon.letters(w))) for w in pricer.words]
        self._anagrams: dict[Letters, list[int]] = defaultdict(list)
        """The words without a repeated letter, by their letters."""
        for word, letters in enumerate(self._letters):
            if letters.bit_count() == lexicon.length:
                self._anagrams[letters].append(word)

    def __iter__(self) -> Iterator[list[Numbers]]:
        # The first pairs are spread over the better half of the words, and only fill the beam.
        half = self._pricer.choices // 2
        seeds = [(word, word + 1) for word in range(0, half, max(1, half // _SEEDS))]
        self._tried.update(seeds)
        yield from batches(seeds)
        while stems := self._next_stems():
            self._tried.update(stems)
            yield stems

    def _next_stems(self) -> list[Numbers]:
        ranked = [chosen for _, chosen in self._beam.ranked]
        leading = list(dict.fromkeys(map(self._letters_of, ranked)))[:_SETS_DEALT]
        waiting = [letters for letters in leading if letters not in self._dealt]
        self._progress(len(self._dealt), len(self._dealt) + len(waiting))  # the end may move
        for letters in waiting:
            self._dealt.add(letters)
            if stems := self._new([deal[:2] for deal in self._best_deals(letters)]):
                return stems
        return self._new([pair for chosen in ranked for pair in combinations(chosen, 2)])

    def _new(self, stems: list[Numbers]) -> list[Numbers]:
        return [stem for stem in dict.fromkeys(stems) if stem not in self._tried][:LARGEST_BATCH]

    def _letters_of(self, chosen: Numbers) -> Letters:
        first, second, third = (self._letters[word] for word in chosen)
        return first | second | third

    def _best_deals(self, letters: Letters) -> list[Numbers]:
        """Of the openings that use each of these letters once, those that make the most groups."""
        deals, repeats = list(islice(self._deals(letters), _MOST_DEALS)), []
        for first in range(0, len(deals), _DEALS_AT_ONCE):
            self._pricer.engine.check()
            repeats += self._pricer.repeats(deals[first : first + _DEALS_AT_ONCE]).tolist()
        best = np.argsort(repeats, kind="stable")[:_DEALS_FOLLOWED]
        return [tuple(sorted(deals[place])) for place in best]

    def _deals(self, letters: Letters) -> Iterator[Numbers]:
        anagrams = self._anagrams
        hands = sorted(hand for hand in anagrams if not hand & ~letters)
        for first, second in combinations(hands, 2):
            third = letters ^ first ^ second
            if not first & second and third > second and third in anagrams:
                yield from product(anagrams[first], anagrams[second], anagrams[third])
