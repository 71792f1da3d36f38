"""A run's web site: what it holds and hides, which files it replaces, and how it looks."""

import re
from html import unescape

import pytest
from msgspec import structs

import arena
from arena.players import BotKind, BotSpec
from arena.replay import Replay
from arena.reports.redaction import Redactor, public_plan
from arena.reviews.diff import find_partings, through_parting
from arena.runs.plan import Entrant
from arena.runs.results import read_results
from arena_bots import exact
from tests.browser import DESKTOP, PHONE, fits_its_window, follow, visited
from tests.runs.test_schedule import plan_for

MARKUP = '<img src=x id="made">{{ 7*7 }}'
SEED = "a-secret-seed"


def test_someone_elses_index_is_found_before_play(tmp_path):
    (tmp_path / "index.html").write_text("my home page")
    with pytest.raises(ValueError, match="not the arena's to replace"):
        arena.run_tournament(["no-such-bot"], html=tmp_path)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ('File "/home/t/Class 4/ann b/bot.py", line 3', 'File "…/bot.py", line 3'),
        ("at move (file:///srv/contest/bot.mjs:4:1)", "at move (…/bot.mjs:4:1)"),
        ("cannot start ../entries/x/bot: no", "cannot start …/bot: no"),
        ("x = 1 / 0 + a/b/c  # 30x16/99", "x = 1 / 0 + a/b/c  # 30x16/99"),
        ("p = mines /closed/ 2 and avg 3 /4 or 5/6", "p = mines /closed/ 2 and avg 3 /4 or 5/6"),
        ("no '/home/t/My Exams/a.txt' in /home/t/x/y/z", "no '…/a.txt' in …/z"),
        ("seed, but not seeds \x1b[2J", "(the seed), but not seeds \\x1b[2J"),
    ],
)
def test_known_paths_and_the_seed_are_taken_out_of_a_bots_output(text, shown):
    folders = "/home/t/Class 4/ann b", "/srv/contest", "../entries/x"
    entrants = [Entrant(BotSpec("bot", BotKind.FILE, (f"{one}/bot",), "")) for one in folders]
    plan = structs.replace(plan_for("sh", boards=1), entrants=entrants)
    assert Redactor(plan).text(text) == shown


@pytest.mark.parametrize(
    ("bots", "shown"),
    [
        ({"/home/t/a/bot": "/home/t/a/bot.py", "exact": "exact"}, ["a/bot", "exact"]),
        (
            {"/t/v1/src/bot": "/t/v1/src/bot.py", "/t/v2/src/bot": "/t/v2/src/bot.py"},
            ["v1/src/bot", "v2/src/bot"],
        ),
        ({"/home/t/a/bot n=2": "/home/t/a/bot.py n=2"}, ["a/bot n=2"]),
        ({"bot w=/home/t/fit/w.npz": "bot.py w=/home/t/fit/w.npz"}, ["bot w=fit/w.npz"]),
        ({"ann/e/cy": "exact"}, ["ann/e/cy"]),
    ],
)
def test_a_path_in_a_name_is_cut_as_far_as_the_names_stay_distinct(bots, shown):
    entrants = [Entrant(BotSpec(name, BotKind.FILE, (), typed), "") for name, typed in bots.items()]
    plan = public_plan(structs.replace(plan_for("sh", boards=1), entrants=entrants))
    assert [entrant.bot.name for entrant in plan.entrants] == shown


@pytest.mark.slow
def test_a_bots_tiles_add_up_to_its_games_and_count_faults_as_the_table_does(tmp_path):
    def fragile(view):
        assert view.turn < 4 + view.seed % 9
        return view.closed()[0]

    report = arena.run_tournament(
        [fragile], level="easy", boards=20, seed=SEED, score="expected", html=tmp_path
    )
    (standing,) = report.standings
    page = (tmp_path / "bots/fragile.html").read_text()
    tiles = dict(re.findall(r'"card"><dt>(.*?)</dt><dd>(\d+)', page))
    assert standing.late_faults
    assert (sum(map(int, tiles.values())), int(tiles["Faults"])) == (20, standing.faults)


