"""Choosing guesses."""
