"""Tests of reviews and of `diff`."""
