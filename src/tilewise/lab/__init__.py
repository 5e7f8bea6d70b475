"""Judging strategies: the benchmark and training."""
