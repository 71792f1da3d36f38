"""Turn a BOT argument into something that can move."""

# What a bot is allowed by default.
MOVE_SECONDS = 5.0
STARTUP_SECONDS = 10.0
MEMORY_MB = 2048
