"""Every web page's templates, stylesheets and scripts, and the one way to render them."""

from arena.web.rendering import BackLink, asset, render

__all__ = ["BackLink", "asset", "render"]
