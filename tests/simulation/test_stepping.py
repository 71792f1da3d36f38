"""A game with no server."""

import copy
from collections import Counter
from random import Random

import msgspec
import pytest

from arena import Simulation, View, analyze
from arena.game import Record, record_json
from arena.replay import Replay, Unsound, verify
from arena_bots import constraint, exact, lookahead, random_bot


def finish(game, move=exact.move):
    while game.status == "playing":
        game.open(move(game.view))
    return game


def test_a_game_begins_with_its_start_cell_open_and_tells_each_turns_news():
    game = Simulation("intermediate", seed="s", start=(3, 3))
    first = game.view
    assert (first.turn, first.start, first.number((3, 3)), len(game.mines)) == (1, (3, 3), 0, 40)
    assert len(first.opened) == 16 * 16 - len(first.closed())
    cell = analyze(first).safe[0]
    assert game.open(cell) == "playing"
    assert (game.view.turn, game.view.opened[0][:2], first.number(cell)) == (2, cell, None)


def test_a_seed_and_a_number_fix_the_board():
    mines = Simulation(seed=7, board=2).mines
    assert mines == Simulation(seed="7", board=2).mines
    assert mines != Simulation(seed=7).mines
    assert Simulation().mines != Simulation().mines


def test_a_move_stops_at_the_first_mine_and_no_cells_resign():
    game = Simulation(seed=1)
    safe = next(cell for cell in game.view.closed() if cell not in game.mines)
    assert copy.deepcopy(game).open([]) == "resigned"
    assert game.open([game.mines[0], safe]) == "exploded"
    assert game.view.number(safe) is None


def test_opening_an_open_cell_changes_nothing():
    game = Simulation(seed=1)
    before = game.view
    assert (game.open(before.start), game.view, game.record().moves) == ("playing", before, [])


@pytest.mark.parametrize(
    ("move", "problem"),
    [
        ([(0, 0), (30, 0)], r"\(30, 0\) is off the 30x16 board"),
        ((-1, 0), "off the"),
        (None, "not a cell"),
        ([(0, 0), (0.5, 1)], "not a cell"),
    ],
)
@pytest.mark.parametrize("start", [(9, 9), "bot"])
def test_a_bad_move_is_refused_and_changes_nothing(move, problem, start):
    game = Simulation(seed=1, start=start)
    before = game.view, game.mines, game.record()
    with pytest.raises(ValueError, match=problem):
        game.open(move)
    assert (game.view, game.mines, game.record()) == before


def test_a_move_after_the_end_is_refused():
    game = finish(Simulation("easy", seed=1))
    with pytest.raises(ValueError, match="the game is over: the board is cleared"):
        game.open((0, 0))


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        ({"level": "huge"}, "level must be one of"),
        ({"level": (9, 9, 10)}, "level must be one of"),
        ({"board": -1}, "`board`"),
        ({"start": (30, 0)}, "off the 30x16 board"),
        ({"start": "corner"}, "`start` is a cell"),
        ({"first_click": "any"}, "`first_click`"),
        ({"level": "9x9/50", "no_guess": True}, "too long to deal"),
    ],
)
def test_a_bad_option_is_refused_in_the_apis_words(options, problem):
    with pytest.raises(ValueError, match=problem):
        Simulation(**options)


@pytest.mark.parametrize("first_click", ["zero", "safe"])
@pytest.mark.parametrize("start", [None, (0, 0), "bot"])
@pytest.mark.parametrize("turns", [0, 1, 1000])
def test_a_record_verifies_at_any_turn_under_each_rule(first_click, start, turns):
    for board in range(4):
        game = Simulation("9x9/20", seed=1, board=board, start=start, first_click=first_click)
        while game.status == "playing" and game.view.turn <= turns:
            game.open(exact.move(game.view))
        record = msgspec.json.decode(record_json(game.record()), type=Record)
        assert (len(list(verify(record))), record.first_click) == (3, first_click)
        if start == "bot" and turns:
            assert Replay(record, "bot").steps[0].label == "proven_safe"


