"""What reports say, and that a name is only ever text in them."""

import csv
import io
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt
from msgspec import structs
from rich.console import Console

import arena
from arena.players.process.player import Outcome
from arena.reports.diagram import BoardDiagram
from arena.reports.document import Table
from arena.reports.markdown import as_markdown
from arena.reports.pages import as_page
from arena.reports.terminal import as_text, show_document, write_picture
from arena.runs.game import Game
from arena.runs.game_rows import game_rows, games_csv
from arena.runs.options import RunOptions
from arena.runs.plan import Entrant, RunKind, Score
from arena.runs.planning import plan_boards
from arena.runs.reproduce import check_command
from arena.tournament.documents import TournamentReport, standings_document
from arena.tournament.run import write_standings
from arena.tournament.summary import for_one_bot
from arena.tournament.tally import Tally
from tests.runs.test_schedule import plan_for

NASTY = ["[bold red]x[/]", "<b>&amp;</b>|`*_", "@SUM(A1)", "[a](http://b) :smile:"]


def games(board, *cleared):
    outcomes = (Outcome.CLEARED if won else Outcome.EXPLODED for won in cleared)
    return {bot: Game(board, outcome, seconds=1) for bot, outcome in enumerate(outcomes)}


def summarise(plan, rounds):
    tally = Tally(plan)
    tally.count(rounds)
    return tally.summary()


def markdown(summary):
    return as_markdown(standings_document(summary, lessons=True))


def head_to_head(summary):
    return [block for block in standings_document(summary).blocks if isinstance(block, Table)][1]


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
    show_document(standings_document(tally.summary()), Console(file=output, width=80))
    output.seek(0)
    assert "####" in output.read()


def test_a_name_stays_plain_text_in_every_report(tmp_path):
    plan = plan_for(*(f"{name}=random" for name in NASTY), boards=1)
    round_ = games(0, True, False, False, False)
    with games_csv(tmp_path / "r.csv") as write_rows:
        write_rows(game_rows(plan, round_))
    summary = summarise(plan, [round_])
    write_standings(
        summary, plan, None, RunOptions(markdown=tmp_path / "r.md", svg=tmp_path / "r.svg")
    )
    report = TournamentReport.of(summary, [])
    notebook, terminal = list(ElementTree.fromstring(report._repr_html_()).itertext()), repr(report)
    picture = "".join(ElementTree.parse(tmp_path / "r.svg").getroot().itertext())
    tokens = MarkdownIt().enable(["table", "strikethrough"]).parse((tmp_path / "r.md").read_text())
    inline = [child for token in tokens for child in token.children or ()]
    assert {child.type for child in inline} == {"text", "code_inline"}
    for name in NASTY:
        assert name in terminal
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
    show_document(standings_document(summary), Console(file=output, width=80))
    assert len(output.getvalue().splitlines()) < 4 * 30
    assert head_to_head(summary).rows[4] == ["student 25", "5", "3", "24", "4, 6"]
    assert "406 of the 435 gaps are beyond noise" in markdown(summary)


def test_one_bots_feedback_names_its_rivals_and_none_of_their_games():
    summary = for_one_bot(summarise(*thirty_bots()), "student 28")
    assert {row.bot for row in [*summary.standings, *summary.lessons]} == {"student 28"}
    assert "Within noise of: student 29, student 27." in markdown(summary)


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
    assert head_to_head(summary).rows[0] == ["good", "", "+10.0"]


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
    boards = plan_boards(
        RunOptions(level="easy", seed="a b", **options), RunKind.TOURNAMENT, boards=1
    )
    plan = structs.replace(boards, entrants=plan_for("exact", boards=1).entrants)
    assert check_command(plan, 0, 0) == (
        f"arena check exact --level easy {flags} --seed 'a b' --board 0"
    )


def test_every_format_has_the_remarks_and_the_first_fault(tmp_path):
    plan = plan_for("exact", "random", boards=30)
    crash = Game(0, Outcome.CRASHED, reason="it tripped", stderr="a trace", is_last=True)
    document = standings_document(summarise(plan, [games(0, True) | {1: crash}]))
    write_picture(tmp_path / "r.svg", document)
    picture = "".join(ElementTree.parse(tmp_path / "r.svg").getroot().itertext())
    for text in as_text(document), as_markdown(document), as_page(document), picture:
        assert "random was stopped after 1 game" in text.replace("\xa0", " ")
        assert "it tripped" in text.replace("\xa0", " ")


def test_a_diagram_shows_both_moves_with_their_odds_even_if_they_are_far_apart():
    analysis = arena.analyze(arena.View(["1" + "H" * 29, "H" * 30], 2))
    near, far = (BoardDiagram(analysis, played, (1, 0)) for played in [(4, 1), (29, 1)])
    assert [len(one.excerpts) for one in (near, far)] == [1, 2]
    assert all("(33%)" in str(one) and "[2%]" in str(one) for one in (near, far))
