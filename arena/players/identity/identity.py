"""A bot's identity: all that the arena knows it to depend on."""

from pathlib import Path

from msgspec import Struct

from arena.game import Unavailable
from arena.players.identity.inputs import ARENA, CHANGED, FILE, Inputs, describe_input, listed_files
from arena.players.identity.libraries import digest_arena
from arena.players.identity.written import OWN, WrittenFiles, with_content, without_content
from arena.players.sources.digests import digest_file, digest_words
from arena.players.sources.spec import BotKind, BotSpec


class Identity(Struct):
    """What a bot names, and what its processes have been seen to read. Results store it."""

    words: str  # A hash of how it is started and of its parameters.
    place: str  # The folder from which it finds any file that is not listed.
    listed: Inputs
    seen: Inputs = {}

    def changes_since(self, earlier: "Identity", inputs: Inputs) -> list[str]:
        """Return a phrase for each difference from `earlier`, which was started in the same way.

        `inputs` has the present digest of each input that `earlier` was seen to read.
        """
        changed = {
            key
            for key, digest in earlier.seen.items()
            if digest not in (inputs[key], without_content(inputs[key]))
        }
        for key in self.listed.keys() | earlier.listed.keys():
            now = self.listed.get(key)
            # A file that the bot has written since then is listed under its mark.
            before = earlier.listed.get(key, OWN), without_content(earlier.seen.get(key, ""))
            if now not in before:
                changed.add(key)
        reads_more = any(key.startswith(FILE) for key in earlier.seen.keys() - earlier.listed)
        has_moved = reads_more and self.place != earlier.place
        return [*map(describe_input, sorted(changed)), *["its folder"] * has_moved]

    def take_in(self, sightings: Inputs) -> Inputs:
        """Add what a process has read, and return what that changed.

        An input that is not what it was before becomes `CHANGED`, unless the bot writes it.
        """
        news = {}
        for key, digest in sightings.items():
            listed = self.listed.get(key, OWN)
            known = self.seen.get(key, digest if listed.startswith(OWN) else listed)
            if (merged := _merged(known, digest)) != self.seen.get(key):
                news[key] = merged
        self.seen |= news
        return news


def _merged(earlier: str, later: str) -> str:
    """Return the one digest that stands for two sightings of an input in the same run."""
    marked = [digest for digest in (later, earlier) if digest.startswith(OWN)]
    if earlier == later or not marked:
        return later if earlier == later else CHANGED
    written = (digest for digest in marked if digest == without_content(digest))
    # A file that changed under a reader matches nothing, until this bot is seen to write it.
    return next(written, with_content(without_content(marked[0]), CHANGED))


def identify(bot: BotSpec) -> Identity:
    """Return the identity of a prepared bot, with nothing seen yet."""
    code, marks = bot.code, WrittenFiles(bot).marks()
    try:
        listed = {
            key: marks.get(path) or digest_file(path) for key, path in listed_files(code).items()
        }
    except OSError as error:
        raise Unavailable(f"cannot read {error.filename}: {error.strerror}") from None
    if code.bundled:
        listed[ARENA] = digest_arena()
    # A project is known by its files, wherever they are. A lone file's path counts.
    words = (code.entry, *code.command) if code.project else (*bot.target, code.installed)
    if bot.kind is BotKind.ENTRY:  # A copy of an entry must not take over its games.
        words = *words, bot.name, *bot.withheld
    place = code.project.source if code.project else str(Path.cwd())
    return Identity(digest_words(*words, *bot.parameters), place, listed)
