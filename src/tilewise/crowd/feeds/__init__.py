"""Live feeds of posts. Only `settings`, `times` and `recording` are quick to import."""
