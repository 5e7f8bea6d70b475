"""The vocabulary of the game as types, with its notations, rules and files."""
