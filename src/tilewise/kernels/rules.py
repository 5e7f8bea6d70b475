"""The rules of play, for searches. A set of guesses is a mask for each block of columns."""

from tilewise.kernels import lanes
from tilewise.kernels.compiler import Array, step

NORMAL, HARD, STRICT = range(3)


@step
def narrow(
    letters: Array, counts: Array, guess: int, answer: int, before: Array, after: Array
) -> None:
    """Leave in `after` the guesses of `before` that hard mode allows once the guess is scored.

    `letters` and `counts` are as in `Spellings`, by column. Any answer of one group gives the same.
    """
    for block in range(len(after)):
        after[block] = before[block]
    for place in range(len(letters)):
        letter = letters[place, guess]
        shown = min(counts[letter, guess], counts[letter, answer])
        is_green = letters[place, answer] == letter
        for block in range(len(after) if shown else 0):
            first = block * lanes.WIDTH
            copies, placed = lanes.load(counts, letter, first), lanes.load(letters, place, first)
            after[block] &= lanes.at_least(copies, lanes.full(counts, shown))
            if is_green:
                after[block] &= lanes.equal(placed, lanes.full(letters, letter))
