"""Compare a run's bots with those of the earlier runs in its folder."""

from collections.abc import Sequence

from arena.players import BotKind, BotSpec, digest_bot
from arena.runs.plan import Entrant, Plan
from arena.runs.results import Results

SETTINGS = "its parameters or its command"


class History:
    """The earlier `runs` in a folder, the latest first, and the present `digests` of each bot."""

    def __init__(self, bots: Sequence[BotSpec], results: Results | None) -> None:
        self.runs = results.runs() if results else []
        self.digests = {bot.name: digest_bot(bot.code) for bot in bots}
        self._bots = bots
        self._results = results

    def paired(self, earlier: Plan) -> dict[str, Entrant]:
        """Return, by name, the entrant that each bot was in an `earlier` plan, if it was one.

        That is the one with its name, or else the same BOT under a name that is now gone.
        """
        left = {one.bot.name: one for one in earlier.entrants}
        pairs = {bot.name: left.pop(bot.name) for bot in self._bots if bot.name in left}
        for bot in self._bots:
            twins = [name for name, one in left.items() if one.bot.target == bot.target]
            if twins and bot.name not in pairs and bot.kind is not BotKind.FUNCTION:
                twin = min(twins, key=lambda name: left[name].bot.settings != bot.settings)
                pairs[bot.name] = left.pop(twin)
        return pairs

    def changes(self, bot: BotSpec, earlier: Entrant) -> list[str]:
        """Name what differs from the `earlier` entrant. Nothing can be seen of a function."""
        if bot.kind is earlier.bot.kind is BotKind.FUNCTION:
            return []
        assert self._results
        now, before = self.digests[bot.name], self._results.digests(earlier.identity)
        if before is None:
            return ["its files were not noted"]
        files = sorted(name for name in now | before if now.get(name) != before.get(name))
        return files if bot.settings == earlier.bot.settings else [SETTINGS, *files]


def is_fully_known(bot: BotSpec) -> bool:
    """Return whether the arena takes the bot's files to be all that it depends on."""
    return bot.kind in (BotKind.BUNDLED, BotKind.ENTRY)
