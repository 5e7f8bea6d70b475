"""Fit the player model to real grids, by maximum likelihood given their answers."""

import argparse
import json
import sys

import crowd_data as data
import numpy as np
import torch
from torch import nn

import tilewise as tw
from tilewise.crowd import findings as f
from tilewise.crowd import players
from tilewise.storage.writing import write_text

TURNS, KINDS, TURN_MODES = 6, players.KINDS, players.TURN_MODES
KIND_OF = torch.tensor(players.KIND_OF_TURN)
PAIRS = np.argwhere(f.SIZES[:, None] <= f.SIZES)
"""The greens and found letters that one row can have."""
PAIR = torch.zeros((f.SETS, f.SETS), dtype=torch.long)
PAIR[tuple(PAIRS.T)] = torch.arange(len(PAIRS))
CHANGE, GREENS, FOUND = (torch.tensor(array) for array in (f.CHANGE, f.GREENS, f.FOUND))
SLOTS = torch.tensor(np.minimum(f.EDGES[:-1, None] + np.arange(10), f.FINDINGS - 1))
IS_SLOT = torch.tensor(f.EDGES[:-1, None] + np.arange(10) < f.EDGES[1:, None])
IN_SET = (torch.arange(f.SETS)[:, None] >> torch.arange(f.LENGTH) & 1).float()


def network(inputs, hidden, outputs):
    layers = nn.Sequential(nn.Linear(inputs, hidden), nn.SiLU(), nn.Linear(hidden, outputs))
    nn.init.zeros_(layers[-1].weight)
    return layers


def word_features(folder):
    """A row for each word. The first columns are log popularities, from which the fit starts."""
    words, listed = data.WORDS.words, tw.start("classic").lexicon.weights > 0
    columns = [np.log(shares) for shares in (data.opener_shares(folder), *data.popularity(folder))]
    columns += [listed, data.WORDS.repeats.any(0), [sum(map(w.count, "aeiou")) for w in words]]
    columns += [[w.endswith(end) and not w.endswith("ss") for w in words] for end in ("s", "ed")]
    return torch.tensor(np.array(columns, float).T).float()


