"""The expected score does not misjudge a bot that carries memory from game to game."""

import pytest

from tests.runs.reusing import Run

pytestmark = pytest.mark.slow

# After a game that it did not finish, it opens the first closed cell whenever it must guess.
EXPLORER = """
    from arena import analyze
    finishing, exploring = True, False
    def move(view):
        global finishing, exploring
        if view.turn == 1:
            exploring = not finishing
        analysis = analyze(view)
        cells = analysis.safe or [view.closed()[0] if exploring else analysis.safest]
        finishing = len(view.closed()) - view.mines <= 3
        return cells
"""
CACHING = """
    from functools import cache
    from arena import View
    from arena_bots import exact
    @cache
    def best(rows, mines): return exact.move(View(rows, mines, (0, 0)))
    def move(view): return best(view.rows, view.mines)
"""
HARD = {"level": "9x9/20", "boards": 60}


@pytest.fixture(autouse=True)
def _in_a_folder(programs, monkeypatch):
    monkeypatch.chdir(programs.folder)


def test_a_bot_with_memory_is_scored_on_its_plain_games_and_that_is_said(programs):
    bot = programs.write("explorer.py", EXPLORER)
    plain = Run(bot, **HARD, out=None).standing.cleared
    scored = Run(bot, **HARD, score="expected")
    assert (scored.standing.cleared, scored.standing.expected) == (plain, plain / 60)
    assert "explorer carries memory from game to game" in str(scored.report)
    assert programs.json("report", "out")["standings"][0]["memory"] == "found"
    later = Run(bot, **HARD, reuse="explorer")
    assert (later.reused, later.standing.cleared) == (0, plain)


def test_a_cache_is_no_memory_and_a_plain_run_shares_its_games(programs):
    bot = programs.write("caching.py", CACHING)
    scored = Run(bot, **HARD, score="expected").standing
    assert scored.memory is None
    assert scored.expected != scored.cleared / 60
    assert Run(bot, **HARD, reuse="caching").reused == 60


def test_a_bot_that_cannot_be_checked_is_said_to_be_and_keeps_its_games_apart(programs):
    code = "import random\ndef move(view): return random.SystemRandom().choice(view.closed())"
    bot = programs.write("dice.py", code)
    assert "could not be checked for memory" in str(Run(bot, score="expected").report)
    assert Run(bot, reuse="dice").reused == 0
