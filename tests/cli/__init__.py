"""Tests of `arena.cli`."""
