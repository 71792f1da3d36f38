"""Fill in a template from `templates/`, with the stylesheets and scripts in `assets/`."""

from base64 import b64encode
from functools import cache
from hashlib import sha256
from importlib.resources import files
from typing import TYPE_CHECKING, NamedTuple

from arena.game import counted, percent
from arena.web.modules import joined_modules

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
    """Return the text of a stylesheet, or of a script with the modules that it imports."""
    return joined_modules(name, _source) if name.endswith(".js") else _source(name)


@cache
def allowing(*assets: str) -> str:
    """Return the directives that let a page use these inline assets, and talk to its server."""

    def digests(suffix: str) -> str:
        hashed = (sha256(asset(name).encode()).digest() for name in assets if name.endswith(suffix))
        return " ".join(f"'sha256-{b64encode(digest).decode()}'" for digest in hashed)

    return f"script-src {digests('.js')}; style-src {digests('.css')}; connect-src 'self'"


def _source(name: str) -> str:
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
