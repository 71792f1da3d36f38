"""What keeps a comparison from a wrong pass, and its score from changing the games."""

import csv
import json
import random

import pytest

import arena
from arena.runs.results import read_results

QUICK = {"level": "9x9/18", "seed": "s"}


def boards_file(folder, widths):
    """A different board of each width. A careful bot clears them all."""
    lines = [
        {"width": width, "height": 4 + n, "start": [0, 0], "mines": [[width - 2, 3 + n]]}
        for n, width in enumerate(widths)
    ]
    (folder / "boards.jsonl").write_text("\n".join(map(json.dumps, lines)))
    return folder / "boards.jsonl"


def only_at(width):
    def move(view):
        return arena.analyze(view).safe if view.width == width else []

    return move


def rows(path):
    with path.open() as file:
        return [row | {"seconds": None} for row in csv.DictReader(file)]


@pytest.mark.slow
def test_a_files_order_does_not_decide_a_comparison(tmp_path):
    path, out = boards_file(tmp_path, [5] * 10 + [6] * 40), tmp_path / "out"
    options = {"boards_from": path, "seed": "s", "csv": tmp_path / "games.csv"}
    report = arena.compare(only_at(5), only_at(6), out=out, **options)
    numbers = [int(row["board"]) for row in rows(tmp_path / "games.csv")[::2]]
    assert (report.verdict, report.differed) == ("fail", report.boards)
    assert [row["outcome"] == "cleared" for row in rows(tmp_path / "games.csv")[::2]] == [
        number < 10 for number in numbers
    ]
    with read_results(out) as (_, plan):
        assert plan.numbers[: len(numbers)] == numbers != sorted(numbers)

    assert arena.compare(only_at(5), only_at(6), boards=10, **options).difference < 0
    path.write_text("\n".join(random.Random(1).sample(path.read_text().splitlines(), 50)))
    assert arena.compare(only_at(5), only_at(6), **options).sentence == report.sentence


def test_a_repeated_board_counts_once_in_a_comparison_and_each_time_in_a_tournament(tmp_path):
    path = boards_file(tmp_path, [5])
    path.write_text("\n".join([path.read_text()] * 12))
    report = arena.compare("exact", only_at(6), boards_from=path, jobs=1)
    assert (report.verdict, report.boards, report.repeats) == ("undecided", 1, 11)
    assert "Left out 11 repeated boards" in str(report)
    assert arena.run_tournament(["exact"], boards_from=path, jobs=1).boards == 12


@pytest.mark.slow
def test_bots_that_never_differ_are_named_first_and_still_pass_a_margin(programs):
    command = "compare", "exact", "exact", "--level", "easy", "--no-worse-than", 20
    out, err = programs.run(*command, "--markdown", "summary.md")
    assert out.startswith("PASS")
    assert "The two bots never made a different move" in err.partition("95% interval")[0]
    assert "**The two bots never" in (programs.folder / "summary.md").read_text()


@pytest.mark.slow
def test_an_undecided_plain_comparison_suggests_the_expected_score_where_it_is_valid(programs):
    command = "compare", "exact", "constraint", "--boards", 3
    assert "--score expected takes the luck out" in programs.run(*command, code=3)[1]
    assert "--score" not in programs.run(*command, "--no-guess", code=3)[1]
    assert "--score" not in programs.run(*command, "--score", "expected", code=3)[1]


@pytest.mark.slow
def test_the_expected_score_changes_no_game_and_is_the_same_at_any_jobs_or_resumed(tmp_path):
    def run(name, **options):
        path = tmp_path / f"{name}.csv"
        report = arena.run_tournament(["constraint", "random"], csv=path, **QUICK, **options)
        return report, rows(path)

    def records():
        with read_results(tmp_path) as (results, plan):
            return [results.record(plan, bot, n) for bot in plan.entrants for n in range(20)]

    _, plain = run("plain", boards=20, out=tmp_path)
    before = records()
    report, one = run("one", boards=40, score="expected", jobs=1)
    _, resumed = run("resumed", boards=40, score="expected", jobs=3, out=tmp_path)
    assert (one, records()) == (resumed, before)
    assert [{key: row[key] for key in plain[0]} for row in one[:40]] == plain
    assert list(one[0])[-3:] == ["expected", "level", "seed"]

    scores = [float(row["expected"]) for row in one[::2]]
    best = report.standings[0]
    assert best.expected == pytest.approx(sum(scores) / 40)
    assert best.expected_interval[0] < best.expected < best.expected_interval[1]
    assert any(row["outcome"] == "exploded" and float(row["expected"]) > 0 for row in one)


@pytest.mark.slow
def test_a_fault_after_the_plain_game_scores_nothing_and_is_reported(programs):
    """The bot knows its boards, so it can break just when it has survived a mine."""
    cheat = """
        import arena
        games = [arena.Simulation(seed="s", board=board) for board in range(7)]
        mines = {game.view.seed: game.mines for game in games}
        def move(view):
            assert view.turn == 1, "still alive"
            return mines[view.seed][-1]
    """
    flags = "--boards", 7, "--seed", "s", "--score", "expected", "--out", "out"
    report = programs.json("tournament", programs.write("cheat.py", cheat), *flags)
    (standing,), (first,) = report["standings"], report["first_faults"]
    assert (standing["faults"], standing["retired_at"], standing["expected"]) == (0, None, 0)
    assert standing["late_faults"] > 5
    assert "still alive (in the play that goes on" in first["reason"]
    assert programs.json("report", "out") == report
    assert "still alive" in programs.run(*first["command"].split()[1:], code=1)[0]
