"""Play a board, alone or in a race: moves, assists and the ending."""