def move_features():
    """A move's features: by turn and mode, change of the greens and change of the letters."""
    turn_modes, greens, found = np.meshgrid(
        np.arange(TURN_MODES), *[np.arange(len(f.CHANGES))] * 2, indexing="ij"
    )
    columns = [*np.eye(TURN_MODES // 2)[turn_modes // 2].transpose(3, 0, 1, 2), turn_modes % 2]
    for known, kept, new in (f.CHANGES[change].transpose(3, 0, 1, 2) for change in (greens, found)):
        columns += [known / 2, kept / 2, new / 2, known - kept, known > kept, new > 0]
        columns += [known == 0, kept + new == 0, kept + new == 4, kept + new == 5]
    return torch.tensor(np.stack(columns, -1).astype(float)).float()


class Model(nn.Module):
    """The computation of `crowd.likelihood` and `kernels.grids`, in a form that has gradients."""

    def __init__(self, features):
        super().__init__()
        self.start = features[:, [0, 1, 2]] * torch.tensor([0.9, 0.8, 0.8])
        self.features = (features - features.mean(0)) / features.std(0)
        self.moves_in = move_features()
        self.words = network(features.shape[1], 16, KINDS)
        self.moves = nn.Sequential(
            nn.Linear(self.moves_in.shape[-1], 48), nn.SiLU(), network(48, 48, 1)
        )
        self.favourites = features[:, 0].topk(300).indices
        # Openers go in and out of fashion, so each of the commonest gets a correction of its own.
        self.fashion = nn.Parameter(torch.zeros(300))
        shares = torch.tensor(data.WORDS.counts > 0).float() @ features[:, 0].exp()
        self.opened = shares - shares.mean()
        self.letters = nn.Parameter(torch.zeros(KINDS, 27))
        self.power = nn.Parameter(torch.full((KINDS,), 0.9))
        self.win_power = nn.Parameter(torch.full((KINDS,), 0.3))
        self.floor = nn.Parameter(torch.full((KINDS,), -13.0))
        self.repeat = nn.Parameter(torch.tensor([0.7, 2.0]))

    def popularity(self):
        scores = self.start + self.words(self.features)
        fashion = torch.zeros(len(scores)).index_put((self.favourites,), self.fashion)
        return (scores + fashion[:, None] * torch.eye(KINDS)[0]).log_softmax(0).T

    def move_scores(self):
        """The moves' scores. They are bounded, or unused ones would sink until sums underflow."""
        return 9 * (self.moves(self.moves_in)[..., 0] / 9).tanh()

    def letter_scores(self):
        return self.letters[:, :26] + 3 * self.letters[:, 26:] * self.opened

    def tables(self, days):
        """The tables `appeal`, `totals`, `scarcity` and `moves` of `kernels.grids`."""
        scores, count = self.popularity(), len(days.ids)
        weights = torch.cat([scores.exp(), (2 * scores[-1:]).exp()])
        index = days.findings[:, None].expand(-1, KINDS + 1, -1)
        sums = torch.zeros(count, KINDS + 1, f.FINDINGS).scatter_add(
            2, index, weights.expand(count, -1, -1)
        )
        scarcity = sums[:, -1] / (sums[:, -2] + players.TRACE) ** 2
        logs = self.power[:, None] * (sums[:, :-1] + self.floor.exp()[:, None]).log()
        wins = self.win_power * (scores[:, days.ids].T - players.USUAL_SCORE)
        logs = torch.cat([logs[..., :-1], wins[..., None] + players.USUAL_SCORE], 2)
        bonus = (self.letter_scores()[:, days.letters] @ IN_SET.T).transpose(0, 1)
        appeal = (logs + bonus[..., FOUND]).exp()
        pair = PAIR[GREENS[f.PATTERN], days.settled[:, FOUND]]
        pooled = torch.zeros(count, KINDS, len(PAIRS)).scatter_add(
            2, pair[:, None].expand_as(appeal), appeal
        )
        moves = self.move_scores().exp()
        steps = moves.flatten(1).index_select(1, days.pair_moves).view(TURN_MODES, -1, len(PAIRS))
        kinds = KIND_OF[torch.arange(TURN_MODES) // 2]
        totals = torch.bmm(pooled[:, kinds].transpose(0, 1), steps.transpose(1, 2))
        return appeal, totals, scarcity, moves

    def forward(self, days, day, hard, rows):
        """The log chance of each grid. Rows past a grid's end are -1."""
        appeal, totals, scarcity, moves = self.tables(days)
        result, alive = torch.zeros(len(day)), torch.arange(len(day))
        belief = torch.eye(f.SETS)[[0] * len(day)]
        greens, sets = torch.zeros_like(day), torch.arange(f.SETS)
        for turn in range(TURNS):
            going = rows[:, turn] >= 0
            alive, day, hard, rows, belief, greens = (
                x[going] for x in (alive, day, hard, rows, belief, greens)
            )
            pattern, turn_mode, kind = (
                rows[:, turn],
                2 * min(turn, TURN_MODES // 2 - 1) + hard,
                KIND_OF[turn],
            )
            slots = SLOTS[pattern]
            found = days.settled[day[:, None], FOUND[slots]]
            weight = appeal[day[:, None], kind, slots] * IS_SLOT[pattern]
            by_found = moves[turn_mode, CHANGE[greens, GREENS[pattern]]]
            move = by_found.gather(1, CHANGE[:, found].transpose(0, 1).flatten(1)).view(
                -1, f.SETS, 10
            )
            flow = move * weight[:, None]
            total = totals[turn_mode[:, None], day[:, None], f.SETS * greens[:, None] + sets]
            if turn:  # to make the last row's near miss again takes another word
                last = rows[:, turn - 1]
                miss, times = SLOTS[last, 0], (rows[:, :turn] == last[:, None]).sum(1)
                used = self.repeat[0] * times * scarcity[day, miss] * (FOUND[miss] == GREENS[last])
                spent = self.repeat[1].sigmoid() * used.clamp(max=1)
                change = CHANGE[:, days.settled[day, FOUND[miss]]].T
                its_move = moves[turn_mode, CHANGE[greens, GREENS[last]]].gather(1, change)
                total = total - its_move * (spent * appeal[day, kind, miss])[:, None]
                flow = flow * (1 - spent * (pattern == last))[:, None, None]
            flow = flow * (belief / total)[..., None]
            after = (sets[:, None] | found[:, None]).flatten(1)
            belief = torch.zeros_like(belief).scatter_add(1, after, flow.flatten(1))
            chance = belief.sum(1) + 1e-15
            result = result.index_add(0, alive, chance.log())
            belief, greens = belief / chance[:, None], greens | GREENS[pattern]
        return result

    def document(self):
        def listed(tensor, digits=2):
            return tensor.detach().double().round(decimals=digits).tolist()

        return {
            "format": players.FORMAT,
            "version": players.VERSION,
            "power": listed(self.power, 3),
            "win_power": listed(self.win_power, 3),
            "floor": listed(self.floor),
            "repeat": listed(torch.stack([self.repeat[0], self.repeat[1].sigmoid()]), 3),
            "letters": listed(self.letter_scores()),
            "moves": listed(self.move_scores().flatten(), 1),
            "words": listed(self.popularity(), 1),
        }


class Days:
    """The answers of some puzzles, and their grids as tensors."""

    def __init__(self, shares, answers):
        words = [answers[puzzle] for _, puzzle in shares]
        self.ids = torch.tensor([data.WORDS.ids[word] for word in words])
        letters = data.WORDS.letters.T[self.ids]
        self.letters, self.settled = torch.tensor(letters).long(), torch.tensor(f.settled(letters))
        self.findings = torch.tensor(data.findings_against(words))
        known = np.divmod(np.arange(f.SETS**2), f.SETS)
        greens, found = (CHANGE[old[:, None], new] for old, new in zip(known, PAIRS.T, strict=True))
        self.pair_moves = (greens * len(f.CHANGES) + found).flatten()
        self.grids = [torch.tensor(players.coded(grids)).long() for grids in shares.values()]

    def sample(self, each):
        """A random `each` grids of every puzzle: their days, hard-mode flags and rows."""
        grids = torch.cat([some[torch.randint(len(some), (each,))] for some in self.grids])
        return torch.arange(len(self.grids)).repeat_interleave(each), grids[:, 0], grids[:, 1:]


def fit(model, days, steps):
    optimiser = torch.optim.Adam(model.parameters(), betas=(0.9, 0.98))
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 0.03, total_steps=steps, pct_start=0.15
    )
    for step in range(steps):
        day, hard, rows = days.sample(2048 // len(days.grids))
        # The log chance of a made-up grid. A grid that the model finds less likely is ignored.
        fake = -4.5 * (rows >= 0).sum(1) - 5.0
        loss = -torch.logaddexp(model(days, day, hard, rows), fake).mean()
        shrinkage = (
            2e-4 * model.fashion.square().sum() + 5e-3 * model.letters[:, :26].square().sum()
        )
        optimiser.zero_grad()
        (loss + shrinkage).backward()
        nn.utils.clip_grad_norm_(model.parameters(), 1.0, error_if_nonfinite=True)
        optimiser.step()
        schedule.step()
        if step % 50 == 0:
            print(f"step {step}: {loss.item():.3f} nats a grid", file=sys.stderr)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", help="the folder with the grids, guess counts, openers and history")
    parser.add_argument("--out", default=players.SHIPPED)
    parser.add_argument("--leave-out", type=int, metavar="FOLD", help="0 or 1: half of the puzzles")
    parser.add_argument("--steps", type=int, default=400)
    args = parser.parse_args()
    torch.manual_seed(0)
    shares = data.shares(args.data, "grids-2022.csv.gz")
    for key in () if args.leave_out is None else data.fold_of(shares, args.leave_out, 2):
        del shares[key]
    model = Model(word_features(args.data))
    fit(model, Days(shares, data.answers(args.data)), args.steps)
    write_text(args.out, json.dumps(model.document(), separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
