"""Collect what a run's bots are seen to read, and stop the run if that changes under them."""

from collections.abc import Callable, Collection, Iterable

from arena.game import Unavailable, harmless
from arena.players import CHANGED, BotKind, BotSpec, Identity, Inputs, describe_input, identify


class Sightings:
    """The identity of each bot of a run, by name, with all that its processes have read so far.

    A process may last through all the levels of a sweep, and it reports each file only once. So
    this lasts as long, and the bots are identified only at the start.
    """

    def __init__(
        self, bots: Iterable[BotSpec], trusted: Collection[str], note: Callable[[str], None]
    ) -> None:
        self._trusted = trusted
        self._note = note
        self.identities: dict[str, Identity] = {}
        for bot in bots:
            self.identities[bot.name] = identify(bot)
            self.take_in(bot, bot.code.trial_inputs)

    def take_in(self, bot: BotSpec, seen: Inputs, saved: Identity | None = None) -> Inputs:
        """Add what `bot` has read, also to the `saved` identity under which its games are kept.

        Returns what is new to `saved`. Raises `Unavailable` if an input has changed mid-run.
        """
        new_to_run = self.identities[bot.name].take_in(seen)
        news = saved.take_in(seen) if saved else {}
        edited = {key for key, digest in (*new_to_run.items(), *news.items()) if digest == CHANGED}
        if edited:
            self._report(bot, harmless(", ".join(map(describe_input, sorted(edited)))))
        return news

    def _report(self, bot: BotSpec, inputs: str) -> None:
        # An entry can report whatever it likes, and must not be able to end the contest. For a
        # command, the file may be its own log.
        if bot.code.is_python and bot.kind is not BotKind.ENTRY and bot.name not in self._trusted:
            raise Unavailable(
                f"{bot.name} depends on {inputs}, which was edited during the run or differs "
                "between workers; start the run again. If it is meant to change, give "
                f'`reuse="{bot.name}"`.'
            )
        self._note(
            f"{inputs} changed during the run, so {bot.name} may not have been one bot "
            "throughout, and its games will not be reused. If that is its log, delete it before "
            "the next run, or keep it elsewhere."
        )
