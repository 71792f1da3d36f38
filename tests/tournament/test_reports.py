"""What reports say, and that a name is only ever text in them."""

import csv
import io
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt
from msgspec import structs
from rich.console import Console

import arena
from arena.cli.show.reports import show_report
from arena.players.process.player import Outcome
from arena.tournament import ReportFiles
from arena.tournament.game import Game
from arena.tournament.options import RunOptions
from arena.tournament.plan import Entrant, Score
from arena.tournament.planning import plan_boards
from arena.tournament.report import table, wording
from arena.tournament.report.markdown import markdown
from arena.tournament.report.shown import tournament_report
from arena.tournament.reproduce import check_command
from arena.tournament.summary import feedback
from arena.tournament.tally import Tally
from tests.tournament.test_schedule import plan_for

NASTY = ["[bold red]x[/]", "<b>&amp;</b>|`*_", "@SUM(A1)", "[a](http://b) :smile:"]


def games(board, *cleared):
    outcomes = (Outcome.CLEARED if won else Outcome.EXPLODED for won in cleared)
    return {bot: Game(board, outcome, seconds=1) for bot, outcome in enumerate(outcomes)}


def summarise(plan, rounds, files=None):
    tally = Tally(plan)
    with (files or ReportFiles()).rows() as rows:
        tally.count(rows.written(plan, rounds))
    return tally.summary()


def test_bots_are_ranked_by_boards_cleared_and_gaps_within_noise_are_named():
    tally = Tally(plan_for("slow=exact", "same=exact", "weak=exact", boards=100))
    for board in range(100):
        tally.add(games(board, board < 60, 2 <= board < 62, board < 20))
    summary = tally.summary()
    assert [(row.bot, row.rank, row.cleared) for row in summary.standings] == [
        ("slow", 1, 60),
        ("same", 1, 60),
        ("weak", 3, 20),
    ]
    assert [(pair.only_bot, pair.only_other, pair.significant) for pair in summary.pairs] == [
        (2, 2, False),
        (40, 0, True),
        (42, 2, True),
    ]
    assert "The gap between slow and same is within noise" in markdown(summary)


def test_the_table_needs_no_unicode():
    tally = Tally(plan_for("exact", "random", boards=1))
    tally.add(games(0, True, False))
    output = io.TextIOWrapper(io.BytesIO(), "ascii")
    table.show_standings(tally.summary(), Console(file=output, width=80))
    output.seek(0)
    assert "####" in output.read()


def test_a_name_stays_plain_text_in_every_report(tmp_path, capsys):
    plan = plan_for(*(f"{name}=random" for name in NASTY), boards=1)
    files = ReportFiles(csv=tmp_path / "r.csv", markdown=tmp_path / "r.md", svg=tmp_path / "r.svg")
    summary = summarise(plan, [games(0, True, False, False, False)], files)
    files.write(summary, plan, None, print)
    show_report(summary, as_json=False, lessons=True)

    notebook = list(ElementTree.fromstring(tournament_report(summary, [])._repr_html_()).itertext())
    terminal = capsys.readouterr().out
    picture = "".join(ElementTree.parse(tmp_path / "r.svg").getroot().itertext())
    tokens = MarkdownIt().enable(["table", "strikethrough"]).parse((tmp_path / "r.md").read_text())
    inline = [child for token in tokens for child in token.children or ()]
    assert {child.type for child in inline} == {"text", "code_inline"}
    for name in NASTY:
        assert name in terminal
        assert name in repr(summary)
        assert name in notebook
        assert name in picture.replace("\xa0", " ")
        assert name in [child.content for child in inline]
    with (tmp_path / "r.csv").open() as file:
        assert [row["bot"] for row in csv.DictReader(file)][2] == "'@SUM(A1)"


def thirty_bots():
    """Bot n clears the first 10 n boards, so only near neighbours are within noise."""
    plan = plan_for("random", boards=300)
    bots = [structs.replace(plan.entrants[0].bot, name=f"student {n:02}") for n in range(30)]
    plan = structs.replace(plan, entrants=[Entrant(bot, bot.name) for bot in bots])
    return plan, [games(board, *(board < 10 * bot for bot in range(30))) for board in range(300)]


def test_thirty_bots_fit_a_terminal_with_no_line_for_each_pair():
    summary = summarise(*thirty_bots())
    output = io.StringIO()
    table.show_standings(summary, Console(file=output, width=80))
    assert len(output.getvalue().splitlines()) < 4 * 30
    rows, _ = wording.head_to_head(summary)
    assert rows[5] == ["student 25", "5", "3", "24", "4, 6"]
    assert "406 of the 435 gaps are beyond noise" in markdown(summary)


def test_one_bots_feedback_names_its_rivals_and_none_of_their_games():
    summary = feedback(summarise(*thirty_bots()), "student 28")
    assert {row.bot for row in [*summary.standings, *summary.lessons]} == {"student 28"}
    assert next(wording.findings(summary)) == "Within noise of: student 29, student 27."


def test_the_expected_score_ranks_and_pairs_while_the_plain_counts_stay():
    tally = Tally(
        structs.replace(plan_for("lucky=exact", "good=exact", boards=200), score=Score.EXPECTED)
    )
    for board in range(200):
        lucky, good = games(board, board < 120, board < 100).values()
        lucky.expected, good.expected = 0.5, 0.6
        tally.add({0: lucky, 1: good})
    summary = tally.summary()
    assert [(row.bot, row.rank, row.cleared, row.expected) for row in summary.standings] == [
        ("good", 1, 100, pytest.approx(0.6)),
        ("lucky", 2, 120, 0.5),
    ]
    (pair,) = summary.pairs
    assert (pair.only_bot, pair.only_other, pair.significant) == (0, 20, True)
    assert wording.head_to_head(summary)[0][1] == ["good", "", "+10.0"]


def test_a_functions_lost_board_is_given_as_the_python_that_deals_it():
    plan = structs.replace(plan_for(lambda view: [], boards=1), start=(0, 0))
    game = eval(check_command(plan, 0, 0), {"arena": arena})
    assert game.mines == list(plan.fixture(0).layout((0, 0)).mines)


@pytest.mark.parametrize(
    ("options", "flags"),
    [
        ({"start": (0, 0), "no_guess": True}, "--start 0,0 --no-guess"),
        ({"start": "bot", "first_click": "safe"}, "--start bot --first-click safe"),
        ({"move_time": 0.5, "sandbox": True}, "--move-time 0.5 --sandbox"),
    ],
)
def test_the_command_for_a_lost_board_has_each_option_that_changes_the_game(options, flags):
    boards = plan_boards(RunOptions(level="easy", seed="a b", **options), boards=1)
    plan = structs.replace(boards, entrants=plan_for("exact", boards=1).entrants)
    assert check_command(plan, 0, 0) == (
        f"arena check exact --level easy {flags} --seed 'a b' --board 0"
    )
