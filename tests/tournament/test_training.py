"""A run's positions as training data."""

import numpy
import pytest

from arena import Simulation, View, analyze
from arena.tournament import training
from arena_bots import exact


def played(level="9x9/18", **options):
    """A finished game's record, and each view with its move."""
    game, turns = Simulation(level, seed=1, **options), []
    while game.status == "playing":
        turns.append((game.view, exact.move(game.view)))
        game.open(turns[-1][1])
    return game.record(), turns


@pytest.mark.parametrize("start", [None, "bot"])
def test_each_turn_is_saved_with_its_odds_its_move_and_the_result(tmp_path, start):
    games = [played(board=board, start=start) for board in range(6)]
    training.export_positions(tmp_path / "data", ["a", "b"], [(1, record) for record, _ in games])
    data = numpy.load(tmp_path / "data", allow_pickle=False)
    turns = [(record, *turn) for record, turns in games for turn in turns if turn[0].start]
    assert data["view"].shape == data["probabilities"].shape == (len(turns), 9, 9)
    assert (set(data["bots"][data["bot"]]), set(data["cleared"])) == ({"b"}, {True, False})
    assert data["exploded"].sum() == sum(record.winner is None for record, _ in games)
    for row, (record, view, move) in enumerate(turns):
        rows = ["".join("H" if n < 0 else str(n) for n in line) for line in data["view"][row]]
        assert (tuple(rows), data["turn"][row]) == (view.rows, view.turn)
        odds = [[risk or 0 for risk in line] for line in analyze(View(rows, 18)).probabilities]
        assert data["probabilities"][row] == pytest.approx(numpy.array(odds))
        x, y = move[0] if isinstance(move, list) else move
        assert (data["action"][row], data["move"][row, y, x]) == (9 * y + x, True)
        assert (data["board"][row], data["cleared"][row]) == (record.race, bool(record.winner))


def test_the_file_ends_with_the_last_whole_game_within_the_limit(tmp_path, monkeypatch):
    record, turns = played()
    monkeypatch.setattr(training, "MOST_CELLS", 81 * (3 * len(turns) - 1))
    saved = training.export_positions(tmp_path / "data", ["a"], [(0, record)] * 5)
    assert saved == (2 * len(turns), 2, False)


def test_boards_of_several_sizes_are_refused(tmp_path):
    with pytest.raises(ValueError, match="not all of one size"):
        training.export_positions(
            tmp_path / "x", ["a"], [(0, played()[0]), (0, played("8x8/9")[0])]
        )


def test_the_cells_that_follow_a_bots_own_first_cell_in_one_move_are_played(tmp_path):
    game = Simulation("9x9/18", seed=1, start="bot")
    trial = Simulation("9x9/18", seed=1, start="bot")
    trial.open((0, 0))
    second = next(cell for cell in reversed(trial.view.closed()) if cell not in trial.mines)
    game.open([(0, 0), second])
    views = [trial.view, game.view]
    game.open(game.mines[0])
    training.export_positions(tmp_path / "data", ["a"], [(0, game.record())])
    data = numpy.load(tmp_path / "data")
    assert [(row < 0).sum() for row in data["view"]] == [len(view.closed()) for view in views]
    assert list(data["action"]) == [9 * y + x for x, y in (second, game.mines[0])]
