"""Records of games, the databases that keep them, and file formats."""
