"""What a contest remembers from run to run: who has which name, and which boards were shown."""

import hmac
import re
import secrets
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count
from pathlib import Path

from msgspec import field, structs

from arena.contest.entry import BY_ID, Entry
from arena.game import BadInput, name_key
from arena.players import take_name
from arena.storage import FORMAT, JsonFile, Versioned, data_directory

LEDGER_FILE = "arena-contest.json"

_TAG_LETTERS = "bcdfghjkmnpqrstvwxz"  # Three of them are too few to work an ID out from.
_TAG = re.compile(rf" \([{_TAG_LETTERS}]{{3}}\)$")
_COLOURS = (
    "amber", "azure", "beige", "bronze", "cobalt", "copper", "coral", "crimson", "ebony", "golden",
    "indigo", "ivory", "khaki", "lilac", "magenta", "maroon", "mauve", "navy", "ochre", "orange",
    "purple", "russet", "saffron", "sepia", "silver", "tawny", "teal", "turquoise", "umber",
    "vermilion",
)  # fmt: skip
_ANIMALS = (
    "badger", "beaver", "bison", "condor", "cricket", "dolphin", "egret", "falcon", "ferret",
    "gannet", "gecko", "heron", "ibex", "jackal", "kestrel", "koala", "lemur", "llama", "lynx",
    "marmot", "moose", "narwhal", "newt", "ocelot", "osprey", "otter", "panda", "pelican", "puffin",
    "quail", "salmon", "stoat", "tapir", "toucan", "turtle", "walrus", "weasel", "wombat", "yak",
    "zebra",
)  # fmt: skip


class _Secret(Versioned, frozen=True):
    """The organiser's own secret, from which each of their contests starts."""

    secret: str = ""


class _Memory(Versioned, frozen=True):
    """The content of a ledger's file."""

    secret: str = ""
    names: dict[str, str] = field(default_factory=dict)  # By each entry's key.
    pseudonyms: dict[str, str] = field(default_factory=dict)  # By name.
    is_anonymous: bool = False
    shown_seeds: list[str] = field(default_factory=list)


class Ledger:
    """A file beside a contest's results, which a report can add to even during a run.

    With no `folder`, nothing is kept.
    """

    def __init__(self, folder: Path | None) -> None:
        self._file = JsonFile(folder and folder / LEDGER_FILE, _Memory(FORMAT), _refuse)

    @property
    def shown_seeds(self) -> frozenset[str]:
        """These are the seeds of which a site or feedback has shown any board."""
        return frozenset(self._file.value.shown_seeds)

    def note_shown(self, seed: str) -> None:
        self._file.change(
            lambda old: structs.replace(old, shown_seeds=sorted({*old.shown_seeds, seed}))
        )

    def is_anonymous(self, wanted: bool | None) -> bool:
        """Return whether to use pseudonyms. The last choice stands until another is `wanted`."""
        if wanted is not None:
            self._file.change(lambda old: structs.replace(old, is_anonymous=wanted))
        return self._file.value.is_anonymous

    def names(
        self, entries: Sequence[Entry], in_use: Iterable[str], *, rename: bool = False
    ) -> list[str]:
        """Give each entry a name of its own, which it keeps whoever else comes or goes.

        With `rename`, a corrected name is taken up. A name that is `in_use` by one of the
        organiser's bots gets a number.
        """
        keys = _keys(entries, self._file.value.names)
        wanted = {key: one.name for key, one in zip(keys, entries, strict=True)}
        self._file.change(lambda old: _with_names(_with_secret(old), wanted, rename=rename))
        names = [self._file.value.names[key] for key in keys]
        reserved = set(map(name_key, in_use))
        taken = reserved | set(map(name_key, names))
        return [take_name(name, taken) if name_key(name) in reserved else name for name in names]

    def pseudonyms(self, names: Sequence[str], in_use: Iterable[str]) -> dict[str, str]:
        """Return each name's pseudonym. Nobody can work one out without the ledger's secret."""
        self._file.change(lambda old: _with_pseudonyms(_with_secret(old), names, set(in_use)))
        return {name: self._file.value.pseudonyms[name] for name in names}


def _refuse(problem: str) -> None:
    """Refuse to go on without the ledger, which could swap two names or reuse shown boards."""
    raise BadInput(problem)


def _with_secret(memory: _Memory) -> _Memory:
    """Starting from the organiser's secret keeps names stable even between runs with no `out`."""
    if memory.secret:
        return memory
    own = JsonFile(data_directory() / "contest-secret.json", _Secret(FORMAT), lambda problem: None)
    own.change(lambda old: structs.replace(old, secret=old.secret or secrets.token_hex(16)))
    return structs.replace(memory, secret=own.value.secret)


def _keys(entries: Sequence[Entry], known: dict[str, str]) -> list[str]:
    """A row that points at other files is still its student's, by its ID."""
    keys = [BY_ID + one.id if BY_ID + one.id in known else one.key for one in entries]
    uses = Counter(keys)
    return [
        key if uses[key] == 1 else f"row {one.name} {one.id} {[item.path for item in one.files]}"
        for key, one in zip(keys, entries, strict=True)
    ]


def _with_names(memory: _Memory, wanted: dict[str, str], *, rename: bool) -> _Memory:
    def is_kept(key: str, name: str) -> bool:
        if key not in wanted:  # A file's name passes to whatever replaces the file.
            return key.startswith(BY_ID)
        return not rename or wanted[key] in (name, _TAG.sub("", name))

    names = {key: name for key, name in memory.names.items() if is_kept(key, name)}
    taken = set(map(name_key, names.values()))
    newcomers = {key: name for key, name in wanted.items() if key not in names}
    uses = Counter(map(name_key, newcomers.values()))
    for key, own in newcomers.items():
        plain = [own] if uses[name_key(own)] == 1 else []
        tagged = (f"{own} ({_tag(draw)})" for draw in _draws(memory.secret, key))
        names[key] = name = next(one for one in chain(plain, tagged) if name_key(one) not in taken)
        taken.add(name_key(name))
    # A pseudonym follows its student to a corrected name.
    moved = {memory.names[key]: names[key] for key in newcomers if key in memory.names}
    pseudonyms = dict(memory.pseudonyms)
    for before in (moved.keys() & pseudonyms.keys()) - set(names.values()):
        pseudonyms[moved[before]] = pseudonyms.pop(before)
    return structs.replace(memory, names=names, pseudonyms=pseudonyms)


def _with_pseudonyms(memory: _Memory, names: Sequence[str], in_use: set[str]) -> _Memory:
    pseudonyms = dict(memory.pseudonyms)
    taken = in_use | set(pseudonyms.values())
    for name in names:
        if name not in pseudonyms:
            choices = map(_pseudonym, _draws(memory.secret, f"pseudonym of {name}"))
            pseudonyms[name] = next(choice for choice in choices if choice not in taken)
            taken.add(pseudonyms[name])
    return structs.replace(memory, pseudonyms=pseudonyms)


def _draws(secret: str, subject: str) -> Iterator[bytes]:
    for attempt in count():
        yield hmac.digest(secret.encode(), f"{attempt} {subject}".encode(), "sha256")


def _tag(draw: bytes) -> str:
    return "".join(_TAG_LETTERS[byte % len(_TAG_LETTERS)] for byte in draw[:3])


def _pseudonym(draw: bytes) -> str:
    colour, animal = _COLOURS[draw[0] % len(_COLOURS)], _ANIMALS[draw[1] % len(_ANIMALS)]
    return f"{colour}-{animal}-{10 + draw[2] % 90}"
