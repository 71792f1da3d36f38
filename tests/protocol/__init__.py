"""Tests of `arena.protocol`."""
