"""What makes a bot the same bot as before, so that its saved games may be reused."""
