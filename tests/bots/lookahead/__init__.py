"""Tests of the `lookahead` bot."""
