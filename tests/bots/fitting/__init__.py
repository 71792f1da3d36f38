"""Tests of fitting the weights of `lookahead`."""
