"""When to try a server again. The browser uses this too, so it imports no network library."""

import random

FIRST_DELAY, MAX_DELAY = 0.5, 30.0
FIRST_ATTEMPTS = 5
"""A feed that has never answered gets this many attempts. One that has is retried forever."""


def back_off(failures: int) -> float:
    """The seconds to wait, which double with each failure in a row."""
    # The jitter keeps clients that were dropped together from returning together.
    return min(FIRST_DELAY * 2.0 ** min(failures - 1, 60), MAX_DELAY) * random.uniform(0.8, 1)
