"""Families: words that differ in only one place, such as _ILLS."""

import numpy as np

from tilewise.core.position import Position
from tilewise.kernels.arrays import Indices
from tilewise.solver.noise import noise


def families_of(position: Position) -> Indices:
    """[candidate, place]: a number that is shared by the candidates which differ only there."""
    letters = position.lexicon.spellings.letters[:, position.candidate_ids]
    terms = (letters + np.int64(1)) * noise(0, len(letters), 1)
    others = (terms.sum(axis=0) - terms).T  # a hash of the word without each letter in turn
    numbers = np.unique(others.ravel(), return_inverse=True)[1]
    return numbers.astype(np.uint32).reshape(others.shape)


def largest_family(position: Position) -> Position:
    """The position with no other candidates than those of its largest family."""
    families = families_of(position)
    members = (families == np.bincount(families.ravel()).argmax()).any(axis=1)
    return position.among(position.candidate_ids[members])


def huge_family(position: Position, least: int) -> Position | None:
    """The largest family, if it has at least so many words."""
    if position.remaining < least:
        return None
    family = largest_family(position)
    return family if family.remaining >= least else None
