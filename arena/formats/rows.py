"""Split pasted text into rows of words, whatever separates, quotes or frames them."""

import json
import re
import unicodedata
from collections.abc import Collection, Iterator
from enum import Enum, auto
from string import ascii_lowercase
from typing import NamedTuple

from arena.formats.lists import QUOTES, Line, unfolded_lines

LABEL = re.compile(r"(?i:r|c|row|col)?([0-9]{1,3})\.?")

_LONGEST_ROW = 10_000
_SEPARATORS = ",;:|\u2502\u2503\u2551"
_TOKEN = re.compile(rf"([{_SEPARATORS}]|\]\s*+\[)|[^\s\[\](){QUOTES}`{_SEPARATORS}]+")
_FENCE = re.compile(r"[\s>]*+(```|~~~)[^`]*$")
# A # may be a cell, so it starts a comment only if a letter follows that cannot be a cell.
_FENCE_OR_COMMENT = re.compile(r"^[ \t]*+(?:```|~~~|//|#.*[g-np-wyz]).*", re.MULTILINE)
_FRAME = re.compile(r"[-_=+~|:\s\u2014\u2500-\u257f]*")
_DASHES = re.compile(r"[-_|\s]*")
_TABLE_RULE = re.compile(r"--\s*+\|\s*+--")
_PREFIX = re.compile(r"[\s>]*+(?i:row\s*+(?=[0-9]))?")
_ESCAPES = re.compile(r"(?:\\u[0-9a-fA-F]{4})++")  # JSON writes an emoji in this way.
_WHOLE_FLOAT = re.compile(r"(-?[0-9]{1,2})\.0*")
# This undoes editors' typographic dashes, and drops the marks that make a digit into an emoji.
_PLAIN = str.maketrans("\u2013\u2212", "--", "\ufe0e\ufe0f\u20e3\u200b")


class RowKind(Enum):
    """What a line seems to hold."""

    BLANK = auto()
    PROSE = auto()
    CELLS = auto()  # This includes a header, labels, and cells with a mistake among them.


class Word(NamedTuple):
    """A run of characters between separators."""

    text: str
    column: int  # Columns are counted from 1.
    field: int  # How many separators other than white space come before it.


class Row(NamedTuple):
    """A line, split into words."""

    kind: RowKind
    line: Line
    words: list[Word]

    @property
    def squeezed(self) -> str:
        return "".join(word.text for word in self.words)

    def place(self, word: Word | None = None) -> str:
        column = f", column {word.column}" if word and not self.line.listed else ""
        return f"line {self.line.number}{column}"


def without_comments(text: str) -> str:
    """Blank out each comment and code fence, so that the other lines keep their numbers."""
    return _FENCE_OR_COMMENT.sub("", text)


def split_rows(text: str, symbols: Collection[str]) -> Iterator[Row]:
    """Yield each line that is not part of a frame. `symbols` are the words that may be cells."""

    def is_prose(words: str) -> bool:
        return _is_prose(_words(words), symbols)

    text = _ESCAPES.sub(lambda found: json.loads(f'"{found[0]}"'), text).translate(_PLAIN)
    text = text.replace("vec![", "    [")  # This is a list in Rust. The spaces keep its columns.
    for line in unfolded_lines(text, symbols, is_prose):
        if line.text is None or len(line.text.strip()) > _LONGEST_ROW or _FENCE.match(line.text):
            yield Row(RowKind.PROSE, line, [])
        elif not (words := _words(line.text)):
            yield Row(RowKind.BLANK, line, [])
        elif not _is_frame(line.text):
            yield Row(RowKind.PROSE if _is_prose(words, symbols) else RowKind.CELLS, line, words)


def split_cells(rows: list[Row], symbols: Collection[str]) -> list[Row]:
    """Return the rows with one word for each cell, splitting words into characters if need be."""
    if any(len(row.words) > 1 for row in rows):
        texts = {word.text for row in rows for word in row.words}
        separated = any(row.words[0].field != row.words[-1].field for row in rows)
        # `1.` is two cells unless every word is a float. `10` is two cells beside one such as `H`.
        floats = all(_WHOLE_FLOAT.fullmatch(text) or text == "nan" for text in texts)
        if separated or floats:
            return [row._replace(words=list(map(_whole, row.words))) for row in rows]
        mixed = any(len(text) == 1 and not text.isdigit() for text in texts)
        if not mixed and all(text in symbols or re.fullmatch("-[0-9]", text) for text in texts):
            return rows
    return [row._replace(words=list(_characters(row.words))) for row in rows]


def size(row: Row, symbols: Collection[str]) -> int:
    """Return how many cells the row would have on its own."""
    return len(split_cells([row], symbols)[0].words) if row.words else 0


def _words(text: str) -> list[Word]:
    text = unicodedata.normalize("NFKC", text).expandtabs()
    prefix = _PREFIX.match(text)
    words, field = [], 0
    for token in _TOKEN.finditer(text, prefix.end() if prefix else 0):
        if token[1]:
            field += 1
        else:
            words.append(Word(token[0], token.start() + 1, field))
    return words


def _is_prose(words: list[Word], symbols: Collection[str]) -> bool:
    """Tell text from a row, which has at most one unknown letter, as a label or a mistake."""
    if ascii_lowercase.startswith("".join(word.text for word in words).lower()):
        return False  # These letters label the columns.
    unknown = (w.text for w in words if w.text not in symbols and not LABEL.fullmatch(w.text))
    return len({c for c in set("".join(unknown)) if c.isalpha() and c not in symbols}) > 1


def _is_frame(text: str) -> bool:
    """Return whether the line is a border. Dashes alone are not, since they may be cells."""
    text = text.lstrip("> ")
    return bool(
        _FRAME.fullmatch(text) and (not _DASHES.fullmatch(text) or _TABLE_RULE.search(text))
    )


def _whole(word: Word) -> Word:
    number = _WHOLE_FLOAT.fullmatch(word.text)
    return word._replace(text=number[1]) if number else word


def _characters(words: list[Word]) -> Iterator[Word]:
    for text, column, field in words:
        for offset, character in enumerate(text):
            yield Word(character, column + offset, field)
