"""Tests of the player's page."""
