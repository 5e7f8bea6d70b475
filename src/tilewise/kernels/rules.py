"""The rules of play, for searches."""

from tilewise.kernels.arrays import WIDTH, Bytes, Masks
from tilewise.kernels.declaring import lanes, step

NORMAL, HARD, STRICT = range(3)


@step
def narrow(
    letters: Bytes, counts: Bytes, guess: int, answer: int, before: Masks, after: Masks
) -> None:
    """Leave in `after` the guesses of `before` that hard mode allows once the guess is scored.

    `letters` and `counts` are as in `Spellings`, by column. All the answers that give the guess
    one pattern give the same result.
    """
    for block in range(len(after)):
        after[block] = before[block]
    for place in range(len(letters)):
        letter = letters[place, guess]
        shown = min(counts[letter, guess], counts[letter, answer])
        is_green = letters[place, answer] == letter
        for block in range(len(after) if shown else 0):
            first = block * WIDTH
            copies, placed = lanes.load(counts, letter, first), lanes.load(letters, place, first)
            after[block] &= lanes.at_least(copies, lanes.full(counts, shown))
            if is_green:
                after[block] &= lanes.equal(placed, lanes.full(letters, letter))
