"""Shared grids in, and a probability for each word out."""
