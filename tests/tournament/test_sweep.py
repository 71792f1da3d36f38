"""Sweeps, and reports as tables."""

import csv
from pathlib import Path
from xml.etree import ElementTree

import pandas
import pytest

import arena

LEVELS = ["8x8/8", "8x8/16", "9x9/10"]
QUICK = {"boards": 10, "jobs": 1}


@pytest.fixture(autouse=True)
def _in_a_folder(programs, monkeypatch):
    monkeypatch.chdir(programs.folder)


def test_a_sweep_gives_a_run_for_each_level_one_table_one_csv_and_a_chart():
    bots = {"<a> & b": "exact", "dice": "random"}
    report = arena.sweep(bots, [*LEVELS, "easy"], **QUICK, csv="games.csv", html="page")
    assert [run.level for run in report.runs] == ["8x8/8", "8x8/16", "easy"]
    (seed,) = {run.seed for run in report.runs}
    alone = arena.run_tournament(bots, level="8x8/16", seed=seed, **QUICK)
    assert [row.cleared for row in report.runs[1].standings] == [
        row.cleared for row in alone.standings
    ]
    assert f"{alone.standings[0].score:.1%} (" in str(report).partition("8x8/16")[2].splitlines()[0]

    with Path("games.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert (len(rows), list(rows[0])[-6:]) == (
        60,
        ["level", "seed", "width", "height", "mines", "density"],
    )
    assert [row["level"] for row in rows] == [row["level"] for row in report.games]

    chart = ElementTree.parse("page/chart.svg").getroot()
    assert "<a> & b" in chart.itertext()
    lines = [line.get("points").split() for line in chart.iterfind(".//{*}polyline")]
    assert sorted(map(len, lines)) == [2, 2]  # A line joins only the levels of one size.


@pytest.mark.slow
def test_a_sweep_resumes_with_its_seed_and_takes_more_levels(programs):
    code = "import random\ndef move(view): return random.SystemRandom().choice(view.closed())"
    bots, seen = [programs.write("dice.py", code), "exact"], []

    def stop_in_the_second_level(done, total):
        seen.append(done)
        if len(seen) == 13:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        arena.sweep(bots, LEVELS[:2], **QUICK, out="out", progress=stop_in_the_second_level)
    first = programs.json("report", "out", "--run", 1)
    flags = *(f"--level={level}" for level in LEVELS), "--boards", 10, "--out", "out", "--resume"
    resumed = programs.json("sweep", *bots, *flags)["runs"]
    assert (len(resumed), resumed[0]["standings"]) == (3, first["standings"])
    assert {run["seed"] for run in resumed} == {first["seed"]}


@pytest.mark.parametrize(
    ("levels", "options"),
    [("easy", {}), ([], {}), (["easy", "3x3/1"], {}), (["easy"], {"level": "easy"}), ([""], {})],
)
def test_bad_levels_are_refused_before_any_play(levels, options):
    with pytest.raises(ValueError, match=r"level|width"):
        arena.sweep(["exact"], levels, out="out", **options)
    assert not Path("out").exists()


def test_games_and_standings_go_straight_into_pandas():
    options = QUICK | {"level": "easy", "score": "expected", "csv": "games.csv", "seed": "s"}
    report = arena.run_tournament(["exact", "random"], **options)
    games, standings = pandas.DataFrame(report.games), pandas.DataFrame(report.standings)
    written = pandas.read_csv("games.csv", keep_default_na=False)
    pandas.testing.assert_frame_equal(games, written)
    means = games.groupby("bot")["expected"].mean()
    assert list(standings["expected"]) == pytest.approx(list(means[standings["bot"]]))
    assert arena.run_tournament(["random"], boards=1, games=False).games == []


@pytest.mark.slow
def test_a_sweeps_table_page_and_chart_say_that_a_bot_was_stopped():
    report = arena.sweep({"bad": lambda view: 1 / 0}, ["expert"], boards=30, html="page")
    for text in (
        str(report),
        Path("page/index.html").read_text(),
        Path("page/chart.svg").read_text(),
    ):
        assert "On expert, bad was stopped after 20 games" in text
