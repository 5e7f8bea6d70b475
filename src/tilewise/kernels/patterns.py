"""Patterns of many guesses at once, as sums of precomputed rows.

A pattern's code is its digits read in base 3. The tiles on which a guess has some letter depend
only on where the answer has that letter. A *placement* is a letter with its set of places in a
word, and that set is its *shape*. So a code is a sum with one term for each placement of the
answer. `terms[p, g]` is what placement p adds for guess g. `placements[w]` are those of word w,
padded with placement 0, whose terms are all zero.
"""

from typing import Any

from tilewise.kernels.arrays import D2, WIDTH, Codes, Indices, Ints
from tilewise.kernels.declaring import kernel, lanes, step


@step
def block_codes(terms: Codes, placements: Indices, answer: int, first: int) -> Any:
    """One answer's codes for the block of guesses from `first` on."""
    codes = lanes.load(terms, placements[answer, 0], first)
    for i in range(1, placements.shape[1]):
        codes = lanes.add(codes, lanes.load(terms, placements[answer, i], first))
    return codes


@kernel
def fill(terms: D2[Codes], placements: D2[Indices], table: D2[Codes]) -> None:
    """`table[a, g]` becomes the code of guess g against answer a."""
    for answer in range(len(table)):
        for first in range(0, table.shape[1], WIDTH):
            lanes.store(table, answer, first, block_codes(terms, placements, answer, first))


@kernel
def fill_terms(
    placements: D2[Indices],
    letters: Ints,
    edges: Ints,
    shapes: Ints,
    term: D2[Codes],
    terms: D2[Codes],
) -> None:
    """Fill in `terms` for every guess. `letters` and `shapes` describe each placement.

    `term[a, g]` is what a letter adds if it has shape a in the answer and shape g in the guess.
    The placements of letter c are those from `edges[c]` to `edges[c + 1]`.
    """
    for guess in range(len(placements)):
        for own in placements[guess]:
            if own:
                for other in range(edges[letters[own]], edges[letters[own] + 1]):
                    terms[other, guess] = term[shapes[other], shapes[own]]


@kernel
def pick_columns(table: D2[Codes], columns: Indices, picked: D2[Codes]) -> None:
    """`picked = table[:, columns]`, four times as fast on bytes as NumPy's `take`."""
    for row in range(len(table)):
        for i, column in enumerate(columns):
            picked[row, i] = table[row, column]
