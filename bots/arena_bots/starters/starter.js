// A Minesweeper bot. Try it with `arena check` and measure it with `arena compare`.
//
// It reads one JSON turn a line and answers each with one line: {"open": [[x, y], ...]}.
// Standard output is for those answers alone, so log with console.error.

/** The cells to open: what single numbers prove safe, or else a guess. None resigns. */
function move({ rows, width, height, seed, turn }) {
  const closed = [];
  const numbers = [];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (rows[y][x] === "H") closed.push(y * width + x);
      else numbers.push({ count: Number(rows[y][x]), cells: closedAround(rows, x, y) });
    }
  }

  const full = numbers.filter(({ count, cells }) => cells.length === count);
  const mines = new Set(full.flatMap(({ cells }) => cells));
  const unknown = (cells) => cells.filter((cell) => !mines.has(cell));
  const done = numbers.filter(({ count, cells }) => cells.length - unknown(cells).length === count);
  const safe = [...new Set(done.flatMap(({ cells }) => unknown(cells)))];

  // Guessing from the seed, and not from Math.random, makes every game repeatable.
  const choices = unknown(closed);
  const guess = choices[(seed + turn * 7919) % choices.length];
  return (safe.length ? safe : [guess]).map((cell) => [cell % width, Math.floor(cell / width)]);
}

function closedAround(rows, x, y) {
  const cells = [];
  for (const ny of [y - 1, y, y + 1]) {
    for (const nx of [x - 1, x, x + 1]) {
      if (rows[ny]?.[nx] === "H") cells.push(ny * rows[0].length + nx);
    }
  }
  return cells;
}

import("node:readline").then(async ({ createInterface }) => {
  for await (const line of createInterface({ input: process.stdin })) {
    const message = JSON.parse(line);
    if (message.type === "turn") console.log(JSON.stringify({ open: move(message) }));
  }
});
