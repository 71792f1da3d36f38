"""Show a board: its tiles, the part that is in view, and the mouse on it."""
