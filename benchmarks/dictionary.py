"""With every accepted word as an answer: what a checkpoint has settled, and what the rest costs."""

import argparse
import random
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import timing

import tilewise as tw
from tilewise.solver.cores import cores
from tilewise.solver.exact import long_lists
from tilewise.solver.exact.checkpoint import Checkpoint
from tilewise.solver.exact.engine import Engine
from tilewise.solver.exact.ranking import Contenders, Ranking
from tilewise.solver.exact.search import Search

CACHE_BYTES = 2**31


def price_and_save(search, ranking, checkpoint, guesses):
    """Price each (word, ceiling) into the checkpoint, and return the processor time of each."""

    def timed(guess):
        started = time.thread_time()
        return long_lists.price(search, *guess), time.thread_time() - started

    times = []
    with ThreadPoolExecutor(cores()) as pool:
        for (word, ceiling), (cost, seconds) in zip(guesses, pool.map(timed, guesses), strict=True):
            ranking.record(word, cost, ceiling)
            checkpoint.save_if_due()
            times.append(seconds)
    return times


def estimate(price, ranking, count):
    """Price a random sample of the open openers, and scale its processor time up to them all."""
    still_open = list(ranking.open_guesses())
    sample = random.Random(0).sample(still_open, min(count, len(still_open)))
    seconds = price(sample)
    mean, error = statistics.fmean(seconds), statistics.stdev(seconds) / len(seconds) ** 0.5
    hours = len(still_open) / 3600
    timing.row(
        "Seconds for an open opener", f"{mean:.1f} ± {error:.1f}, at most {max(seconds):.0f}"
    )
    timing.row("Core-hours for the rest", f"{mean * hours:.0f} ± {error * hours:.0f}")


def raise_floor(price, ranking, floor):
    """Show that no opener's total is under the floor, which is far cheaper than its refutation."""
    known = ranking.bounds | ranking.totals
    low = [(word, floor) for word, bound in ranking.contenders if known.get(word, bound) < floor]
    price(low)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkpoint", help="of `optimize --answers all`; it gains the results")
    parser.add_argument("--words", default="original")
    parser.add_argument("--sample", type=int, default=0, help="open openers to time, at least two")
    parser.add_argument("--floor", type=int, default=0, help="a lower bound to prove for all")
    args = parser.parse_args()
    start = tw.start(args.words, answers="all")
    ranking = Ranking(Contenders(start), 1)
    checkpoint = Checkpoint(args.checkpoint, start, None, ranking)
    timing.heading("Figure", "Value")
    if args.sample or args.floor:
        search = Search(Engine(CACHE_BYTES), start, everything=True)
        price = partial(price_and_save, search, ranking, checkpoint)
        if args.sample:
            estimate(price, ranking, args.sample)
        raise_floor(price, ranking, args.floor)
        checkpoint.save()
    still_open = len(list(ranking.open_guesses()))
    timing.row("Best", *(f"{word} {total}" for word, total in ranking.leaders()))
    timing.row("Openers proven no better", len(ranking.contenders) - still_open - 1)
    timing.row("Openers open", still_open)
    timing.row("Lower bound", ranking.lower_bound())


if __name__ == "__main__":
    main()
