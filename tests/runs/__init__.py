"""Tests of `arena.runs`."""
