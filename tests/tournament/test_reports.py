"""What reports say, and that a name is only ever text in them."""

import csv
import io
from xml.etree import ElementTree

from markdown_it import MarkdownIt
from rich.console import Console

from arena.cli.reporting import Report
from arena.players.player import Outcome
from arena.tournament.game import Game
from arena.tournament.report import table
from arena.tournament.report.markdown import markdown
from arena.tournament.report.tally import Tally
from tests.tournament.test_schedule import plan_for

NASTY = ["[bold red]x[/]", "<b>&amp;</b>|`*_", "@SUM(A1)", "[a](http://b) :smile:"]


def games(board, *cleared):
    return [Game(board, Outcome.CLEARED if won else Outcome.EXPLODED, seconds=1) for won in cleared]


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
    report = Report(False, tmp_path / "r.csv", tmp_path / "r.md", tmp_path / "r.svg")
    report.publish(report.summarise(plan, [games(0, True, False, False, False)]), lessons=True)

    terminal = capsys.readouterr().out
    picture = "".join(ElementTree.parse(tmp_path / "r.svg").getroot().itertext())
    tokens = MarkdownIt().enable(["table", "strikethrough"]).parse((tmp_path / "r.md").read_text())
    inline = [child for token in tokens for child in token.children or ()]
    assert {child.type for child in inline} == {"text", "code_inline"}
    for name in NASTY:
        assert name in terminal
        assert name in picture.replace("\xa0", " ")
        assert name in [child.content for child in inline]
    with (tmp_path / "r.csv").open() as file:
        assert [row["bot"] for row in csv.DictReader(file)][2] == "'@SUM(A1)"
