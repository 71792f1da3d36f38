"""Read a screen as a player would: its words, and the cells of a board that is all in view."""

import re
from unicodedata import normalize

from arena.game.view import CLOSED, View


class Reading:
    """A subclass gives `grid`, the rows of characters."""

    level_size = 9, 9

    @property
    def text(self):
        return "\n".join("".join(row) for row in self.grid)

    def shows(self, words):
        """Words may have been wrapped inside a box."""
        return words in self.text or words in " ".join(re.sub("[│|]", " ", self.text).split())

    def where(self, words):
        lines = ["".join(char or " " for char in row) for row in self.grid]
        return next((line.index(words), y) for y, line in enumerate(lines) if words in line)

    def spot(self, cell):
        """Where the cell's label is."""
        return self._spot(self._geometry(self.grid), cell)

    def labels(self):
        """Each cell's label, or nothing while no board is shown."""
        return {cell: text.strip("[]<") for cell, text in self._texts().items()}

    def highlighted(self):
        return {cell for cell, text in self._texts().items() if text.endswith(("]", "<"))}

    @property
    def beside_board(self):
        """The words to the right of the board, unwrapped."""
        left, top, width, height = self._geometry(self.grid)
        rows = self.grid[top - 1 : top + height * self.level_size[1] + 1]
        edge = left + width * self.level_size[0] + 1
        return " ".join(" ".join("".join(row[edge:]) for row in rows).split())

    def _texts(self):
        grid, (width, height) = self.grid, self.level_size
        if not (geometry := self._geometry(grid)):
            return {}
        length = min(geometry[2], 3) if geometry[3] < 3 else 5
        labels = {}
        for cell in ((x, y) for y in range(height) for x in range(width)):
            x, y = self._spot(geometry, cell)
            x -= (length - 1) // 2
            labels[cell] = normalize("NFKC", "".join(grid[y][x : x + length]).strip())
        return labels

    def label(self, cell):
        return self.labels().get(cell)

    def cells_showing(self, label):
        return sorted(cell for cell, shown in self.labels().items() if shown == label)

    def is_open(self, cell):
        return self.label(cell) in ("", *"12345678")

    def view(self, mines):
        labels, (width, height) = self.labels(), self.level_size
        shown = {cell: label or "0" for cell, label in labels.items()}
        shown = {
            cell: label if label in set("012345678") else CLOSED for cell, label in shown.items()
        }
        return View(["".join(shown[x, y] for x in range(width)) for y in range(height)], mines)

    def _geometry(self, grid):
        """The board's top left corner, and a cell's width and height."""
        lines = ["".join(char or " " for char in row) for row in grid]
        edges = [
            (y, m) for y, line in enumerate(lines) if (m := re.search("[╭╰+][─0-].*[╮╯+]", line))
        ]
        if len(edges) != 2:
            return None
        (top, edge), (bottom, _) = edges
        width, extra = divmod(len(edge[0]) - 2, self.level_size[0])
        height, more = divmod(bottom - top - 1, self.level_size[1])
        return None if extra or more else (edge.start() + 1, top + 1, width, height)

    def _spot(self, geometry, cell):
        left, top, width, height = geometry
        return left + cell[0] * width + (width - 1) // 2, top + cell[1] * height + (height - 1) // 2
