"""The exact search: the least total of guesses, with proof."""
