"""Tests of a class's contest."""
