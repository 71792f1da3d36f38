"""Other people's text: the rules for a name, and a harmless form of anything else."""

import json
import re
import shlex
import unicodedata

from arena.game.errors import BadInput

MAX_NAME = 32
_SIMILAR_SCRIPTS = {"LATIN", "GREEK", "CYRILLIC", "ARMENIAN", "CHEROKEE", "COPTIC", "LISU"}

_OPTION = re.compile(r'`([a-z_]+)(?:=("(?:[^"\\]|\\["\\bfnrt]|\\u[0-9a-f]{4})*"|[^`"]+))?`')
# Letters, marks and symbols that draw nothing, so `str.isprintable` lets them through.
_BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U0001d159\U000e0100-\U000e01ef]"
)


def clean_name(text: str) -> str:
    """Return `text` in NFC with its spaces tidied, or raise `BadInput` if it is no valid name."""
    if not text.isprintable() or _BLANK.search(text):
        raise BadInput("name must not hold control or invisible characters")
    name = unicodedata.normalize("NFC", " ".join(text.split()))
    if not 1 <= len(name) <= MAX_NAME:
        raise BadInput(f"name must have 1 to {MAX_NAME} characters")
    if unicodedata.category(name[0]).startswith("M"):
        raise BadInput("name must not start with a combining mark")
    return name


def name_key(name: str) -> str:
    """Return a key that is equal for two names if they count as the same name."""
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", name).casefold())


def mixes_scripts(name: str) -> bool:
    """Say whether one word of `name` has letters from two scripts that look alike."""
    scripts: set[str] = set()
    for char in name:
        if unicodedata.category(char)[0] not in "LMN":  # It ends a word.
            scripts = set()
        scripts |= _SIMILAR_SCRIPTS & set(unicodedata.name(char, "").split())
        if len(scripts) > 1:
            return True
    return False


def inert(text: str) -> str:
    """Keep a spreadsheet from running `text` as a formula."""
    return f"'{text}" if text.startswith(("=", "+", "-", "@", "\t", "\r")) else text


def harmless(text: str, limit: int = 300) -> str:
    """Return `text` as one short line, escaping whatever a terminal or a log would act on."""
    shown = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text[:limit])
    return f"{shown}..." if len(text) > limit else shown


def harmless_lines(text: str, limit: int = 300) -> str:
    """Make each line of `text` `harmless`."""
    return "\n".join(harmless(line.expandtabs(), limit) for line in text.rstrip().split("\n"))


def excerpt(text: str, most: int = 24) -> str:
    """Cut a program's output to `most` lines. A compiler puts the cause first, and Python last."""
    lines, head = text.rstrip().split("\n"), most // 3
    if len(lines) > most:
        lines[head : head + 1 - most] = ["..."]
    return "\n".join(lines)


def option(name: str, value: str | bool) -> str:
    """Write an option and its value for a message, in the form that `as_flags` rewrites."""
    return f"`{name}={json.dumps(value, ensure_ascii=False) if isinstance(value, str) else value}`"


def as_flags(text: str) -> str:
    """Rewrite the options in `text` for a shell: `score="x"` becomes --score x."""

    def flag(found: re.Match[str]) -> str:
        name, value = found[1].rstrip("_").replace("_", "-"), found[2]
        if value in (None, "True", "False"):
            return f"--no-{name}" if value == "False" else f"--{name}"
        typed = json.loads(value, strict=False) if value.startswith('"') else value
        return f"--{name} {shlex.quote(typed)}"

    return _OPTION.sub(flag, text)


def counted(number: int, noun: str) -> str:
    """Write a number with its noun, as in `1 board` or `2,000 boards`."""
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def percent(share: float, digits: int = 1) -> str:
    """Write `share` as a percentage, which reads 0 or 100 only if it is exactly that."""
    least = 10**-digits
    shown = min(max(share * 100, least), 100 - least) if 0 < share < 1 else share * 100
    return f"{shown:.{digits}f}%"


def points(share: float) -> str:
    """Return a difference in chances as percentage points. It reads 0 only if it is exactly 0."""
    if not share:
        return "0"
    return f"{100 * share:.0f}" if share >= 0.0995 else f"{max(100 * share, 0.1):.1f}"
