"""Name a bot's page."""

import re
from hashlib import blake2b

_LONGEST_NAME = 50  # In characters, each of which may take four bytes.
_PLAIN_NAME = re.compile(r"[^\W_]+([ -][^\W_]+)*")


def page_name(name: str) -> str:
    """Return the name of a bot's page, without `.html`. It depends only on the bot's name."""
    if len(name) <= _LONGEST_NAME and _PLAIN_NAME.fullmatch(name):
        return name.replace(" ", "_")
    words = re.sub(r"\W+", "-", name)[-_LONGEST_NAME:].strip("-")
    return f"{words or 'bot'}--{blake2b(name.encode(), digest_size=4).hexdigest()}"
