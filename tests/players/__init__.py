"""Tests of `arena.players`."""