@pytest.fixture(scope="module")
def sites(tmp_path_factory):
    """A tournament whose bots are known by their paths, and a comparison."""
    folder = tmp_path_factory.mktemp("private place")
    for name in "ann", "bob":
        (folder / name).mkdir()
        (folder / name / "bot.py").write_text(
            f"def move(view):\n    print({MARKUP!r}, __file__)\n    raise OSError(__file__)"
        )
    options = {"level": "16x16/50", "seed": SEED}
    entrants = [folder / "ann/bot.py", folder / "bob/bot.py", "exact", "random"]
    arena.run_tournament(entrants, boards=25, html=folder / "tournament", **options)
    arena.compare(
        "constraint", "<b>old</b>=exact", html=folder / "compare", score="expected", **options
    )
    return folder


@pytest.mark.slow
def test_a_site_holds_no_seed_no_path_and_no_link_that_leads_nowhere(sites):
    pages = [*sites.glob("*/**/*.html")]
    assert len(pages) > 20
    for page in pages:
        text = page.read_text()
        assert not any(part in unescape(text) for part in (SEED, "private", "pytest", "http"))
        for address in re.findall(r'(?:href|src)="(?!data:|#)([^"]*)"', text):
            assert (page.parent / address).is_file()


@pytest.mark.chromium
@pytest.mark.parametrize(("size", "scheme"), [(DESKTOP, "light"), (PHONE, "dark")])
def test_the_standings_lead_to_a_bot_its_fault_and_that_game(browser, sites, size, scheme):
    site = (sites / "tournament").as_uri()
    with visited(browser, f"{site}/index.html", within=site, size=size, scheme=scheme) as page:
        names = page.locator(".name a").all_inner_texts()
        assert names == ["exact", "random", "ann/bot", "bob/bot"]
        first, last = (page.locator(".interval").nth(n).bounding_box() for n in (0, -1))
        assert first["x"] > last["x"]
        assert fits_its_window(page)
        follow(page.locator(".name >> text=ann/bot"))
        assert MARKUP in page.inner_text("pre")
        assert (page.locator("#made").count(), fits_its_window(page)) == (0, True)
        follow(page.get_by_text("Board 0").first)
        assert page.inner_text("h1") == "ann/bot crashed"
        assert "OSError" in page.inner_text("#reason")


@pytest.mark.chromium
@pytest.mark.parametrize("size", [DESKTOP, PHONE])
def test_a_comparison_shows_its_course_and_opens_where_the_bots_parted(browser, sites, size):
    site = (sites / "compare").as_uri()
    with visited(browser, f"{site}/index.html", within=site, size=size) as page:
        assert page.inner_text("h1") == "constraint against <b>old</b>"
        assert "FAIL" in page.inner_text(".verdict")
        assert page.locator(".band").bounding_box()["width"] > 250
        assert fits_its_window(page)
        risk = re.search(r" at (\S+%)", page.inner_text(".games li"))[1]
        follow(page.locator(".games a:not([download])").first)
        assert f"at {risk}" in page.inner_text("#label")


@pytest.mark.slow
def test_both_games_of_a_parting_pass_through_its_position(tmp_path):
    arena.compare("constraint", "exact", seed=1, boards=40, score="expected", out=tmp_path)
    with read_results(tmp_path) as (results, plan):
        partings = find_partings(results, plan, *plan.entrants, limit=4, note=print).partings
        assert partings
        for parting in partings:
            records = [results.record(plan, one, parting.mistake.board) for one in plan.entrants]
            for side, (own, other) in zip(parting[1:], (records, records[::-1]), strict=True):
                record, made = through_parting(parting, own, other)
                replay = Replay(record, record.players[0])
                assert tuple(replay.view(made).rows) == tuple(parting.mistake.view().rows)
                assert (replay.steps[made].cell, replay.outcome) == (side.cell, side.outcome)


@pytest.mark.slow
def test_bots_that_choose_different_first_cells_part_there(tmp_path):
    def beside(view):
        return (3, 2) if view.turn == 1 else exact.move(view)

    options = {"level": "intermediate", "start": "bot", "boards": 10, "seed": 1}
    arena.compare(beside, "exact", html=tmp_path, **options)
    assert "It opened 3,2" in (tmp_path / "index.html").read_text()
