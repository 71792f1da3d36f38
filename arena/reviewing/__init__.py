"""Where a bot's points go: its review against a reference, and where two bots parted ways."""

from arena.reviewing.diff import diff
from arena.reviewing.rendering import show_review
from arena.reviewing.run import review
from arena.reviewing.summary import Review

__all__ = ["Review", "diff", "review", "show_review"]
