"""Games come back in board order, whatever order they finish in."""

import random

import pytest
from msgspec import structs

import arena
from arena.game import FirstClick, Level, Rules
from arena.game.allowance import Allowance
from arena.players.process.in_process import InProcess
from arena.players.process.player import Outcome
from arena.players.sources.arguments import parse_bots
from arena.runs.game import Game, play_game
from arena.runs.plan import Entrant, Plan, RunKind, Score
from arena.runs.pools.local import local_pool
from arena.runs.pools.pool import Delivery
from arena.runs.schedule import played_rounds, usual_queues
from arena.simulation import tournament_rules
from arena_bots import constraint
from tests.server.serving import serving


def plan_for(*bots, boards):
    rules = tournament_rules(Level(16, 16, 40))
    return Plan(
        list(map(Entrant, parse_bots(bots))), boards, "seed", rules, None, Allowance(60, 60)
    )


def play_all(plan, pool, **options):
    return played_rounds(plan, usual_queues(plan, None), pool, **options)


class ShuffledPool:
    """Finishes batches in a random order. The second bot crashes on `bad` boards."""

    batch_seconds, size = 0.005, 3

    def __init__(self, seed, bad):
        self.dice, self.bad, self.batches, self.faults = random.Random(seed), bad, [], 0

    @property
    def has_space(self):
        return len(self.batches) < 6

    def submit(self, batch):
        self.batches.append(batch)

    def collect(self):
        batch = self.batches.pop(self.dice.randrange(len(self.batches)))
        boards, games = [fixture.number for fixture in batch.fixtures], []
        while boards and not (games and games[-1].outcome is Outcome.CRASHED):
            crashes = batch.entrant_index == 1 and boards[0] in self.bad
            games.append(Game(boards.pop(0), Outcome.CRASHED if crashes else Outcome.CLEARED))
            self.faults += crashes
        return [Delivery(batch.entrant_index, games, boards)]


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(("sound", "games"), [(19, 200), (20, 20)])
def test_a_bot_is_stopped_only_if_all_its_first_twenty_games_are_faults(seed, sound, games):
    pool = ShuffledPool(seed, set(range(200)) - {sound})
    played = list(play_all(plan_for("exact", "random", boards=200), pool))
    assert [(one[0].board, one[0].outcome) for one in played] == [
        (n, "cleared") for n in range(200)
    ]
    assert [one[1].board for one in played if 1 in one] == [*range(games)]
    assert [n for n, one in enumerate(played) if 1 in one and one[1].is_last] == [19] * (
        games < 200
    )
    assert pool.faults < games + 60


@pytest.mark.slow
def test_a_killed_worker_loses_and_repeats_nothing():
    plan = plan_for("constraint", boards=150)

    def outcomes(kill_at):
        with local_pool(2) as pool:
            for game in (games[0] for games in play_all(plan, pool)):
                if game.board == kill_at:
                    pool._workers[0].process.kill()
                yield game.board, game.outcome, game.opened

    assert list(outcomes(kill_at=5)) == list(outcomes(kill_at=None))


@pytest.mark.parametrize(("safe_start", "pace"), [(False, 0), (True, 0), (False, 5000)])
async def test_a_bot_makes_the_same_moves_in_a_tournament_as_over_a_socket(safe_start, pace):
    def recorded(turns):
        class Bot(constraint.Bot):
            def move(self, view):
                turns.append((list(view.rows), list(view.opened), view.seed, super().move(view)))
                return turns[-1][-1]

        return Bot

    on_socket, in_tournament = [], []
    rules = {"level": "intermediate", "countdown": 0, "safe_start": safe_start}
    async with serving() as address, arena.create_room(address, "bot", rules) as client:
        await client.start()
        await arena.play(client, recorded(on_socket), races=1, pace=pace)
    result = client.state.result

    fixture = plan_for("exact", boards=1).fixture(0)
    fixture = type(fixture)(0, fixture.rules, bytes.fromhex(result.secret), None, None)
    game = play_game("bot", InProcess(recorded(in_tournament)), fixture, keep_record=False)
    assert on_socket == in_tournament
    assert (game.outcome, game.opened) == (result.standings[0].status, result.standings[0].opened)


def test_each_part_of_a_board_or_an_allowance_changes_a_saved_games_key():
    plan = plan_for("sh", boards=1)
    changes = [
        {"seed": "other"},
        {"start": (1, 1)},
        {"start": "bot"},
        {"first_click": FirstClick.SAFE},
        *({"rules": structs.replace(plan.rules, **{name: 7})} for name in Rules.__struct_fields__),
        *({"allowance": plan.allowance._replace(**{name: 7})} for name in Allowance._fields),
    ]
    keys = {structs.replace(plan, **change).key(0) for change in changes}
    assert len(keys - {plan.key(0)}) == len(changes)
    assert structs.replace(plan, score=Score.EXPECTED, kind=RunKind.COMPARE).key(0) == plan.key(0)
