"""Fit the weights of `lookahead` from scratch: `python -m arena_bots.fitting FOLDER`."""
