"""Versioned databases and JSON files."""
