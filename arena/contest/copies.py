"""Point out entries that are the same as others: in their files, or in every move."""

from collections import defaultdict
from hashlib import blake2b

from arena.contest.students import Roll
from arena.runs import Plan, Round

_MOST_NAMED = 20


class Copies:
    """Hears a run's games, board by board."""

    def __init__(self, plan: Plan) -> None:
        self._names = [entrant.bot.name for entrant in plan.entrants]
        self._files = {one.name: one.digest for one in Roll.of(plan).students if one.digest}
        self._moves = [blake2b() for _ in plan.entrants]
        self._has_chosen = [False] * len(plan.entrants)

    def add(self, games: Round) -> None:
        for index, game in games.items():
            self._moves[index].update(game.moves + b"|")
            # Two bots that only ever crash or resign at once have nothing in common.
            self._has_chosen[index] |= game.turns > 1 or game.outcome in ("cleared", "exploded")

    def same_as(self) -> dict[str, str]:
        """Return, for each name, the others that it matches: `Ada (files); Bo (moves)`."""
        played = zip(self._names, self._moves, self._has_chosen, strict=True)
        moves = {name: digest.hexdigest() for name, digest, has_chosen in played if has_chosen}
        matches: defaultdict[str, dict[str, str]] = defaultdict(dict)
        for what, digests in ("files", self._files), ("moves", moves):
            groups = defaultdict(list)
            for name, digest in digests.items():
                groups[digest].append(name)
            for name, digest in digests.items():
                for other in groups[digest]:
                    matches[name].setdefault(other, what)
        return {name: _listed(others, name) for name, others in matches.items()}


def _listed(matches: dict[str, str], own: str) -> str:
    others = [f"{name} ({what})" for name, what in matches.items() if name != own]
    more = [f"and {len(others) - _MOST_NAMED:,} more"] if others[_MOST_NAMED:] else []
    return "; ".join(others[:_MOST_NAMED] + more)
