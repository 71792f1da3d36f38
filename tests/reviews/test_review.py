"""`arena review` and `arena.review`, on real processes."""

import re
import shlex
import signal
import textwrap
from contextlib import contextmanager
from pathlib import Path

import pytest

import arena
from arena.formats import read_position
from arena.runs.progress import ShownProgress
from tests.cluster import Cluster
from tests.players.projects import commit, write
from tests.reviews import bots

SMALL = {"level": "12x12/28", "seed": "review", "start": (1, 1)}
FLAGS = "--level", "9x9/18", "--seed", "review", "--boards", 40
RECKLESS = """
    from arena import analyze
    def move(view):
        analysis = analyze(view)
        return analysis.safe or list(analysis.guesses())[-1][0]
"""


@pytest.fixture(autouse=True)
def _in_a_folder(programs, monkeypatch):
    monkeypatch.chdir(programs.folder)


@pytest.mark.slow
@pytest.mark.parametrize("phase", ["opening", "middle", "endgame"])
def test_a_planted_bug_is_charged_to_its_phase(phase):
    options = SMALL | {"boards": 400, "limit": 0}
    if phase == "endgame":
        options["boards"] = 900
    report = arena.review(bots.planted(phase), "exact", **options)
    real = [(kind.phase, kind.choice) for kind in report.kinds if kind.significant]
    assert real == [(phase, "riskier")]
    assert sum(kind.cost for kind in report.kinds) == pytest.approx(report.gap)

    # What the bug really costs is the gap to the same bot without it, here on other boards.
    options = SMALL | {"seed": "other", "boards": 2 * options["boards"], "score": "expected"}
    without, with_bug = arena.run_tournament(
        [bots.flipped, bots.planted(phase)], **options
    ).standings
    low, high = report.kinds[0].interval
    assert low < without.expected - with_bug.expected < high


@pytest.mark.slow
def test_mirror_images_have_no_real_kind_and_only_ties_to_look_at():
    report = arena.review(bots.flipped, "exact", **SMALL, boards=300)
    assert {(kind.choice, kind.significant) for kind in report.kinds} == {("same_risk", False)}
    assert {mistake.choice for mistake in report.positions} <= {"same_risk"}
    assert "within noise" in str(report)


def test_a_bot_that_is_its_reference_has_nothing_to_fix():
    report = arena.review("exact", "exact", level="easy", boards=5)
    assert (report.gap, report.kinds, report.positions) == (0, [], [])
    assert "No single move of exact's was confirmed" in str(report)


@pytest.mark.slow
def test_a_bot_that_is_better_than_its_reference_is_said_to_gain():
    report = arena.review("exact", "random", level="easy", boards=40, limit=0, seed=1)
    assert (report.gap < 0, "the bot gains" in str(report)) == (True, True)
    assert "Single moves were not checked." in str(report)


@pytest.mark.slow
def test_the_positions_are_saved_and_make_a_test_suite(programs):
    bot = programs.write("reckless.py", RECKLESS)
    command = "review", bot, *FLAGS, "--against", "exact", "--limit", 3, "--out", "out"
    report = programs.json(*command, "--markdown", "summary.md", "--html", "page")
    costs = [position["cost"] for position in report["positions"]]
    assert len(costs) == 3
    for position in report["positions"]:
        analysis = arena.analyze(read_position(Path(position["file"])))
        assert tuple(position["cell"]) == list(analysis.guesses())[-1][0]
        assert tuple(position["better"]) == analysis.safest
    assert "took too high a risk" in Path("summary.md").read_text()
    assert "seed" not in Path("page/index.html").read_text()

    out, err = programs.run(*command, "--resume")
    assert "Reused 80 saved games" in err
    check = shlex.split(out.splitlines()[-1].partition(": ")[2])[1:]
    totals = [
        float(re.search(r"Total cost: ([\d.]+) points in 3 positions", programs.run(*words)[0])[1])
        for words in (check, [word.replace(bot, "exact") for word in check])
    ]
    assert totals[0] - totals[1] == pytest.approx(100 * sum(costs), abs=6)


@pytest.mark.slow
def test_a_failed_comparison_leads_to_its_review_against_the_commit(programs):
    commit(write(programs, ".", {"bot.py": RECKLESS.replace("[-1][0]", "[0][0]")}))
    programs.write("bot.py", RECKLESS)
    flags = "--level", "9x9/18", "--first-click", "safe", "--score", "expected"
    err = programs.run("compare", ".", "git:HEAD", *flags, code=1)[1]
    (command,) = (shlex.split(line)[1:] for line in err.splitlines() if "arena review" in line)
    report = programs.json(*command, "--boards", 40, "--limit", 0)
    assert (report["kinds"][0]["choice"], report["level"]) == ("riskier", "9x9/18 (classic rule)")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("random.SystemRandom().choice(view.closed())", "does not repeat its own moves"),
        ("view.closed()[0] if view.turn < 3 else 1 / 0", "had a fault on board .*ZeroDivision"),
    ],
)
def test_a_reference_that_is_random_or_broken_is_refused(programs, code, cause):
    programs.write("poor.py", f"import random\ndef move(view): return {code}")
    with pytest.raises(arena.Unavailable, match=f"the reference poor {cause}"):
        arena.review("exact", "poor.py", level="easy", boards=50, seed=1)


