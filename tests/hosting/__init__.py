"""Hosted rooms and seated bots."""
