"""A log-linear model of the editor's choice among unused words: a conditional logit."""

import numpy as np
from scipy.optimize import minimize

from tilewise.lexicons.editor.lists import nyt_lists
from tilewise.lexicons.editor.past import EDITED


def fit_choice(features, past, kind, half_life, mean, spread):
    """The likeliest coefficients for the first uses of one kind, under a normal prior.

    `features` has a row for each word. Each answer competes with the words of its list that
    were unused on its day.
    """
    listed = nyt_lists().listed
    chosen = (past.kinds == kind) & (past.days >= EDITED)
    ids, recency = past.ids[chosen], 0.5 ** ((past.puzzle - past.days[chosen]) / half_life)
    if not ids.size:
        return mean
    picked, left = features[ids], features[(listed == listed[ids[0]]) & (past.last_use < 0)]

    def loss(coefficients):
        appeal, left_appeal = np.exp(picked @ coefficients), np.exp(left @ coefficients)
        on_offer = left_appeal.sum() + appeal[::-1].cumsum()[::-1]
        exposure = (recency / on_offer).cumsum()
        offset = (coefficients - mean) / spread
        slope = (appeal * exposure - recency) @ picked + exposure[-1] * left_appeal @ left
        return recency @ np.log(on_offer / appeal) + offset @ offset / 2, slope + offset / spread

    return minimize(loss, mean, jac=True, method="BFGS").x
