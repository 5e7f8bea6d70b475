"""Assembling a lexicon from shipped lists and from the lists of users."""
