"""Slips that a bot's writer makes in the library."""

import pytest

import tilewise as tw


def test_a_strategy_that_gives_no_words(original):
    with pytest.raises(tw.TilewiseError, match="must give words, not a Suggestion"):
        tw.bench(original, lambda position: tw.rank(position, "entropy", top=1))


def test_a_negative_seed_for_boards(original):
    with pytest.raises(tw.TilewiseError, match="negative seed"):
        tw.bench(original, "entropy", boards=2, games=3, seeds=[-1])


def test_a_function_without_its_files_suffix():
    with pytest.raises(tw.TilewiseError) as error:
        tw.strategy("mine:guess")
    assert "FILE.py:FUNCTION" in error.value.tip


@pytest.mark.parametrize("advise", [tw.advise, tw.advise_absurdle])
def test_one_tried_word_needs_no_list(original, advise):
    position = original.after("catch=02222")
    assert advise(position, tried="fuzzy") == advise(position, tried=["fuzzy"])
