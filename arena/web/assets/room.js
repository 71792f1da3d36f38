// A room's live page: ask for CODE.json again and again, and show it. Names are only ever text.
"use strict";

const RACING_PAUSE = 500, WAITING_PAUSE = 1000, TROUBLE_PAUSE = 2000, PATIENCE = 8000;
const DIGITS = ["", "#1f5fd0", "#17703a", "#bb2030", "#5b3cc4", "#8a5a00", "#0b7285", "#a61e7a", "#444"];
const path = location.pathname.replace(/\/$/, "");
const element = (id) => document.getElementById(id);

let room = null;
let finishers = [];
let clockZero = 0; // The value of performance.now() at the start of the race.

async function follow() {
  let pause = TROUBLE_PAUSE;
  try {
    const signal = AbortSignal.timeout(PATIENCE);
    const response = await fetch(`${path}.json`, { signal });
    if (response.status === 404) {
      // The server counts this as a wrong code, so asking again could lock out the whole network.
      room = null;
      element("clock").textContent = "";
      return warn("This room has closed, or its host no longer lets everyone watch.");
    }
    if (!response.ok) throw new Error(response.statusText);
    room = await response.json();
    clockZero = performance.now() - 1000 * room.clock;
    pause = room.phase === "waiting" ? WAITING_PAUSE : RACING_PAUSE;
    warn("");
  } catch {
    warn("The server does not answer. Trying again…");
  }
  setTimeout(follow, pause);
  show();
}

function warn(text) {
  setText(element("trouble"), text);
  element("trouble").hidden = !text;
}

function show() {
  if (!room) return;
  const { phase, race, result, seated, table } = room;
  document.body.className = race ? phase : "gathering";
  setText(element("heading"), race ? `Race ${race} on ${room.level}` : "Waiting for the first race");
  setText(element("summary"), summary());
  const locked = room.locked ? ", and the room is locked" : "";
  setText(element("seats"), `${seated.length} of ${room.seats} seats are taken${locked}`);
  setText(element("race-heading"), result ? "Result" : race ? "Progress" : "Racers");
  element("ending").hidden = !result;
  if (result) drawBoard(result); // First, since its size decides what is left for the table.
  element("points").hidden = !table.length;
  fill(element("racers"), result ? resultRows() : race ? progressRows() : seatRows(), result ? 19 : 15);
  fill(element("table"), tableRows(), 15);
  showClock();
}

function summary() {
  const { phase, race, racers, result } = room;
  const isolated = (name) => `\u2068${name}\u2069`; // Or a right-to-left name reorders the sentence.
  if (result?.winner) return `${isolated(result.winner)} wins.`;
  if (result) return result.standings[0].place ? "It is a tie." : "Nobody cleared the board.";
  if (!race) return `The level is ${room.level}.`;
  const before = room.previous_winner ? ` ${isolated(room.previous_winner)} won race ${race - 1}.` : "";
  const playing = racers.filter((racer) => racer.status === "playing").length;
  return (phase === "countdown" ? "Get ready." : `${playing} of ${racers.length} still playing.`) + before;
}

