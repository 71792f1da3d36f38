"""`analyze --best`, and costs in `replay`."""

import subprocess
import sys

import pytest
from rich.console import Console

from arena import View, analyze, evaluate
from arena.cli.show.position import draw
from tests.replay.test_records import RECORD

PUBLISHED = "5x4x5\nHHHHH\nH1HHH\nH3HHH\nHHHHH\n"


def drawn(capsys, view, **options):
    draw(view, analyze(view), Console(width=200), evaluation=evaluate(view, **options))
    return " ".join(capsys.readouterr().out.split())


def test_best_adds_an_evaluation_to_the_json_and_a_picture(programs):
    found = programs.json(
        "analyze", programs.write("p.mine", PUBLISHED), "--best", "--svg", "p.svg"
    )
    assert (found["best"], found["exact"], found["too_large"]) == ([2, 0], True, False)
    assert found["guesses"][0]["win"] == 285 / 360
    assert "79.2%" in (programs.folder / "p.svg").read_text()


def test_the_grid_marks_the_best_cell_and_the_table_says_that_it_is_exact(capsys):
    out = drawn(capsys, View(PUBLISHED.split()[1:], 5))
    assert " 0 2% 2% 2%<24% " in out
    assert "2,0 2.2% 79.2% safest 0,0 2.2% 78.6% 0.6 safest" in out
    assert "Best: 2,0. These chances are exact" in out


def test_dead_cells_fifty_fifties_and_a_flag_on_the_best_cell_are_pointed_out(capsys):
    out = drawn(capsys, View(["F1H"], 1))
    assert "0,0 50.0% 50.0% safest, fifty-fifty, dead" in out
    assert "Best, and equally good: 0,0 and 2,0." in out
    assert "Nothing can ever settle the fifty-fifty at 0,0 and 2,0." in out
    assert "Flagged but best: 0,0." in out


@pytest.mark.slow
def test_play_outs_that_cannot_tell_the_leaders_apart_name_no_winner(capsys):
    out = drawn(capsys, View(["H" * 9] * 9, 10), play_outs=300)
    assert "No clear best move: the play-outs cannot tell" in out
    assert "estimates, with 95% intervals" in out


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "flags", "said"),
    [
        ("2x1x1\n1H", [], "p.mine: the game is finished"),
        ("3x1x1\nF1H", ["--trust-flags"], "p.mine: the numbers do not prove every flag"),
        ("3x1x1\nHHH", [], "room for at most 0 mines under the first-click rule zero"),
        ("3x1x1\nH1H", ["--play-outs", 10**9], "--play-outs is a whole number from 1 to"),
    ],
)
def test_what_cannot_be_evaluated_is_refused(programs, text, flags, said):
    assert (
        said in programs.run("analyze", programs.write("p.mine", text), "--best", *flags, code=2)[1]
    )


@pytest.mark.slow
def test_a_replay_has_costs_in_its_text_json_and_page_unless_they_are_turned_off(programs):
    game = "replay", programs.write("game.json", RECORD), "--player", "bob"
    words = "hit a mine: cost 50 points; 0,3 was best"
    out, err = programs.run(*game, "--text", "--html", "game.html")
    assert (words in out, "--no-costs skips this" in err) == (True, True)
    assert words in (programs.folder / "game.html").read_text()
    assert programs.json(*game)["moves"][-1]["cost"] == 0.5
    assert "cost" not in programs.json(*game, "--no-costs")["moves"][-1]


def test_a_page_is_not_written_over_a_record(programs):
    names = [programs.write(f"records/{name}.json", RECORD) for name in "ab"]
    assert "records/a.json" in programs.run("replay", "--html", *names, code=2)[1]
    assert [(programs.folder / name).read_text() for name in names] == [RECORD] * 2


@pytest.mark.slow
@pytest.mark.parametrize(
    "arguments",
    [
        "--help",
        "analyze p.mine",
        "analyze p.mine --best",  # It is small enough to search.
        "replay game.json --no-costs --html game.html",
        "tournament lookahead exact constraint random --boards 6 --jobs 2 --html site",
        "race lookahead exact --races 1 --pace 0",  # This runs a server.
    ],
)
def test_nothing_imports_numba_until_a_play_out_needs_it(programs, monkeypatch, arguments):
    programs.write("p.mine", PUBLISHED)
    programs.write("game.json", RECORD)
    # It is found before the real one in every process, and leaves a mark even if that is caught.
    mark = programs.folder / "imported"
    programs.write("trap/numba.py", f"open({str(mark)!r}, 'w').close()\nraise SystemExit(9)")
    monkeypatch.setenv("PYTHONPATH", str(programs.folder / "trap"))
    programs.run(*arguments.split())
    assert not mark.exists()
    subprocess.run([sys.executable, "-c", "import arena; arena.load_engine()"], check=False)
    assert mark.exists()
