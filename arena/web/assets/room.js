// A room's live page: ask for CODE.json again and again, and show it.
/** @import { PageResult, RoomPage } from "./messages.js" */
/** @import { Row } from "./standings.js" */
import { Board, LOOKS, NUMBERS } from "./board.js";
import { byId, setText, showText } from "./dom.js";
import { showInvitation } from "./invitation.js";
import { fillRows, outcome, progressRows, resultRows, tableRows } from "./standings.js";
import { isolated, minutes } from "./words.js";

const PAUSE_MS = { racing: 500, waiting: 1000, trouble: 2000 };
// Each 404 counts as a wrong code, so asking often could lock out the whole network.
const CLOSED_PAUSE_MS = { first: 10_000, longest: 30_000 };
const PATIENCE_MS = 8000;
const MOST_COLUMNS = 8;
const LONG_NAME = 14; // A longer one is set smaller, so that it does not shrink the whole list.
const address = new URL(location.origin + location.pathname.replace(/\/$/, ""));

/** @type {RoomPage | null} */
let shown = null;
let drawnEnding = "";
let clockZero = 0; // The value of performance.now() at the start of the race.
let closedPause = CLOSED_PAUSE_MS.first;

/** Asks for the room once, and returns how long to wait before asking again. */
async function refresh() {
  const response = await fetch(`${address}.json`, { signal: AbortSignal.timeout(PATIENCE_MS) });
  if (response.status === 404) {
    showText(byId("trouble"), "This room has closed, or its host no longer lets everyone watch. This page will keep looking.");
    const pause = closedPause;
    closedPause = Math.min(2 * pause, CLOSED_PAUSE_MS.longest);
    shown = null;
    return pause;
  }
  if (!response.ok) throw new Error(response.statusText);
  const room = /** @type {RoomPage} */ (await response.json());
  shown = room;
  closedPause = CLOSED_PAUSE_MS.first;
  clockZero = performance.now() - 1000 * (room.clock ?? 0);
  showText(byId("trouble"), "");
  return room.phase === "waiting" ? PAUSE_MS.waiting : PAUSE_MS.racing;
}

async function follow() {
  const pause = await refresh().catch(() => {
    showText(byId("trouble"), "The server does not answer. Trying again…");
    return PAUSE_MS.trouble;
  });
  setTimeout(follow, pause);
  show();
}

function show() {
  byId("panels").hidden = byId("top").hidden = !shown;
  if (!shown) return;
  const { phase, race, result, seated, table } = shown;
  document.body.className = race ? phase : "gathering";
  setText(byId("heading"), race ? `Race ${race} on ${shown.level}` : "Waiting for the first race");
  setText(byId("summary"), summary(shown));
  showText(byId("arrivals"), arrivals(shown));
  const locked = shown.locked ? ", and the room is locked" : "";
  setText(byId("seats"), `${seated.length} of ${shown.seats} seats are taken${locked}`);
  setText(byId("race-heading"), result ? "Result" : race ? "Progress" : "Racers");
  byId("ending").hidden = !result;
  byId("points").hidden = !table.length;
  if (result) drawEnding(result);
  fill(byId("racers"), racerRows(shown), result ? 10 : 7);
  fill(byId("table"), tableRows(table), 7);
  showClock();
}

/** @param {RoomPage} room */
function summary({ phase, race, racers, result, next_level, previous_winner }) {
  if (!race) return `The level is ${next_level}.`;
  if (result) {
    const isUnnamed = !result.winner && !result.standings.some((row) => row.place === 1);
    return `${isUnnamed ? "The race is over." : outcome(result)} The next race is on ${next_level}.`;
  }
  const before = previous_winner ? ` ${isolated(previous_winner)} won race ${race - 1}.` : "";
  const playing = racers.filter((racer) => racer.status === "playing").length;
  return (phase === "countdown" ? "Get ready." : `${playing} of ${racers.length} still playing.`) + before;
}

/** @param {RoomPage} room */
function arrivals({ race, racers, seated, waiting }) {
  const joined = race ? seated.filter((name) => !racers.some((racer) => racer.name === name)) : [];
  /** @type {(title: string, names: string[]) => string} */
  const listed = (title, names) => (names.length ? `${title}: ${names.map(isolated).join(", ")}. ` : "");
  return (listed("In the next race", joined) + listed("Waiting for a seat", waiting)).trim();
}

