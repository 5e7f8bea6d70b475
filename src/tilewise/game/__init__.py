"""Dealing and playing, and the record of played games."""
