"""The web page of one game."""

from collections import Counter

from arena.game import Label, three_bv
from arena.replay.moves import Replay
from arena.replay.timeline import timeline
from arena.replay.verdict import ending
from arena.web import BackLink, render

REPLAY_ASSETS = "page.css", "board.css", "viewer.css", "viewer.js"


def replay_page(
    replay: Replay,
    *,
    move: int | None = None,
    assets: str | None = None,
    back: BackLink | None = None,
    printed: bool = False,
) -> str:
    """Return a page that steps through the game. It holds no seed, secret or path.

    It opens at `move`, or else where the game was lost. It shows the costs that `replay` already
    has, and computes no others. It shows what the bot printed only with `printed`.

    With no `assets` the page is self-contained. Otherwise it links to `REPLAY_ASSETS` at that
    relative address, such as `../`. `back` is a link to the page that lists this one.
    """
    record = replay.record
    standing = next((one for one in record.standings if one.name == replay.player), None)
    return render(
        "viewer.html",
        assets=assets,
        back=back,
        player=replay.player,
        outcome=replay.outcome,
        ending=ending(replay.outcome),
        verdict=replay.verdict,
        reason=replay.reason,
        has_costs=any(step.best for step in replay.steps),
        seconds=standing.seconds if standing else None,
        level=record.rules.level,
        board=record.race if record.kind == "tournament" else None,
        three_bv=three_bv(record.rules.level, record.mines),
        moves=len(replay.steps),
        labels=Counter(step.label for step in replay.steps),
        Label=Label,
        first_move=move,
        timeline=timeline(replay) | ({} if printed else {"printed": {}}),
    )
