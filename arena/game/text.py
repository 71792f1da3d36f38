"""Other people's text: the rules for a name, and a harmless form of anything else."""

import re
import unicodedata

from arena.game.errors import BadInput

MAX_NAME = 32

# Letters, marks and symbols that draw nothing, so `str.isprintable` lets them through.
_BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U0001d159\U000e0100-\U000e01ef]"
)


def clean_name(text: str) -> str:
    """`text` as a name: in NFC, with single spaces and none at the ends."""
    if not text.isprintable() or _BLANK.search(text):
        raise BadInput("name must not hold control or invisible characters")
    name = unicodedata.normalize("NFC", " ".join(text.split()))
    if not 1 <= len(name) <= MAX_NAME:
        raise BadInput(f"name must have 1 to {MAX_NAME} characters")
    if unicodedata.category(name[0]).startswith("M"):
        raise BadInput("name must not start with a combining mark")
    return name


def name_key(name: str) -> str:
    """What two names share if they count as the same name."""
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", name).casefold())


def harmless(text: str, limit: int = 300) -> str:
    """`text` as one short line, with escapes for whatever a terminal or a log would act on."""
    shown = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text[:limit])
    return f"{shown}..." if len(text) > limit else shown


def harmless_lines(text: str, limit: int = 300) -> str:
    """`text` with each of its lines made `harmless`."""
    return "\n".join(harmless(line.expandtabs(), limit) for line in text.rstrip().split("\n"))


def as_flags(text: str) -> str:
    """`text` in a command's words: `no_guess` becomes --no-guess, and `score="x"` --score x."""

    def flag(option: re.Match[str]) -> str:
        return f"--{option[1].replace('_', '-')} {option[2] or ''}".rstrip()

    return re.sub(r'`([a-z_]+)(?:="?([^`"]*)"?)?`', flag, text)


def counted(number: int, noun: str) -> str:
    """`1 board` or `2,000 boards`."""
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def percent(share: float, digits: int = 1) -> str:
    """A percentage that reads 0 or 100 only if it is exactly that."""
    least = 10**-digits
    shown = min(max(share * 100, least), 100 - least) if 0 < share < 1 else share * 100
    return f"{shown:.{digits}f}%"


def points(share: float) -> str:
    """Return a difference in chances as percentage points. It reads 0 only if it is exactly 0."""
    if not share:
        return "0"
    return f"{100 * share:.0f}" if share >= 0.0995 else f"{max(100 * share, 0.1):.1f}"
