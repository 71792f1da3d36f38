"""Web pages: the templates and files that they all share, and the page of one game."""

from collections import Counter
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING, NamedTuple

from arena.game import Label, three_bv
from arena.replay.moves import Replay
from arena.replay.timeline import timeline

if TYPE_CHECKING:
    from jinja2 import Environment


class BackLink(NamedTuple):
    """The link from a page to the one that lists it."""

    address: str
    words: str


def replay_page(
    replay: Replay, *, move: int = 1, assets: str | None = None, back: BackLink | None = None
) -> str:
    """A page that steps through the game from `move`. It holds no seed, secret or path.

    With no `assets` it stands alone. Otherwise it links to the `shared_files` at that relative
    address, such as `../`. `back` leads to the page that lists it.
    """
    record = replay.record
    standing = next((one for one in record.standings if one.name == replay.player), None)
    return (
        templates()
        .get_template("viewer.html")
        .render(
            assets=assets,
            back=back,
            player=replay.player,
            outcome=replay.outcome,
            seconds=standing.seconds if standing else None,
            level=record.rules.level,
            board=record.race if record.kind == "tournament" else None,
            three_bv=three_bv(record.rules.level, record.mines),
            moves=len(replay.steps),
            labels=Counter(step.label for step in replay.steps),
            Label=Label,
            first_move=move,
            timeline=timeline(replay),
        )
    )


@cache
def shared_files() -> dict[str, str]:
    """The stylesheets and scripts that pages link to or take in, by name."""
    web = files(__package__) / "web"
    names = "page.css", "viewer.css", "viewer.js"
    return {name: (web / name).read_text(encoding="utf-8") for name in names}


@cache
def templates(*packages: str) -> "Environment":
    """The templates in the `web` folders of `packages` and of this one, which has `page.html`."""
    from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

    environment = Environment(
        loader=ChoiceLoader([PackageLoader(name, "web") for name in (*packages, __package__)]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals["shared_files"] = shared_files()
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment
