"""Fill in a template from `templates/`, with the stylesheets and scripts in `assets/`."""

from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING, NamedTuple

from arena.game import counted, percent

if TYPE_CHECKING:
    from jinja2 import Environment


class BackLink(NamedTuple):
    """The link from a page to the one that lists it."""

    address: str
    words: str


def render(
    template: str, *, assets: str | None = None, back: BackLink | None = None, **values: object
) -> str:
    """Render `template`, escaping every value.

    A page stands alone unless it is given `assets`: the relative address, such as `../assets/`,
    at which it finds its stylesheets and scripts.
    """
    return _environment().get_template(template).render(assets=assets, back=back, **values)


@cache
def asset(name: str) -> str:
    """Return the text of a stylesheet or script."""
    return (files(__package__) / "assets" / name).read_text(encoding="utf-8")


@cache
def _environment() -> "Environment":
    import jinja2  # Most commands render no page, and should not wait for this import.

    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        auto_reload=False,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(asset=asset, counted=counted)
    environment.filters["percent"] = percent
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment
