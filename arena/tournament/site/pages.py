"""The pages of a run's site: the standings, one for each bot, and one for each game listed."""

from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import Any

from msgspec import structs

from arena.game import Record
from arena.players import FAULTS, STDERR_BYTES
from arena.replay import REPLAY_ASSETS, Replay, replay_page
from arena.tournament.parting import Parting, Turning, find_partings
from arena.tournament.plan import Plan
from arena.tournament.report import wording
from arena.tournament.results import Results
from arena.tournament.schedule import rounds
from arena.tournament.site.charts import Axis, funnel
from arena.tournament.site.folder import replace_site
from arena.tournament.site.highlights import Highlights
from arena.tournament.site.redaction import public_plan, redacted
from arena.tournament.summary import Comparison
from arena.tournament.tally import Tally
from arena.web import BackLink, asset, render

_PARTINGS = 6


def write_site(
    folder: Path, results: Results, plan: Plan, boards: int, note: Callable[[str], None]
) -> None:
    """The site of the first `boards` boards of `plan`, which starts at `index.html`."""
    replace_site(folder, _Site(results, public_plan(plan), boards, note).pages())


class _Site:
    """One run's pages. A bot's are named by its index in the plan, as its name may be any text."""

    def __init__(
        self, results: Results, plan: Plan, boards: int, note: Callable[[str], None]
    ) -> None:
        self._results = results
        self._note = note
        self._plan = plan
        self._highlights = Highlights(plan, boards)
        tally = Tally(plan, lessons=0)
        for games in islice(rounds(plan, results, None), boards):
            tally.add(games)
            self._highlights.add(games)
        self._summary = tally.summary()
        self._indexes = {entrant.bot.name: bot for bot, entrant in enumerate(plan.entrants)}
        self._pages = {f"assets/{name}": asset(name) for name in (*REPLAY_ASSETS, "site.css")}

    def pages(self) -> dict[str, str]:
        for name, bot in self._indexes.items():
            self._add_bot(name, bot)
        self._add_index()
        return self._pages

    def _add_index(self) -> None:
        summary, comparison = self._summary, None
        if isinstance(summary, Comparison) and summary.boards:
            new, old = self._plan.entrants
            diff = find_partings(
                self._results,
                self._plan,
                new,
                old,
                limit=_PARTINGS,
                note=self._note,
                most_boards=summary.boards,
            )
            partings = [(parting, self._add_both_games(parting)) for parting in diff.partings]
            chart = funnel(self._highlights.course, summary.margin)
            comparison = {"funnel": chart, "partings": partings}
        ends = [end for standing in summary.standings for end in standing.score_interval]
        self._render(
            "standings.html",
            "index.html",
            assets="assets/",
            comparison=comparison,
            axis=Axis(min(ends), max(ends)),
        )

    def _add_bot(self, name: str, bot: int) -> None:
        faults = [
            {
                "game": game,
                "fault": (fault := game.late_fault or game),
                "reason": redacted(fault.reason, self._plan),
                # The start of a bot's output has been cut, perhaps in the middle of a path.
                "output": redacted(_whole_lines(fault.stderr), self._plan),
                "page": self._add_game(bot, game.board),
            }
            for game in self._highlights.faults[bot]
        ]
        losses = [
            (loss, self._add_game(bot, loss.game.board)) for loss in self._highlights.losses(bot)
        ]
        self._render(
            "bot.html",
            f"bots/{bot}.html",
            assets="../assets/",
            back=BackLink("../index.html", "Standings"),
            standing=next(row for row in self._summary.standings if row.bot == name),
            faults=faults,
            losses=losses,
        )

    def _add_both_games(self, parting: Parting) -> list[tuple[Turning, str]]:
        sides = enumerate([parting.new, parting.old])
        return [(side, self._add_game(bot, parting.board, side.move)) for bot, side in sides]

    def _add_game(self, bot: int, board: int, move: int | None = None) -> str:
        """Add the page of a game, which opens at `move` or else its last, and return its path."""
        entrant, plan = self._plan.entrants[bot], self._plan
        path = f"games/{bot}-{board}" + (f"-{move}.html" if move else ".html")
        game = self._results.game(plan, entrant, board)
        record = self._results.record(plan, entrant, board)
        assert game
        assert record
        name = entrant.bot.name
        fault = game.outcome if game.outcome in FAULTS else None
        replay = Replay(_played_by(name, record), name, fault=fault)
        back = (
            BackLink("../index.html", "Comparison")
            if move
            else BackLink(f"../bots/{bot}.html", name)
        )
        first = move or max(len(replay.steps), 1)
        self._pages[path] = replay_page(replay, move=first, assets="../assets/", back=back)
        return path

    def _render(self, template: str, path: str, **values: Any) -> None:
        self._pages[path] = render(
            f"site/{template}",
            summary=self._summary,
            indexes=self._indexes,
            wording=wording,
            **values,
        )


def _whole_lines(stderr: str) -> str:
    return stderr.partition("\n")[2] if len(stderr.encode()) >= STDERR_BYTES else stderr


def _played_by(name: str, record: Record) -> Record:
    """A saved game may have been played under another name."""
    return structs.replace(
        record,
        players=[name],
        moves=[structs.replace(move, player=name) for move in record.moves],
        standings=[structs.replace(standing, name=name) for standing in record.standings],
        winner=record.winner and name,
    )