function showClock() {
  if (!shown || !byId("trouble").hidden) return; // A server's downtime is on nobody's clock.
  const seconds = (performance.now() - clockZero) / 1000;
  const countdown = seconds < 0 ? String(Math.ceil(-seconds)) : "Go";
  setText(byId("clock"), { waiting: "", countdown, racing: minutes(seconds) }[shown.phase]);
}

/**
 * @param {RoomPage} room
 * @returns {Row[]}
 */
function racerRows({ race, racers, result, places, safe_cells, seated }) {
  if (!race) return seated.map((name) => ({ name }));
  if (!result) return progressRows(racers, safe_cells, new Map(Object.entries(places)));
  const letters = hitLetters(result);
  return resultRows(result.standings, safe_cells).map((row) => ({
    ...row,
    detail: row.hit ? `out at ${letters.get(String(row.hit))}` : row.detail,
    score: `+${row.points}`,
  }));
}

/**
 * Fills a list. On a projector it gets the number of columns that gives the largest text.
 * @param {HTMLElement} list
 * @param {Row[]} rows
 * @param {number} besideName The width of the rest of a row, in ems.
 */
function fill(list, rows, besideName) {
  fillRows(list, rows);
  const longest = Math.max(4, ...rows.map((row) => row.name.length));
  const ems = besideName + 0.6 * Math.min(longest, LONG_NAME);
  const largest = 1.7 * parseFloat(getComputedStyle(document.documentElement).fontSize);
  const layouts = Array.from({ length: MOST_COLUMNS }, (_, index) => {
    const [columns, lines] = [index + 1, Math.ceil(rows.length / (index + 1)) || 1];
    const height = list.clientHeight / lines;
    const text = Math.min(height / 1.35, list.clientWidth / columns / ems, largest);
    return { text, row: Math.min(height, 2 * text), lines, columns };
  });
  const { text, row, lines, columns } = layouts.reduce((best, one) => (one.text > best.text ? one : best));
  list.style.cssText = `--text:${text}px; --row:${row}px; --lines:${lines}; --columns:${columns}`;
  shrinkLongNames([...list.querySelectorAll("bdi")]);
}

/** @param {HTMLElement[]} names */
function shrinkLongNames(names) {
  for (const name of names) name.style.fontSize = "";
  const shares = names.map((name) => name.clientWidth / name.scrollWidth);
  names.forEach((name, index) => {
    if (shares[index] < 1) name.style.fontSize = `${Math.max(0.96 * shares[index], 0.45)}em`;
  });
}

/**
 * Maps each mine that was hit, as "x,y", to a label: A to Z, then AA and so on.
 * @param {PageResult} result
 */
function hitLetters({ standings }) {
  /** @type {(n: number) => string} */
  const letter = (n) => (n < 26 ? "" : letter(Math.floor(n / 26) - 1)) + String.fromCharCode(65 + (n % 26));
  const hits = new Set(standings.filter((row) => row.hit).map((row) => String(row.hit)));
  return new Map([...hits].map((hit, index) => [hit, letter(index)]));
}

/** @param {PageResult} result */
function drawEnding(result) {
  const [cells, letters] = [result.board.join(""), hitLetters(result)];
  const ending = cells + [...letters];
  if (ending === drawnEnding) return;
  drawnEnding = ending;
  byId("letters").hidden = !letters.size;
  const board = new Board(byId("board"), result.board[0].length, result.board.length);
  board.draw((cell) => {
    const letter = letters.get(board.nameOf(cell));
    if (letter) return { ...LOOKS.hit, text: letter };
    return cells[cell] === "*" ? LOOKS.mine : NUMBERS[Number(cells[cell])];
  });
}

async function invite() {
  const forGuests = await showInvitation(new URL(".", address), byId("code").textContent ?? "");
  setText(byId("command"), (forGuests ?? address.href).replace("http", "ws").replace("#", ""));
}

addEventListener("resize", show);
setInterval(showClock, 100);
invite();
follow();
