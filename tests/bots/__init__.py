"""Tests of the bundled bots."""
