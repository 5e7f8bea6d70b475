"""The speed of `wordle.bulkplay` over the whole schedule, as a whole process."""

import json
import statistics
import tempfile

import timing

QUERY = "select * from wordle.bulkplay(0, 2308)"


def time_bulkplay(label, options, repeats, **environment):
    runs = [timing.tilewise(f"sql --json {options}", QUERY, **environment) for _ in range(repeats)]
    games = json.loads(runs[0].output)
    guesses = [game["guesses"] for game in games]
    timing.row(
        label,
        f"{statistics.median(run.seconds for run in runs):.1f} s",
        f"{sum(game['won'] for game in games):,} of {len(games):,}",
        f"{statistics.mean(guesses):.4f}",
        max(guesses),
    )


def main():
    timing.heading("Run", "Time", "Won within six", "Mean", "Worst")
    time_bulkplay("Normal", "", 5)
    time_bulkplay("Hard", "--hard", 5)
    with tempfile.TemporaryDirectory() as home:
        time_bulkplay("Hard, first run", "--hard", 1, TILEWISE_HOME=home, NUMBA_CACHE_DIR="")


if __name__ == "__main__":
    main()
