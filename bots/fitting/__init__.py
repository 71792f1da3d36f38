"""Fit the weights of `lookahead` from nothing: `python -m bots.fitting FOLDER`."""
