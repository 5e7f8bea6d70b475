"""A model of the NYT's editor: how likely each accepted word is as a puzzle's answer."""
