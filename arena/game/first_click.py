"""What the first-click rule promises on a board that has no open cell."""

from arena.game.errors import BadInput
from arena.game.view import Cell, FirstClick, View


def kept_clear(view: View, first: Cell) -> frozenset[Cell]:
    """Return the cells that hold no mine if the game begins at `first`."""
    around = view.neighbours(first) if view.first_click == FirstClick.ZERO else ()
    return frozenset([first, *around])


def check_first_click(view: View) -> None:
    """Raise `BadInput` unless the rule can be kept, wherever the game may begin."""
    if view.first_click not in tuple(FirstClick):
        raise BadInput("a view's first_click is zero, or safe for the classic rule")
    x, y = view.start or (view.width // 2, view.height // 2)
    if not (0 <= x < view.width and 0 <= y < view.height):
        raise BadInput(f"the start cell ({x}, {y}) is off the {view.width}x{view.height} board")
    most = view.width * view.height - len(kept_clear(view, (x, y)))
    if view.mines > most:
        raise BadInput(
            f"a blank {view.width}x{view.height} board has room for at most {most} mines under "
            f"the first-click rule {view.first_click}, not {view.mines}"
        )
