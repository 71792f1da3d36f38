"""Tests of `arena.server`."""
