"""Tests of `arena.game`."""