function showClock() {
  if (!room || !element("trouble").hidden) return; // A server's downtime is on nobody's clock.
  const seconds = (performance.now() - clockZero) / 1000;
  const whole = Math.max(Math.floor(seconds), 0);
  const time = `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
  const countdown = seconds < 0 ? String(Math.ceil(-seconds)) : "Go";
  setText(element("clock"), { waiting: "", countdown, racing: time }[room.phase]);
}

// Each of these gives rows for `fill`.

function seatRows() {
  return room.seated.map((name) => ({ name }));
}

// Progress has no times, so finishers get no rank yet, and stand in the order they were seen in.
function progressRows() {
  const cleared = room.racers.filter((racer) => racer.status === "cleared").map((racer) => racer.name);
  finishers = [...new Set([...finishers.filter((name) => cleared.includes(name)), ...cleared])];
  const order = (a, b) => b.opened - a.opened || finishers.indexOf(a.name) - finishers.indexOf(b.name);
  const words = { cleared: "cleared", exploded: "out", resigned: "resigned" };
  return ranked([...room.racers].sort(order), (racer) => racer.opened).map((racer) => ({
    ...racer,
    rank: racer.status === "cleared" ? "✓" : racer.opened ? racer.rank : "–",
    detail: words[racer.status] ?? `${Math.floor((100 * racer.opened) / room.safe_cells)}%`,
  }));
}

function resultRows() {
  const letters = hitLetters(room.result);
  return ranked(room.result.standings, (row) => row.points).map((row) => ({
    ...row,
    detail: row.hit ? `out at ${letters.get(String(row.hit))}` : row.place ? `${row.seconds.toFixed(2)} s` : row.status,
    score: `+${row.points}`,
  }));
}

function tableRows() {
  return ranked(room.table, (row) => row.points).map((row) => ({
    ...row,
    detail: row.points.toFixed(1),
    score: row.wins,
  }));
}

// Add a rank to each of the sorted `rows`. Rows with equal values share one.
function ranked(rows, value) {
  return rows.map((row) => ({ ...row, rank: 1 + rows.findIndex((other) => value(other) === value(row)) }));
}

// Items are reused by position, so that a bar grows smoothly.
function fill(list, rows, ems) {
  while (list.children.length > rows.length) list.lastChild.remove();
  rows.forEach((row, index) => {
    const item = list.children[index] ?? list.appendChild(newItem());
    item.className = row.status ?? "";
    item.querySelector(".bar").style.width = `${(100 * (row.opened ?? 0)) / room.safe_cells}%`;
    for (const part of ["rank", "name", "detail", "score"]) {
      setText(item.querySelector(`.${part}`), String(row[part] ?? ""));
    }
  });
  fit(list, ems);
}

function newItem() {
  const item = document.createElement("li");
  for (const part of ["bar", "rank", "name", "detail", "score"]) {
    item.appendChild(document.createElement(part === "name" ? "bdi" : "span")).className = part;
  }
  return item;
}

// On a projector, choose the number of columns that gives the largest text. A row needs `ems` of width.
function fit(list, ems) {
  const largest = 1.5 * parseFloat(getComputedStyle(document.documentElement).fontSize);
  let best = { text: 0 };
  for (let columns = 1; columns <= 8; columns++) {
    const lines = Math.ceil(list.children.length / columns) || 1;
    const height = list.clientHeight / lines;
    const text = Math.min(height / 1.35, list.clientWidth / columns / ems, largest);
    if (text > best.text) best = { text, row: Math.min(height, 2 * text), lines, columns };
  }
  const { text, row, lines, columns } = best;
  list.style.cssText = `--text:${text}px; --row:${row}px; --lines:${lines}; --columns:${columns}`;
}

// Map each mine that was hit, as "x,y", to a label: A to Z, then AA and so on.
function hitLetters({ standings }) {
  const letter = (n) => (n < 26 ? "" : letter(Math.floor(n / 26) - 1)) + String.fromCharCode(65 + (n % 26));
  const hits = new Set(standings.filter((row) => row.hit).map((row) => String(row.hit)));
  return new Map([...hits].map((hit, index) => [hit, letter(index)]));
}

function drawBoard(result) {
  const { board } = result;
  const canvas = element("board"), pen = canvas.getContext("2d");
  if (canvas.dataset.race === String(room.race)) return;
  canvas.dataset.race = room.race;
  const side = Math.max(Math.floor(1200 / Math.max(board.length, board[0].length)), 8);
  canvas.width = board[0].length * side;
  canvas.height = board.length * side;
  Object.assign(pen, { textAlign: "center", textBaseline: "middle", font: `bold ${side * 0.66}px system-ui` });

  function drawCell(x, y, paper, ink, label) {
    pen.fillStyle = paper;
    pen.fillRect(x * side, y * side, side * 0.95, side * 0.95);
    pen.fillStyle = ink;
    pen.fillText(label, (x + 0.475) * side, (y + 0.52) * side, side * 0.9);
  }

  board.forEach((row, y) => [...row].forEach((shown, x) => {
    if (shown === "*") drawCell(x, y, "#b9bec8", "#1b1f27", "●");
    else drawCell(x, y, "#eceef1", DIGITS[shown], shown === "0" ? "" : shown);
  }));
  for (const [hit, letter] of hitLetters(result)) {
    drawCell(...hit.split(",").map(Number), "#bb2030", "#fff", letter);
  }
}

// Writing the same text again would clear a visitor's selection of it.
function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

// Only the browser knows the whole address, which may include a proxy's path.
element("address").textContent = (location.origin + path).replace("http", "ws");
addEventListener("resize", show);
setInterval(showClock, 100);
follow();
