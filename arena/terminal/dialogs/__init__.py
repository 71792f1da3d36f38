"""Boxes that tell and ask."""
