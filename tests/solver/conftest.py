import pytest

from tilewise.solver import table
from tilewise.solver.exact import choosing, long_lists, planning, search, weights


@pytest.fixture
def every_shortcut(monkeypatch):
    """Uses on tiny lists what otherwise only large ones get."""
    monkeypatch.setattr(table, "_WORTH_ARRANGING", 0)
    monkeypatch.setattr(table, "_WORTH_THINNING", 0)
    monkeypatch.setattr(planning, "_WORTH_A_TABLE", 4)
    monkeypatch.setattr(search, "_WORTH_A_TEAM", 0)
    monkeypatch.setattr(choosing, "_WORTH_SEEDING", 0)
    monkeypatch.setattr(long_lists, "_LONG", 0)
    monkeypatch.setattr(long_lists, "_FIRST_BUDGET", 2)
    monkeypatch.setattr(long_lists, "_WORTH_A_TABLE", 4)
    monkeypatch.setattr(weights, "_WORTH_ROUNDS", 0)
    monkeypatch.setattr(weights, "_LEFT_OUT", (0.3, 0.05))
