"""Which games to play, running them, their statistics and reports."""
