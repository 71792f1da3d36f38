"""Render a summary as text, Markdown or HTML. The summary knows nothing of this package."""
