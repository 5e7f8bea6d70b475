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
        long_list_own_table=4,
        long_list_step=2,
        rounds=0,
        left_out=(0.3, 0.05),
    )
    return Effort(thresholds=thresholds)
