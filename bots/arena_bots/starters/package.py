"""A Minesweeper solver. `arena.toml` names the function that plays."""
