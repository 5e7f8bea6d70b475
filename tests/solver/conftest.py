import pytest

from tilewise.solver.effort import Effort, Thresholds


@pytest.fixture
def every_shortcut():
    """An effort that uses on tiny lists the methods that otherwise only large ones get."""
    thresholds = Thresholds(
        arranging=0,
        thinning=0,
        own_table=4,
        team=0,
        seeding=0,
        long_list=0,
        first_price=2,
        sieve=4,
        covered=3,
        covered_later=3,
        common_letters=(1, 3),
        rounds=0,
        left_out=(0.3, 0.05),
    )
    return Effort(thresholds=thresholds)
