"""What a move is worth: the endgame search, dead cells, fifty-fifties and play-outs."""

__all__: list[str] = []
