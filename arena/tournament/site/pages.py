"""The pages of a run's site: the standings, one for each bot, and one for each game listed."""

from itertools import islice
from pathlib import Path
from typing import Any

from msgspec import structs

from arena.game import Record, counted
from arena.players import FAULTS, short_name
from arena.replay import REPLAY_ASSETS, Replay, replay_page
from arena.storage import FolderKind, write_pages
from arena.tournament.parting import Parting, Turning, find_partings
from arena.tournament.plan import Plan
from arena.tournament.progress import RunProgress
from arena.tournament.report import wording
from arena.tournament.results import Results
from arena.tournament.schedule import rounds
from arena.tournament.site.charts import Axis, funnel
from arena.tournament.site.highlights import Highlights
from arena.tournament.site.page_names import page_name
from arena.tournament.site.redaction import Redactor, public_plan
from arena.tournament.summary import Comparison
from arena.tournament.tally import Tally
from arena.web import BackLink, asset, render

_PARTINGS = 6
_MANY_CELLS = 30_000  # In all the replays together. Writing more than that takes a while.


def write_site(
    folder: Path, results: Results, plan: Plan, boards: int, progress: RunProgress
) -> None:
    """Write the site of the first `boards` boards of `plan`, which starts at `index.html`."""
    write_pages(folder, standings_kind(plan), _Site(results, plan, boards, progress).pages())


def standings_kind(plan: Plan) -> FolderKind:
    """Return the kind of the site that `write_site` makes of a run."""
    return FolderKind.TOURNAMENT if plan.margin is None else FolderKind.COMPARISON


class _Site:
    """One run's pages. Bots are known by their index in the plan."""

    def __init__(self, results: Results, plan: Plan, boards: int, progress: RunProgress) -> None:
        self._results = results
        self._progress = progress
        self._redactor = Redactor(plan)
        self._plan = plan = public_plan(plan)
        self._highlights = Highlights(plan, boards)
        tally = Tally(plan, lessons=0)
        for games in islice(rounds(plan, results, None), boards):
            tally.add(games)
            self._highlights.add(games)
        self._summary = tally.summary()
        self._rivals = wording.all_rivals(self._summary)
        self._addresses = {one.bot.name: page_name(one.bot.name) for one in plan.entrants}
        self._pages = {f"assets/{name}": asset(name) for name in (*REPLAY_ASSETS, "site.css")}
        self._games: dict[str, tuple[int, int, int | None]] = {}

    def pages(self) -> dict[str, str]:
        for bot, entrant in enumerate(self._plan.entrants):
            self._add_bot(entrant.bot.name, bot)
        self._add_index()
        level = self._plan.fixture(0).rules.level
        if len(self._games) * level.width * level.height > _MANY_CELLS:
            self._progress.note(f"Writing {counted(len(self._games), 'replay page')}.")
        for path in self._progress.through(list(self._games), "replay pages"):
            self._pages[path] = self._game_page(*self._games[path])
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
                note=self._progress.note,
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
                "reason": self._redactor.text(fault.reason, of=name),
                "output": self._redactor.output(fault.stderr, of=name),
                "page": self._add_game(bot, game.board),
            }
            for game in self._highlights.faults[bot]
        ]
        losses = [
            (loss, self._add_game(bot, loss.game.board)) for loss in self._highlights.losses(bot)
        ]
        self._render(
            "bot.html",
            f"bots/{self._addresses[name]}.html",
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
        """Ask for the page of a game, and return its path. It opens at `move`, if that is given."""
        name = self._plan.entrants[bot].bot.name
        path = f"games/{board}-{move or 0}-{self._addresses[name]}.html"
        self._games[path] = bot, board, move
        return path

    def _game_page(self, bot: int, board: int, move: int | None) -> str:
        entrant, plan = self._plan.entrants[bot], self._plan
        game = self._results.game(plan, entrant, board)
        record = self._results.record(plan, entrant, board)
        assert game
        assert record
        name, player = entrant.bot.name, short_name(entrant.bot.name)
        fault = game.outcome if game.outcome in FAULTS else None
        replay = Replay(_played_by(player, record), player, fault=fault)
        back = (
            BackLink("../index.html", "Comparison")
            if move
            else BackLink(f"../bots/{self._addresses[name]}.html", name)
        )
        return replay_page(replay, move=move, assets="../assets/", back=back)

    def _render(self, template: str, path: str, **values: Any) -> None:
        self._pages[path] = render(
            f"site/{template}",
            summary=self._summary,
            addresses=self._addresses,
            rivals=self._rivals,
            wording=wording,
            **values,
        )


def _played_by(name: str, record: Record) -> Record:
    """Return the record under the bot's present name, since it may have played under another."""
    return structs.replace(
        record,
        players=[name],
        moves=[structs.replace(move, player=name) for move in record.moves],
        standings=[structs.replace(standing, name=name) for standing in record.standings],
        winner=record.winner and name,
    )
