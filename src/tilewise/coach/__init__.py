"""Helping a player to improve: advice on a game in progress, and the review of a finished one."""
