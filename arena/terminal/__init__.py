"""The human client: it draws what the server says, and holds no rules."""

# mypy: implicit-reexport
from arena.terminal.app import Arguments, play, watch
from arena.terminal.screen import run_on_terminal
from arena.terminal.viewer import Viewer
