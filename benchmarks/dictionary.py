"""With every accepted word as an answer: what a checkpoint has settled, and whether it holds."""

import argparse
import random
import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import timing

import tilewise as tw
from tilewise.kernels.problem import LOST, UNLIMITED
from tilewise.solver.cores import cores
from tilewise.solver.effort import Effort, Thresholds
from tilewise.solver.exact import long_lists
from tilewise.solver.exact.checkpoint import Checkpoint
from tilewise.solver.exact.engine import Engine
from tilewise.solver.exact.pricing import Pricer
from tilewise.solver.exact.ranking import Contenders, Ranking
from tilewise.solver.exact.search import Search

CACHE_BYTES = 2**31

INDEPENDENT = Thresholds(sieve=UNLIMITED, keys=1)
"""No bound from covers, and other random keys."""


def pricer_of(start, thresholds):
    engine = Engine(CACHE_BYTES, effort=Effort(thresholds=thresholds))
    return Pricer(Search(engine, start, everything=True))


def priced(pricer, guesses):
    """Each (word, ceiling) with its cost and processor time."""

    def timed(guess):
        started = time.thread_time()
        return *guess, *pricer([guess]), time.thread_time() - started

    with ThreadPoolExecutor(cores()) as pool:
        yield from pool.map(timed, guesses)


def settle(pricer, guesses, ranking, checkpoint):
    """Price the guesses into the checkpoint, and return the time of each."""
    times = []
    for word, ceiling, cost, seconds in priced(pricer, guesses):
        ranking.record(word, cost, ceiling)
        checkpoint.save_if_due()
        times.append(seconds)
    checkpoint.save()
    return times


def estimate(seconds, still_open):
    """Scale the time of a random sample up to all the open openers."""
    mean, error = statistics.fmean(seconds), statistics.stdev(seconds) / len(seconds) ** 0.5
    hours = still_open / 3600
    timing.row(
        "Seconds for an open opener", f"{mean:.1f} ± {error:.1f}, at most {max(seconds):.0f}"
    )
    timing.row("Core-hours for the rest", f"{mean * hours:.0f} ± {error * hours:.0f}")


def recheck(pricer, ranking, random_count, rival_count):
    """Refute again some of the openers that bounds refuted: at random, and the most promising."""
    best = ranking.leaders()[0].total
    promising = long_lists.by_promise(pricer.search.table)
    known = dict(ranking.contenders) | ranking.bounds
    refuted = [w for w in promising if w not in ranking.totals and best <= known.get(w, 0) < LOST]
    sample = random.Random(0).sample(sorted(refuted), min(random_count, len(refuted)))
    for name, words in (("At random", sample), ("Rivals", refuted[:rival_count])):
        for word, _, cost, seconds in priced(pricer, [(word, best) for word in words]):
            if cost < best:
                sys.exit(f"{word} takes {cost}, but the checkpoint has it no better than {best}")
            timing.row(f"{name}: {word}", f"Refuted again, in {seconds:.0f} s")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkpoint", help="of `optimize --answers all`; it gains the results")
    parser.add_argument("--words", default="original")
    parser.add_argument("--sample", type=int, default=0, help="open openers to time, at least two")
    parser.add_argument("--floor", type=int, default=0, help="a lower bound to prove for all")
    parser.add_argument("--recheck", type=int, default=0, help="refuted openers to check at random")
    parser.add_argument("--rivals", type=int, default=0, help="the most promising, to check too")
    args = parser.parse_args()
    start = tw.start(args.words, answers="all")
    ranking = Ranking(Contenders(start), 1)
    saving = ranking, Checkpoint(args.checkpoint, start, None, ranking)
    timing.heading("Figure", "Value")
    if args.sample or args.floor:
        pricer = pricer_of(start, Thresholds())
        if args.sample and len(still_open := list(ranking.open_guesses())) > 1:
            sample = random.Random(0).sample(still_open, min(args.sample, len(still_open)))
            estimate(settle(pricer, sample, *saving), len(still_open))
        known = ranking.bounds | ranking.totals
        low = [word for word, bound in ranking.contenders if known.get(word, bound) < args.floor]
        settle(pricer, [(word, args.floor) for word in low], *saving)
    if args.recheck or args.rivals:
        recheck(pricer_of(start, INDEPENDENT), ranking, args.recheck, args.rivals)
    still_open = len(list(ranking.open_guesses()))
    timing.row("Best", *(f"{word} {total}" for word, total in ranking.leaders()))
    timing.row("Openers proven no better", len(ranking.contenders) - still_open - 1)
    timing.row("Openers open", still_open)
    timing.row("Lower bound", ranking.lower_bound())


if __name__ == "__main__":
    main()
