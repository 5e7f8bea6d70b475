"""Programs written against a release keep working: its surface may grow, but never shrink."""

from pathlib import Path

import pytest
import surface

FIXTURES = Path(__file__).parents[1] / "fixtures"
RELEASED = {
    line for path in FIXTURES.glob("surface-*.txt") for line in path.read_text("utf-8").splitlines()
}


@pytest.mark.parametrize("part", surface.PARTS)
@pytest.mark.usefixtures("short_second_look")
def test_nothing_released_is_gone(part, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    released = {fact for fact in RELEASED if fact.startswith(f"{part}\t")}
    assert released
    assert surface.broken(released, surface.facts_of(part)) == []


@pytest.mark.parametrize(
    ("later", "keeps_working"),
    [
        (lambda word, top=10, *, seed=0, more=None: None, True),
        (lambda word, top=10, more=None, *, seed=0: None, True),
        (lambda word="crane", top=10, *, seed=0: None, True),
        (lambda word, top=10: None, False),
        (lambda guess, top=10, *, seed=0: None, False),
        (lambda word, top=5, *, seed=0: None, False),
        (lambda word, more=None, top=10, *, seed=0: None, False),
        (lambda word, top=10, *, seed=0, more: None, False),
    ],
)
def test_a_signature_may_only_grow(later, keeps_working):
    released = set(surface.signature_facts("f", lambda word, top=10, *, seed=0: None))
    assert (not surface.broken(released, set(surface.signature_facts("f", later)))) == keeps_working


@pytest.mark.parametrize(
    ("later", "keeps_working"),
    [
        ({"rows": [{"word": "crane", "sure": True}], "mean": 3.5, "more": 1}, True),
        ({"rows": [{"guess": "crane"}], "mean": None}, False),
        ({"rows": [{"word": ["crane"]}], "mean": None}, False),
        ({"rows": [{"word": "crane"}]}, False),
    ],
)
def test_json_may_only_grow(later, keeps_working):
    released = set(surface.key_facts("", {"rows": [{"word": "crane"}], "mean": None}))
    assert (released <= set(surface.key_facts("", later))) == keeps_working
