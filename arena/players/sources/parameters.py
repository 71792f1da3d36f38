"""The `key=value` words that may follow a bot."""

import re
import shlex
import tomllib
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from arena.game import BadInput, harmless

# Quotes are kept, since TOML reads them, and a list or a table may hold spaces.
_WORD = re.compile(r"""(?:"(?:\\.|[^"\\])*"|'[^']*'|\[[^\]]*\]|\{[^}]*\}|\S)+""")
_KEY = re.compile(r"[^\W\d][\w.-]*=")
_PYTHONS = {"True": True, "False": False}  # As text, both would be true.


def split_parameters(text: str) -> tuple[str, tuple[str, ...]]:
    """Split `text` into what comes before its trailing parameters, and the parameters."""
    words = list(_WORD.finditer(text))
    first = len(words)
    while first > 1 and _KEY.match(words[first - 1][0]):
        first -= 1
    head = text[: words[first].start()] if first < len(words) else text
    return head.strip(), tuple(word[0] for word in words[first:])


def as_keywords(parameters: Sequence[str]) -> dict[str, Any]:
    """Return keywords for a Python bot. Each value is read as TOML, or else kept as text."""
    keywords: dict[str, Any] = {}
    for key, _, text in (parameter.partition("=") for parameter in parameters):
        if key in keywords:
            raise BadInput(f"the parameter {harmless(key)} is given twice")
        keywords[key] = _PYTHONS.get(text, text)
        with suppress(tomllib.TOMLDecodeError, RecursionError):
            keywords[key] = tomllib.loads(f"value = {text}")["value"]
        if isinstance(keywords[key], str) and re.fullmatch(r"[-+]?(\.\d+|\d+\.)", text):
            keywords[key] = float(text)  # TOML wants a digit on each side of the point.
    return keywords


def as_texts(parameters: Sequence[str]) -> list[str]:
    """Return each value as text without its quotes, which may be the name of a file.

    A name counts even if it also reads as a number, and so does each text in a list.
    """
    texts = []
    for parameter in parameters:
        (value,) = as_keywords([parameter]).values()
        members = value if isinstance(value, list) else [value]
        texts += [parameter.partition("=")[2], *(one for one in members if isinstance(one, str))]
    return list(dict.fromkeys(filter(None, texts)))


def as_words(parameters: Sequence[str]) -> list[str]:
    """Return the parameters as a command's words, without their quotes."""
    try:
        return [" ".join(shlex.split(parameter)) for parameter in parameters]
    except ValueError as error:
        raise BadInput(f"cannot read {harmless(' '.join(parameters))}: {error}") from None
