"""A package, so that its files can share one browser."""
