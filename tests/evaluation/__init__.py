"""Tests of what a move is worth."""