def test_the_usual_rule_leaves_no_trace_in_a_record_and_the_classic_one_cannot_be_dropped():
    assert b"first_click" not in record_json(Simulation(seed=1).record())
    classic = Simulation(seed=1, first_click="safe").record()
    with pytest.raises(Unsound, match="does not follow from the secret"):
        list(verify(msgspec.structs.replace(classic, first_click=type(classic.first_click).ZERO)))


def test_under_the_classic_rule_only_the_first_cell_is_kept_clear():
    games = [
        Simulation("4x4/5", seed=1, board=board, start=(0, 0), first_click="safe")
        for board in range(900)
    ]
    counts = Counter(cell for game in games for cell in game.mines)
    assert (len(counts), counts[0, 0]) == (15, 0)
    assert 250 < min(counts.values()) <= max(counts.values()) < 350


@pytest.mark.parametrize("first_click", ["zero", "safe"])
def test_a_bot_that_starts_gets_the_board_of_that_start_cell(first_click):
    game = Simulation(seed=1, start="bot", first_click=first_click)
    view = game.view
    assert (view.start, view.opened, len(view.closed()), game.mines) == (None, (), 480, [])
    assert view.first_click == first_click
    game.open((7, 2))
    given = Simulation(seed=1, start=(7, 2), first_click=first_click)
    assert (game.mines, game.view.rows, game.view.start) == (given.mines, given.view.rows, (7, 2))


@pytest.mark.parametrize(("first_click", "cell"), [("zero", (3, 3)), ("safe", (0, 0))])
def test_the_bundled_bots_choose_their_first_cell_by_the_rule(first_click, cell):
    view = Simulation(start="bot", first_click=first_click).view
    moves = exact.move, lookahead.move, constraint.Bot().move, random_bot.Bot().move
    assert [move(view) for move in moves] == [cell] * 4


def test_a_game_goes_on_from_a_view_on_a_layout_that_fits():
    real = Simulation(seed=3)
    real.open(exact.move(real.view))
    imagined = Simulation.from_view(real.view, Random(1))
    assert imagined.view == real.view
    assert imagined.mines == analyze(real.view).sample(Random(1)) != real.mines
    finish(imagined, lambda view: list(set(view.closed()) - set(imagined.mines)))
    assert (imagined.status, imagined.view.turn) == ("cleared", 3)
    with pytest.raises(ValueError, match="no record"):
        imagined.record()


def test_any_position_can_be_played_on_and_its_flags_are_ignored():
    games = [Simulation.from_view(View(["F1H"], 1), Random(seed)) for seed in range(20)]
    assert {game.view.rows for game in games} == {("H1H",)}
    assert {game.open((0, 0)) for game in games} == {"cleared", "exploded"}
    assert Simulation.from_view(View(["1H"], 1), Random(1)).status == "cleared"


@pytest.mark.parametrize("start", [(3, 3), "bot"])
def test_a_copy_plays_on_by_itself_and_as_its_original_would(start):
    game = Simulation("intermediate", seed=2, start=start)
    before = game.view, game.mines, game.record()
    twin = finish(game.copy())
    assert (game.view, game.mines, game.record(), game.status) == (*before, "playing")
    assert finish(game).record() == twin.record()
    assert game.copy().status == game.status != "playing"


@pytest.mark.parametrize("start", [None, (1, 1)])
@pytest.mark.parametrize(("first_click", "allowed"), [("zero", 7), ("safe", 15)])
def test_a_game_from_a_blank_view_keeps_its_first_click_rule(start, first_click, allowed):
    view, counts = View(["HHHH"] * 4, 5, start, first_click=first_click), Counter()
    for seed in range(300):
        game = Simulation.from_view(view, Random(seed))
        twin = game.copy()
        assert (bool(game.mines), game.open((1, 1)) != "exploded") == (bool(start), True)
        assert (twin.open((1, 1)), twin.mines) == (game.status, game.mines)
        counts.update(game.mines)
    assert (len(counts), counts.total()) == (allowed, 1500)
    assert min(counts.values()) > 0.7 * 1500 / allowed


def test_a_blank_view_with_no_room_for_its_first_click_is_refused():
    with pytest.raises(ValueError, match="at most 7 mines under the first-click rule zero"):
        Simulation.from_view(View(["HHHH"] * 4, 8), Random(1))
