// Rebuilds a board from its secret, as in "How a board follows from its secret" in protocol.md.
import { createHash } from "node:crypto";

// Telling which layout is the first to need no guess takes an exact solver, so with no_guess
// we settle for finding the mines among this many layouts. Dense boards take about a hundred.
const MAX_LAYOUTS = 10_000;

const sha256 = (...parts) => createHash("sha256").update(Buffer.concat(parts)).digest();

function* words(secret, label) {
  const counter = Buffer.alloc(4);
  for (let n = 0; ; n++) {
    counter.writeUInt32BE(n);
    const block = sha256(secret, Buffer.from(label), counter);
    for (let i = 0; i < block.length; i += 4) yield block.readUInt32BE(i);
  }
}

function below(stream, k) {
  for (;;) {
    const word = stream.next().value;
    // The highest words would favour small answers.
    if (word < 2 ** 32 - (2 ** 32 % k)) return word % k;
  }
}

export function startCell(secret, { width, height }) {
  const stream = words(secret, "start");
  return [1 + below(stream, width - 2), 1 + below(stream, height - 2)];
}

// Yields the secret's endless series of layouts, each as [x, y] cells in reading order.
export function* layouts(secret, { width, height, mines }, [startX, startY]) {
  const stream = words(secret, "mines");
  const cell = (index) => [index % width, Math.floor(index / width)];
  const isFar = ([x, y]) => Math.abs(x - startX) > 1 || Math.abs(y - startY) > 1;
  const allowed = [...Array(width * height).keys()].filter((index) => isFar(cell(index)));
  for (;;) {
    const list = [...allowed];
    for (let i = 0; i < mines; i++) {
      const j = i + below(stream, list.length - i);
      [list[i], list[j]] = [list[j], list[i]];
    }
    yield list.slice(0, mines).sort((a, b) => a - b).map(cell);
  }
}

// Says what is wrong with a result, given what its countdown promised, or returns null.
export function fault({ rules, start, commitment }, result) {
  const secret = Buffer.from(result.secret, "hex");
  if (sha256(secret).toString("hex") !== commitment) return "the secret does not match the commitment";
  if (String(startCell(secret, rules)) !== String(start)) return "the start cell does not follow from the secret";
  const series = layouts(secret, rules, start);
  for (let tries = rules.no_guess ? MAX_LAYOUTS : 1; tries > 0; tries--) {
    if (String(series.next().value) === String(result.mines)) return null;
  }
  return "the mines do not follow from the secret";
}
