"""Tell which form a file of layouts is in, and read every layout in it."""

import re
from collections.abc import Iterator
from itertools import islice, takewhile
from pathlib import Path

from arena.formats.draft import Draft
from arena.formats.json_layouts import json_drafts
from arena.formats.mbf import is_mbf, mbf_drafts, unhex
from arena.formats.mine_grid import grid_drafts, is_grid
from arena.formats.rawvf import is_rawvf, rawvf_drafts
from arena.formats.rows import without_comments
from arena.game import BadInput, Cell
from arena.referee import Layout
from arena.storage import decode, name_of, read_bytes

LAYOUTS_MB = 256
MOST_LAYOUTS = 1_000_000

_FORMS = "layouts are read from JSON, a grid of mines, RAWVF, and MBF in binary or hex"
_SAMPLE = 100_000  # This many characters are enough to tell a file's form.
_JSON_START = re.compile(r"^[ \t]*+(?:\[\s*+)?\{", re.MULTILINE)
_BYTE = re.compile("[0-9a-fA-F]{2}")
_BYTES = re.compile(f"(?:{_BYTE.pattern})++")
_TITLE = re.compile(r"(?:\s*+(?=.*?[g-zG-Z]{2}).*\n)*+")


def read_layouts(path: Path, start: Cell | None = None) -> list[Layout]:
    """Read every layout in a file. `start`, if given, becomes the start cell of them all.

    Raises `BadInput`, naming the file and the place in it.
    """
    data = read_bytes(path, LAYOUTS_MB)
    try:
        drafts = _drafts(data, named_mbf=path.suffix.lower() in (".mbf", ".abf"))
        layouts = [draft.layout(start) for draft in islice(drafts, MOST_LAYOUTS + 1)]
        if not layouts:
            raise BadInput("it holds no boards")
        if len(layouts) > MOST_LAYOUTS:
            raise BadInput(f"it holds over {MOST_LAYOUTS:,} layouts, which is the limit")
    except BadInput as error:
        raise BadInput(f"{name_of(path)}: {error}") from None
    return layouts


def _drafts(data: bytes, *, named_mbf: bool) -> Iterator[Draft]:
    if is_mbf(data):
        return mbf_drafts(data)
    text = without_comments(decode(data))
    sample = text[:_SAMPLE]
    is_binary = re.search(r"[\0-\x08]", sample) and not sample.lstrip().startswith('{"')
    if is_binary and named_mbf:
        return mbf_drafts(data)
    if not is_binary and (drafts := _text_drafts(text, sample)):
        return drafts
    raise BadInput(f"its form is not recognised; {_FORMS}")


def _text_drafts(text: str, sample: str) -> Iterator[Draft] | None:
    if not text.strip(" \t\n[]"):
        return iter(())
    if is_rawvf(sample):
        return rawvf_drafts(text)
    if found := _JSON_START.search(sample):
        is_title = not re.search(r"[\]}]", sample[: found.start()])
        return json_drafts(_without(text, found.start() if is_title else 0))
    title = _TITLE.match(sample)
    body = _without(text, title.end() if title else 0)
    words = body[:_SAMPLE].split()
    written = "".join(words)
    may_be_hex = len(written) >= 4 and 10 * len(re.sub("[0-9a-fA-F]", "", written)) <= len(written)
    if not (may_be_hex and _is_surely_hex(words)) and is_grid(text):
        return grid_drafts(text)
    return mbf_drafts(unhex(body)) if may_be_hex else None


def _is_surely_hex(words: list[str]) -> bool:
    """Tell hex from a grid of digits: most of its words are bytes, or they start a whole layout."""
    if 2 * sum(bool(_BYTE.fullmatch(word)) for word in words) > len(words):
        return True
    return is_mbf(bytes.fromhex("".join(takewhile(_BYTES.fullmatch, words))))


def _without(text: str, length: int) -> str:
    """Drop the first `length` characters except newlines, so that lines keep their numbers."""
    return "\n" * text.count("\n", 0, length) + text[length:]
