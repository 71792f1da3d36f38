"""Shared rooms: getting in, waiting, racing and the standings."""
