"""Tests of `arena.reports`."""
