"""What a BOT argument names, and which files belong to it."""
