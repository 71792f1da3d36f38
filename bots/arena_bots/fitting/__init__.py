"""Fit the weights of `lookahead` from nothing: `python -m arena_bots.fitting FOLDER`."""
