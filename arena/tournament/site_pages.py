"""The pages of a run's site: the standings, one for each bot, and one for each game listed."""

from collections.abc import Callable
from functools import partial

from msgspec import structs

from arena.game import Record, counted
from arena.players import FAULTS, short_name
from arena.replay import REPLAY_ASSETS, Replay, replay_page
from arena.reports import (
    Document,
    Heading,
    Redactor,
    as_page,
    boards_played,
    page_name,
    public_plan,
)
from arena.reviews import Parting, Turning, find_partings, through_parting
from arena.runs import Plan, Results, RunKind, RunProgress, saved_rounds
from arena.tournament.documents import all_rivals, rival_names, standings_document
from arena.tournament.highlights import Highlights, standing_blocks
from arena.tournament.summary import public_summary
from arena.tournament.verdict import ComparisonTally, saved_tally
from arena.web import BackLink, asset

_PARTINGS = 6
_MANY_CELLS = 30_000  # In all the replays together. Writing more than that takes a while.


def site_kind(plan: Plan) -> RunKind:
    """Return the kind of site that a run gets. That of a review or a sweep is a tournament's."""
    return RunKind.COMPARE if plan.kind is RunKind.COMPARE else RunKind.TOURNAMENT


class RunSite:
    """One run's pages. Bots are known by their index in the plan."""

    def __init__(self, results: Results, plan: Plan, progress: RunProgress, redactor: Redactor):
        self._results = results
        self._progress = progress
        self._redactor = redactor
        self._plan = plan = public_plan(plan)
        self._highlights = Highlights(results, plan, redactor)
        self._tally = saved_tally(results, plan, self._highlights.add, lessons=0)
        self._summary = public_summary(self._tally.summary(), plan, redactor)
        self._rivals = all_rivals(self._summary)
        self._replays: dict[str, Callable[[], str]] = {}

    def pages(self) -> dict[str, str]:
        """Return the text of each file of the site, which starts at `index.html`."""
        pages = {f"assets/{name}": asset(name) for name in (*REPLAY_ASSETS, "report.css")}
        pages["index.html"] = self._index()
        for bot, entrant in enumerate(self._plan.entrants):
            pages[_bot_address(entrant.bot.name)] = self._bot_page(bot)
        level = self._plan.fixture(0).rules.level
        if len(self._replays) * level.width * level.height > _MANY_CELLS:
            self._progress.note(f"Writing {counted(len(self._replays), 'replay page')}.")
        for path in self._progress.through(list(self._replays), "replay pages"):
            pages[path] = self._replays[path]()
        return pages

    def _index(self) -> str:
        document = standings_document(self._summary, link=_bot_address)
        if isinstance(tally := self._tally, ComparisonTally) and tally.boards:
            results, plan, note = self._results, self._plan, self._progress.note
            document.blocks.insert(1, tally.chart(saved_rounds(plan, results)))
            diff = find_partings(
                results, plan, *plan.entrants, limit=_PARTINGS, note=note, most_boards=tally.boards
            )
            document.blocks += diff.blocks(self._parting_link)
        return as_page(document, document.subject or "Standings", assets="assets/")

    def _bot_page(self, bot: int) -> str:
        standing, summary = self._tally.standings[bot], self._summary
        blocks = list(standing_blocks(standing, len(summary.standings)))
        sections = {
            "First faults": self._highlights.fault_cards(bot),
            "Losses to learn from": self._highlights.loss_cards(bot),
        }
        back = BackLink(f"../{_bot_address(standing.bot)}", standing.bot)
        for heading, cards in sections.items():
            for number, (game, card) in enumerate(cards):
                record = self._highlights.record(bot, game.board)
                card.link = f"../{self._add_replay(bot, record, back)}"
                blocks += [card] if number else [Heading(heading), card]
        if rivals := list(
            rival_names(self._rivals[standing.bot], partial(_bot_address, top="../"))
        ):
            blocks += Heading("Rivals"), *rivals
        document = Document(boards_played(summary.boards, summary.level), blocks, standing.bot)
        return as_page(document, assets="../assets/", back=BackLink("../index.html", "Standings"))

    def _parting_link(self, parting: Parting, side: Turning) -> str:
        bot = 0 if side is parting.new else 1
        records = [self._highlights.record(one, parting.mistake.board) for one in (bot, 1 - bot)]
        record, made = through_parting(parting, *records)
        return self._add_replay(bot, record, BackLink("../index.html", "Comparison"), made + 1)

    def _add_replay(self, bot: int, record: Record, back: BackLink, move: int | None = None) -> str:
        """Ask for the page of a game, and return its path. It opens at `move`, if that is given."""
        path = f"games/{record.race}-{move or 0}-{page_name(self._tally.standings[bot].bot)}.html"
        self._replays[path] = partial(self._replay_page, bot, record, back, move)
        return path

    def _replay_page(self, bot: int, record: Record, back: BackLink, move: int | None) -> str:
        entrant = self._plan.entrants[bot]
        game = self._results.game(self._plan, entrant, record.race)
        assert game
        name, player = entrant.bot.name, short_name(entrant.bot.name)
        fault = game.outcome if game.outcome in FAULTS else None
        reason = self._redactor.text(game.reason, of=name)
        replay = Replay(_played_by(player, record), player, fault=fault, reason=reason)
        return replay_page(replay, move=move, assets="../assets/", back=back)


def _bot_address(name: str, top: str = "") -> str:
    return f"{top}bots/{page_name(name)}.html"


def _played_by(name: str, record: Record) -> Record:
    """Return the record under the bot's present name, since it may have played under another."""
    return structs.replace(
        record,
        players=[name],
        moves=[structs.replace(move, player=name) for move in record.moves],
        standings=[structs.replace(standing, name=name) for standing in record.standings],
        winner=record.winner and name,
    )
