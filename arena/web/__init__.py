"""Every web page's templates, stylesheets and scripts, and the one way to render them."""

# mypy: implicit-reexport
from arena.web.rendering import BackLink, allowing, asset, render
