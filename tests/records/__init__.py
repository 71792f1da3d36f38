"""Tests of `arena.records`."""
