"""Run a bot: start it, time it, confine it and end it."""
