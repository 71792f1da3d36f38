"""A run as a static web site."""
