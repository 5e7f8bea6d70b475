"""Fit how players pick their words, to real grids whose answers are known.

The words are hidden, so two steps take turns: draw words that may have made each grid, and fit
the policy to those.
"""

import argparse
import json
import random
import sys
from collections import Counter
from pathlib import Path

import crowd_data as data
import numpy as np
import torch
from torch import nn

from tilewise.crowd import policy
from tilewise.crowd.players import shipped_players
from tilewise.kernels import paths
from tilewise.solver.scoring import scorer_for
from tilewise.storage.writing import write_text

WORDS = len(data.WORDS.words)


def network(inputs, hidden):
    layers = nn.Sequential(nn.Linear(inputs, hidden), nn.Tanh(), nn.Linear(hidden, 2))
    nn.init.zeros_(layers[-1].weight)
    nn.init.zeros_(layers[-1].bias)
    return layers


class Model(nn.Module):
    """The computation of `policy.tables` and `paths.choices`, in a form that has gradients."""

    def __init__(self):
        super().__init__()
        self.word_features = torch.tensor(policy.word_features())
        self.lapse_features = torch.tensor(policy.lapse_features())
        self.words = network(self.word_features.shape[-1], 12)
        self.lapses = network(self.lapse_features.shape[-1], 24)
        with torch.no_grad():  # at first, a word without a lapse is preferred
            self.lapses[0].weight[0], self.lapses[0].bias[0] = 0, 0
            self.lapses[0].weight[0, 8:12], self.lapses[2].weight[0, 0] = 0.4, -7
            self.lapses[2].bias[1] = 0.6

    def forward(self, states, lapses, words, own):
        """The log chance of each word, given the state and the lapses of all words."""
        scores = (3 * self.word_features[:, :2] + self.words(self.word_features)).log_softmax(0).T
        kinds = (states[:, 0] > 1).long()
        masses = torch.zeros(len(words), paths.LAPSES).scatter_add(
            1, lapses.long(), scores.exp()[kinds]
        )
        logs = (masses + 1e-12).log()
        bias, power = self.lapses(self.lapse_features[tuple(states.T)]).unbind(-1)
        rates = (bias + power * logs).log_softmax(1) - logs
        return scores[kinds, words] + rates.gather(1, own[:, None])[:, 0]

    def matrices(self):
        names, layers = policy.Parameters.__dataclass_fields__, [*self.words, *self.lapses]
        linear = [layer for layer in layers if isinstance(layer, nn.Linear)]
        joined = [torch.cat([each.weight.T, each.bias[None]]).detach().numpy() for each in linear]
        return dict(zip(names, joined, strict=True))


def drawn_turns(tables, games):
    """For words drawn to fit each game: the state of each later turn, the lapses, and the word."""
    scorer, scratch = scorer_for(data.LEXICON), paths.Scratch.allocate(WORDS, 16)
    nothing, result = np.zeros(WORDS, np.float32), np.empty(1)
    terms, turns, logs = scorer.terms, [], []
    for share, answer, opener in games:
        codes = terms[scorer.placements[data.WORDS.ids[answer]]].sum(0, np.uint8)[None]
        rows = np.array([int(row, 3) for row in share.rows])
        grid = paths.Grid(int(share.hard), rows, opener, nothing, 0.0)
        paths.later_rows(tables, grid, codes, random.uniform(0.01, 0.99), scratch, result)
        made_up = -4.5 * len(rows) - 1  # a grid that is less likely than this is ignored
        logs.append(max(np.log(result[0] + 1e-99), made_up))
        if logs[-1] > made_up:
            last = len(rows) & 1
            (path,) = random.choices(scratch.paths[last].copy(), scratch.weights[last])
            for turn in range(1, len(rows)):
                lapses = np.empty(WORDS, np.uint8)
                known = paths.choices(tables, grid, path[:turn], scratch, lapses, nothing.copy())
                word = path[turn]
                turns.append(((turn, grid.hard, *known), lapses, word, lapses[word]))
    states, lapses, words, own = (torch.tensor(np.array(part)) for part in zip(*turns, strict=True))
    return (states, lapses, words, own.long()), np.mean(logs)


def fit(model, sample, rounds, batch=128):
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.02)
    for number in range(rounds):
        optimiser.param_groups[0]["lr"] = 0.02 * min(1, 2.2 - 2.2 * number / rounds)
        turns, log = drawn_turns(policy.tables(policy.Parameters(**model.matrices())), sample())
        print(f"round {number}: {-log:.3f} nats a grid, after its first row", file=sys.stderr)
        for ids in torch.randperm(len(turns[0])).split(batch):
            optimiser.zero_grad()
            (-model(*(part[ids] for part in turns)).mean()).backward()
            optimiser.step()


def strangers(folder, leave_out):
    """Twitter's games, with weights that undo the cap on each score."""
    answers, shares = data.answers(folder), data.shares(folder, "grids-2022.csv.gz")
    for key in () if leave_out is None else data.fold_of(shares, leave_out, 2):
        del shares[key]
    opener = np.exp(shipped_players().words[0]).astype(np.float32)
    scores = {key: Counter(len(s.rows) + (not s.won) for s in some) for key, some in shares.items()}
    pooled = sum(scores.values(), Counter())
    usual = sum((n for (sample, _), n in scores.items() if sample == "stream"), Counter()) or pooled
    games, weights = [], []
    for (sample, puzzle), some in shares.items():
        for share in some:
            score = len(share.rows) + (not share.won)
            games.append((share, answers[puzzle], opener))
            rate = usual[score] / usual.total() * pooled.total() / pooled[score]
            weights.append((1 if sample == "stream" else rate) / len(some))
    return games, np.cumsum(weights).tolist()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="as for fitting/crowd.py")
    parser.add_argument("--rounds", type=int, default=24)
    parser.add_argument("--games", type=int, default=1_500, help="in each round")
    parser.add_argument("--leave-out", type=int, metavar="FOLD", help="0 or 1: half of the puzzles")
    parser.add_argument("--out", default=policy.SHIPPED)
    args = parser.parse_args()
    random.seed(0)
    torch.manual_seed(0)
    torch.set_num_threads(1)
    games, weights = strangers(args.data, args.leave_out)
    model = Model()
    fit(model, lambda: random.choices(games, cum_weights=weights, k=args.games), args.rounds)
    matrices = {name: m.astype(float).round(3).tolist() for name, m in model.matrices().items()}
    document = {"format": policy.FORMAT, "version": policy.VERSION, **matrices}
    write_text(args.out, json.dumps(document, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
