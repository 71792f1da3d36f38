"""The two kinds of failure that reach a user as a message and an exit code."""


class BadInput(ValueError):
    """An argument or a file is wrong. The text says what, where and what to do."""


class Unavailable(Exception):
    """A bot, a server or a cluster could not be launched or reached."""