@pytest.mark.slow
def test_a_stopped_bot_is_reviewed_on_the_boards_that_it_played(programs):
    bot = programs.write("bad.py", "def move(view): 1 / 0")
    report = arena.review(bot, "exact", level="intermediate", boards=50, limit=1)
    assert (report.boards, {kind.choice for kind in report.kinds}) == (20, {"fault"})
    assert (report.positions[0].cell, "was stopped" in str(report)) == (None, True)


@pytest.mark.slow
def test_ctrl_c_tells_the_estimate_so_far_and_the_review_resumes(capsys):
    class Impatient(ShownProgress):
        @contextmanager
        def counting(self, total, estimate):
            yield lambda done: done < 10 or signal.raise_signal(signal.SIGINT)

    options = SMALL | {"boards": 30, "limit": 0, "out": "out"}
    with pytest.raises(KeyboardInterrupt):
        arena.review("constraint", "exact", progress=Impatient(), **options)
    assert re.search(r"So far: gap [-+][\d.]+ points, [-+\d.]+ to ", capsys.readouterr().err)
    resumed = arena.review("constraint", "exact", progress=True, **options)
    assert "Reused" in capsys.readouterr().err
    assert resumed.kinds == arena.review("constraint", "exact", **options | {"out": None}).kinds
    with pytest.raises(KeyboardInterrupt):
        arena.compare("exact", "exact", progress=Impatient())
    assert "So far: lead +0.0 points" in capsys.readouterr().err


@pytest.mark.slow
@pytest.mark.dask
@pytest.mark.parametrize("sandbox", [False, pytest.param(True, marks=pytest.mark.bubblewrap)])
def test_a_review_is_the_same_on_a_cluster_and_in_the_sandbox(programs, sandbox):
    pair = (
        programs.write("reckless.py", RECKLESS),
        write(programs, "old", {"bot.py": "from arena_bots.exact import move"}),
    )
    options = SMALL | {"boards": 20, "limit": 0}
    with Cluster(programs.folder / "cluster") as cluster:
        cluster.add_worker()
        remote = arena.review(*pair, scheduler=cluster.address, sandbox=sandbox, **options)
    assert remote.kinds == arena.review(*pair, jobs=1, **options).kinds != []


@pytest.mark.slow
@pytest.mark.chromium
@pytest.mark.parametrize("width", [320, 1280])
def test_the_page_draws_a_bar_for_each_kind_and_marks_both_moves(programs, browser, width):
    bot = f"<b>x={programs.write('reckless.py', RECKLESS)}"
    report = arena.review(bot, "exact", boards=20, seed=1, limit=2, html="page")
    page = browser.new_page(viewport={"width": width, "height": 800})
    page.goto(Path("page/index.html").absolute().as_uri())
    assert page.inner_text("h1") == "<b>x against exact"
    assert page.locator(".interval").count() == len(report.choices)
    assert min(page.locator(".played").count(), page.locator(".better").count()) >= 2
    assert page.locator(".played").first.bounding_box()["width"] > 20
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_a_review_says_what_to_fix_first_and_shows_positions_of_that_kind():
    reckless = Path("reckless.py")
    reckless.write_text(textwrap.dedent(RECKLESS))
    report = arena.review(
        reckless, "exact", level="9x9/18", seed=1, boards=30, limit=2, html="page"
    )
    assert sum(kind.cost for kind in report.choices) == pytest.approx(report.gap)
    assert (report.choices[0].choice, report.choices[0].significant) == ("riskier", True)
    first = report.positions[0]
    assert (first.choice, first.phase) == (report.kinds[0].choice, report.kinds[0].phase)
    page = Path("page/index.html").read_text()
    for text in str(report), page:
        assert "Fix first: it took too high a risk" in text
        assert "closed cells held 18 mines" in text
    assert ('href="#riskier"' in page, 'id="riskier"' in page, "download=" in page) == (True,) * 3


@pytest.mark.slow
def test_missed_proofs_are_split_by_grade_and_shown(programs):
    report = arena.review(bots.one_number, "exact", level="intermediate", boards=60, seed="review")
    (missed,) = (kind for kind in report.choices if kind.choice == "missed_proof")
    assert sum(kind.cost for kind in report.grades) == pytest.approx(missed.cost)
    assert sum(kind.decisions for kind in report.grades) == missed.decisions
    assert (report.grades[0].grade, "Compare pairs of numbers" in str(report)) == ("pair", True)
    positions = [one for one in report.positions if one.choice == "missed_proof"]
    assert positions
    for one in positions:
        assert one.proof.cell == (one.cell if one.proof.mine else one.better)
        assert one.proof.steps[-1].text in str(report)
