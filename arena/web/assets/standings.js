// List racers by their progress, their result or their points. rows.css styles the lists.
/** @import { Racer, Standing, TableRow } from "./messages.js" */
import { add, keepChildren, setText } from "./dom.js";
import { isolated } from "./words.js";

/**
 * @typedef {{name: string, rank?: number | string, detail?: string, score?: number | string,
 *   status?: string, share?: number}} Row `share` is the length of its bar, from 0 to 1.
 */

const PARTS = /** @type {const} */ (["rank", "name", "detail", "score"]);
const STATUS_WORDS = { playing: "", cleared: "cleared", exploded: "out", resigned: "resigned", unfinished: "unfinished" };

/**
 * Lists the leader first. A finisher whose place is not known has a tick instead.
 * @param {Racer[]} racers
 * @param {number} safeCells
 * @param {Map<string, number>} places
 * @returns {Row[]}
 */
export function progressRows(racers, safeCells, places = new Map()) {
  const place = (/** @type {Racer} */ racer) => places.get(racer.name) ?? 0;
  const sorted = [...racers].sort((a, b) => b.opened - a.opened || place(a) - place(b));
  return ranked(sorted, (racer) => racer.opened).map(({ name, status, opened, rank }) => ({
    name,
    status,
    share: opened / safeCells,
    rank: status === "cleared" ? (places.get(name) ?? "✓") : opened ? rank : "–",
    detail: STATUS_WORDS[status] || `${Math.floor((100 * opened) / safeCells)}%`,
  }));
}

/**
 * @template {Standing} T
 * @param {T[]} standings
 * @param {number} safeCells
 */
export function resultRows(standings, safeCells) {
  return ranked(standings, (row) => `${row.place} ${row.opened}`).map((row) => ({
    ...row,
    share: row.opened / safeCells,
    detail: row.seconds === null ? STATUS_WORDS[row.status] : `${row.seconds.toFixed(2)} s`,
  }));
}

/**
 * @param {TableRow[]} table
 * @returns {Row[]}
 */
export function tableRows(table) {
  return ranked(table, (row) => row.points).map(({ name, rank, points, wins }) => ({
    name,
    rank,
    detail: points.toFixed(1),
    score: wins,
  }));
}

/** @param {{winner: string | null, standings: Standing[]}} result */
export function outcome({ winner, standings }, ownName = "") {
  if (winner) return winner === ownName ? "You win!" : `${isolated(winner)} wins.`;
  return standings.filter((row) => row.place === 1).length > 1 ? "It is a tie." : "Nobody wins.";
}

/**
 * Items are reused by position, so that a bar grows smoothly.
 * @param {HTMLElement} list
 * @param {Row[]} rows
 */
export function fillRows(list, rows, ownName = "") {
  keepChildren(list, rows.length, () => addItem(list)).forEach((item, index) => {
    const row = rows[index];
    const [bar, ...parts] = /** @type {HTMLElement[]} */ ([...item.children]);
    item.className = `${row.status ?? ""}${row.name === ownName ? " own" : ""}`;
    bar.style.width = `${100 * (row.share ?? 0)}%`;
    PARTS.forEach((part, place) => setText(parts[place], String(row[part] ?? "")));
  });
}

/** @param {HTMLElement} list */
function addItem(list) {
  const item = add(list, "li");
  for (const part of ["bar", ...PARTS]) add(item, part === "name" ? "bdi" : "span", part);
}

/**
 * Adds a rank to each of the sorted `rows`. Rows with equal values share one.
 * @template T
 * @param {T[]} rows
 * @param {(row: T) => unknown} value
 */
function ranked(rows, value) {
  const values = rows.map(value);
  return rows.map((row, index) => ({ ...row, rank: 1 + values.indexOf(values[index]) }));
}
