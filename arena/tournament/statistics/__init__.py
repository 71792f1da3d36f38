"""Intervals and tests, for a fixed sample and for one that stops when it is sure."""
