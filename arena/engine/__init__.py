"""Compiled play-outs: arrays in and arrays out. Importing this package imports Numba."""

__all__: list[str] = []
