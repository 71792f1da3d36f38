"""Where the bundled bots begin, in a game that leaves the first cell to them."""

from arena import Cell, View


def first_cell(view: View) -> Cell | None:
    """Return the cell to open on a blank board, or None once the game has begun."""
    if view.start or len(view.closed()) < view.width * view.height:
        return None
    if view.first_click == "safe":
        return 0, 0  # With the fewest neighbours, a corner is the likeliest to show a zero.
    # The first cell is sure to be a zero. Near a corner, the area that it opens shows many numbers
    # and reaches the edges.
    return min(3, view.width // 4), min(3, view.height // 4)
