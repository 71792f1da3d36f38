"""After a game: its replay at one key, and its record for `arena replay`."""

from pathlib import Path

import pytest

from arena.cli.record_source import RecordSource
from arena.client import last_game
from arena.formats import read_record
from arena.game import BadInput
from arena.players import parse_bots
from arena.storage import data_directory
from tests.server.serving import serving
from tests.terminal.desk import CENTRE, EASY, playing, set_up, solo
from tests.terminal.seeded import Known
from tests.terminal.test_ranked import LADDER
from tests.terminal.test_rooms import RACE, racing


def replayed(**flags):
    unset = dict.fromkeys(["place", "player", "board", "run", "room", "race"])
    return RecordSource(**unset | flags).find()


async def lose(desk, mine):
    await desk.open(mine)
    await desk.sees("You hit a mine")
    await desk.press("j")


async def test_one_key_opens_the_replay_of_a_solo_game_once_it_is_over():
    async with solo() as desk:
        await desk.press("v")
        assert desk.shows("r restart")
        await lose(desk, EASY.mines[0])
        await desk.sees("v replay")
        await desk.press("v")
        await desk.sees("ada: exploded")
        await desk.press("esc")
        assert desk.shows("Another game?")


async def test_a_race_has_no_replay_until_it_is_over_for_everyone():
    set_up()
    async with racing() as (host, desk):
        await lose(desk, RACE.mines[0])
        await desk.press("v")
        assert desk.shows("The others are still racing")
        await host.resign()
        await desk.sees("Replay your game")
        await desk.press("v")
        await desk.sees("ada: exploded")
        await host.start()
        await desk.sees("Race 2")
    assert (replayed().player, replayed(player="RIVAL").player) == ("ada", "rival")


async def test_arena_replay_finds_the_last_game_wherever_it_was_played(capsys):
    async with solo() as desk:
        await lose(desk, EASY.mines[0])
        await desk.press("esc")
    set_up(level="9x9/11")
    async with serving(LADDER) as server, playing(server=server) as desk:
        await desk.press("n")
        await desk.open(CENTRE)
        await lose(desk, Known("9x9/11", CENTRE).mines[0])
        await desk.press("esc")
        assert replayed().record.rules.mines == 11

        await desk.press("g", "enter")
        await desk.sees("Commitment")
        playing_screen = desk.text
        await desk.press("r", "y")
        await desk.sees("A loss")
        await desk.press("esc")
    record, saved = replayed().record, map(read_record, data_directory().glob("records/*"))
    by_mines = {each.rules.mines: each for each in saved}
    assert (set(by_mines), by_mines[20]) == ({11, 20}, record)
    assert (record.rules.mines, record.commitment in playing_screen) == (20, True)
    assert "Your last game: alone on 9x9/20, as ada." in capsys.readouterr().err
    assert replayed(race=1).record.rules.mines == 10


async def test_beating_a_slow_bot_shows_the_time_and_quitting_keeps_the_record(mock_clock):
    mock_clock.rate = 1
    set_up()
    async with playing(against=parse_bots(["exact"]), pace=0.001) as desk:
        mock_clock.jump(3)
        await desk.sees("Go!")
        await desk.clear(RACE)
        await desk.sees("You cleared the board! Your time is ")
        await desk.press("j", "esc")
        await desk.sees("New game")
    assert [(row.name, row.status) for row in replayed().record.standings] == [
        ("ada", "cleared"),
        ("exact", "unfinished"),
    ]


def test_a_last_game_of_format_1_opens_and_a_damaged_one_is_named():
    path = data_directory() / "last-game.json"
    path.parent.mkdir(parents=True)
    path.write_bytes((Path(__file__).parents[1] / "samples/last-game-1.json").read_bytes())
    assert (last_game().player, last_game().record.winner) == ("bob", "ada")
    path.write_text("{")
    with pytest.raises(BadInput, match=r"last-game\.json is damaged"):
        last_game()


async def test_the_replay_key_works_during_the_animation_of_a_loss():
    async with solo() as desk:
        await desk.open(EASY.mines[0])
        await desk.sees("You hit a mine", "Space skip")
        await desk.press("v")
        await desk.sees("ada: exploded")


async def test_a_replay_opened_during_a_races_animation_stays_until_it_is_closed():
    set_up()
    async with racing() as (host, desk):
        await host.resign()
        await desk.open(RACE.mines[0])
        await desk.sees("Space skip")
        await host.wait_until(lambda state: state.over)
        await desk.press("v")
        await desk.sees("ada: exploded")
        await desk.press("esc")
        await desk.sees("Standings of race 1")
