"""Judging and verifying finished games."""
