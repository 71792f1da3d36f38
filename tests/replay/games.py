"""Games that are made up to show one thing."""

from arena.game import Level, Move, Rules
from arena.referee import Layout, Race
from arena.replay import Replay


def played(level, start, mines, cells, *, fault=None, safe_start=True):
    """Return the replay of a player who opens `cells` on this layout, and then stops."""
    rules = Rules(level.width, level.height, level.mines, safe_start=safe_start)
    race = Race(1, rules, b"", ["ada"], Layout(level, start, tuple(mines)))
    race.begin()
    for seconds, cell in enumerate(cells, 1):
        race.replay(Move("ada", seconds, [cell]))
    race.stop()
    return Replay(race.record("tournament", start_chosen=True), "ada", fault=fault)


def small_game(cells, **options):
    """Play on a 4x4 board whose corner shows a 1, so that the first move is a guess."""
    return played(Level(4, 4, 4), (0, 0), [(1, 0), (3, 1), (3, 2), (3, 3)], cells, **options)
