"""What a results folder knows of each bot whose games it holds."""

import secrets
import sqlite3

from msgspec import Struct, field, json, structs

from arena.players import Identity, Inputs
from arena.tournament.plan import Memory


def new_key() -> str:
    return secrets.token_hex(16)


class KnownBot(Struct):
    """One set of saved games, and the bot that played them.

    Games are never replaced. A bot that must play again gets a new `KnownBot`, and so the runs
    that refer to the old one still report as they did.
    """

    name: str
    identity: Identity
    key: str = field(default_factory=new_key)  # An `Entrant.identity`.
    memory: Memory | None = None  # None until it has been checked.
    memory_boards: int = 0  # The size of the run for which that was checked.
    replaced: bool = False  # Its games are never to be reused.


class KnownBots:
    """The tables of known bots, and of the inputs that each was seen to read."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def with_words(self, words: str) -> list[KnownBot]:
        """Return the known bots that are started in this way, the newest first."""
        run = self._database.execute
        rows = run("SELECT known FROM bots WHERE words = ? ORDER BY rowid DESC", [words])
        bots = [json.decode(text, type=KnownBot) for (text,) in rows]
        for bot in bots:
            bot.identity.seen = dict(run("SELECT input, digest FROM seen WHERE bot = ?", [bot.key]))
        return bots

    def save(self, bot: KnownBot) -> None:
        bare = structs.replace(bot, identity=structs.replace(bot.identity, seen={}))
        query = """
            INSERT INTO bots VALUES (?, ?, ?) ON CONFLICT (bot) DO UPDATE SET known = excluded.known
        """
        with self._database:
            self._database.execute(query, [bot.key, bot.identity.words, json.encode(bare).decode()])
            self.add_seen(bot, bot.identity.seen)

    def add_seen(self, bot: KnownBot, inputs: Inputs) -> None:
        rows = ((bot.key, key, digest) for key, digest in inputs.items())
        with self._database:
            self._database.executemany("INSERT OR REPLACE INTO seen VALUES (?, ?, ?)", rows)
