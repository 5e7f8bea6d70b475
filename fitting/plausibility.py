"""Whether a word looks like an answer, learnt from lists of likely answers.

The history has too few unlisted answers to learn that from; the lists have hundreds.
"""

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.model_selection import KFold
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import scale

from tilewise.lexicons.editor.lists import nyt_lists

FOLDS = 5


def plausibility(traits, likely):
    """Log odds by word. Each comes from models that never saw the word's own label."""
    letters = nyt_lists().letters
    counts = (letters[:, :, None] == np.arange(26)).sum(0)
    table = scale(np.column_stack([*traits.values(), counts]))
    odds = np.zeros(len(table))
    for seen, unseen in KFold(FOLDS, shuffle=True, random_state=0).split(table):
        for model in (models := _models()):
            chances = model.fit(table[seen], likely[seen]).predict_proba(table[unseen])
            no, yes = np.log(chances + 1e-5).T
            odds[unseen] += (yes - no) / len(models)
    return odds


def _models():
    return [
        HistGradientBoostingClassifier(
            learning_rate=0.06,
            max_iter=200,
            max_leaf_nodes=16,
            l2_regularization=5,
            early_stopping=False,
            random_state=0,
        ),
        MLPClassifier((48,), alpha=0.1, learning_rate_init=0.003, tol=1e-3, random_state=0),
    ]
