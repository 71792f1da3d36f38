"""Practice: puzzles from the player's own mistakes, and then by grade."""
