"""Stepping a game, and its expected score."""
