"""Each word's score against the other words of its list."""

import numpy as np
from choice import fit_choice

from tilewise.lexicons.editor.lists import nyt_lists
from tilewise.lexicons.editor.past import Kind

# The mean and spread of each coefficient's prior. The unlisted answers are few, so their model
# starts from plausibility, from the taste shown among listed words, and from the known rule
# against plurals and past tenses.
UNLISTED_PRIOR = {
    "log chance": (1, 0.4),
    "log odds": (0, 0.2),
    "taste": (0.3, 0.3),
    "zipf": (0, 0.3),
    "rare": (0, 0.5),
    "plural": (-1.5, 1),
    "past tense": (-1.5, 1),
}
WIDE_SPREAD = {"log chance": 0.5, "skipped": 0.5}


def fit_scores(traits, odds, past, reach, half_life, spread):
    """The scores, and the factor on the appeal of a word that was skipped in the schedule."""
    lists = nyt_lists()
    traits = traits | {
        "log odds": odds,
        "log chance": -np.logaddexp(0, -odds),
        "rare": np.maximum(3 - traits["zipf"], 0),
        "common": np.maximum(traits["zipf"] - 4.5, 0),
    }
    skipped = np.isin(np.arange(len(odds)), lists.schedule[:reach])
    taste, penalty = _fit_listed(traits, skipped, past, half_life, spread)
    others = _fit_unlisted(traits | {"taste": taste}, past, half_life)
    scores = np.where(lists.listed, _centred(taste, lists.listed), _centred(others, ~lists.listed))
    return scores.round(1) + 0.0, float(np.exp(penalty))  # adding zero turns -0.0 into 0.0


def _fit_listed(traits, skipped, past, half_life, spread):
    table, listed = np.column_stack([*traits.values(), skipped]), nyt_lists().listed
    is_flag = np.isin(table, (0, 1)).all(0)
    table = (table - table[listed].mean(0)) / np.where(is_flag, 0.5, table[listed].std(0))
    spreads = np.array([WIDE_SPREAD.get(name, spread) for name in [*traits, "skipped"]])
    fitted = fit_choice(table, past, Kind.LISTED, half_life, np.zeros(len(spreads)), spreads)
    return table[:, :-1] @ fitted[:-1], fitted[-1] * np.ptp(table[:, -1])


def _fit_unlisted(traits, past, half_life):
    table = np.column_stack([traits[name] for name in UNLISTED_PRIOR])
    mean, spread = np.array(list(UNLISTED_PRIOR.values())).T
    return table @ fit_choice(table, past, Kind.UNLISTED, half_life, mean, spread)


def _centred(scores, words):
    """Shifted so that a typical choice among the words scores 0. Repeats mix the two lists."""
    return scores - np.average(scores[words], weights=np.exp(scores[words]))
