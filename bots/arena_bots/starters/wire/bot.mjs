// Chooses the cells to open. This is the file to edit for a stronger bot.

// rows[y][x] is an open cell's number, or null if it is closed. Returns one or more [x, y].
export function move(rows, start) {
  // The start cell is never a mine, and without safe_start nobody opens it for us.
  if (rows[start[1]][start[0]] === null) return [start];

  // Each cell is one array throughout, so that a Set can tell cells apart.
  const grid = rows.map((row, y) => row.map((_, x) => [x, y]));
  const isClosed = ([x, y]) => rows[y][x] === null;
  const near = (list, i) => list.slice(Math.max(i - 1, 0), i + 2);
  const clues = grid.flat().filter(([x, y]) => rows[y][x] > 0).map(([x, y]) => ({
    number: rows[y][x],
    closed: near(grid, y).flatMap((row) => near(row, x)).filter(isClosed),
  }));

  // A number with just that many closed neighbours has a mine under each.
  const mines = new Set(clues.flatMap(({ number, closed }) => (closed.length === number ? closed : [])));
  // A number whose mines are all known has none under its other neighbours.
  const safe = new Set(clues.flatMap(({ number, closed }) => {
    const others = closed.filter((cell) => !mines.has(cell));
    return closed.length - others.length === number ? others : [];
  }));
  // All at once, because a round trip costs more than the thinking does.
  if (safe.size > 0) return [...safe];

  const unknown = grid.flat().filter((cell) => isClosed(cell) && !mines.has(cell));
  return [unknown[Math.floor(Math.random() * unknown.length)]];
}
