// A room's live page: ask for CODE.json again and again, and show it. Names are only ever text.
"use strict";

const RACING_PAUSE = 500, WAITING_PAUSE = 1000, TROUBLE_PAUSE = 2000, PATIENCE = 8000;
const ROW_SHAPE = 8; // A row is at least this many times as wide as it is high.
const DIGITS = ["", "#1f5fd0", "#17703a", "#bb2030", "#5b3cc4", "#8a5a00", "#0b7285", "#a61e7a", "#444"];
const path = location.pathname.replace(/\/$/, "");
const element = (id) => document.getElementById(id);

let room = null;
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
  document.body.className = phase;
  setText(element("heading"), race ? `Race ${race} on ${room.level}` : "Waiting for the first race");
  setText(element("summary"), summary());
  const locked = room.locked ? ", and the room is locked" : "";
  setText(element("seats"), `${seated.length} of ${room.seats} seats are taken${locked}`);
  setText(element("race-heading"), result ? "Result" : race ? "Progress" : "Racers");
  element("ending").hidden = !result;
  element("points").hidden = !table.length;
  fill(element("racers"), result ? resultRows() : race ? progressRows() : seatRows());
  fill(element("table"), tableRows());
  if (result) drawBoard(result);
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

function progressRows() {
  const racers = [...room.racers].sort((a, b) => b.opened - a.opened);
  const words = { cleared: "cleared", exploded: "out", resigned: "resigned" };
  return ranked(racers, (racer) => racer.opened).map((racer) => ({
    ...racer,
    detail: words[racer.status] ?? `${Math.floor((100 * racer.opened) / room.safe_cells)}%`,
  }));
}

function resultRows() {
  return ranked(room.result.standings, (row) => row.points).map((row) => ({
    ...row,
    detail: row.hit ? `out at ${row.hit}` : row.place ? `${row.seconds.toFixed(2)} s` : row.status,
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
function fill(list, rows) {
  while (list.children.length > rows.length) list.lastChild.remove();
  rows.forEach((row, index) => {
    const item = list.children[index] ?? list.appendChild(newItem());
    item.className = row.status ?? "";
    item.querySelector(".bar").style.width = `${(100 * (row.opened ?? 0)) / room.safe_cells}%`;
    for (const part of ["rank", "name", "detail", "score"]) {
      setText(item.querySelector(`.${part}`), String(row[part] ?? ""));
    }
  });
  fit(list);
}

function newItem() {
  const item = document.createElement("li");
  for (const part of ["bar", "rank", "name", "detail", "score"]) {
    item.appendChild(document.createElement(part === "name" ? "bdi" : "span")).className = part;
  }
  return item;
}

// On a projector, choose the number of columns that gives the largest rows.
function fit(list) {
  const tallest = 2.6 * parseFloat(getComputedStyle(document.documentElement).fontSize);
  let best = { row: 0 };
  for (let columns = 1; columns <= 8; columns++) {
    const lines = Math.ceil(list.children.length / columns) || 1;
    const row = Math.min(list.clientHeight / lines, list.clientWidth / columns / ROW_SHAPE, tallest);
    if (row > best.row) best = { row, lines, columns };
  }
  list.style.cssText = `--row:${best.row}px; --lines:${best.lines}; --columns:${best.columns}`;
}

function drawBoard({ board, standings }) {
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
    pen.fillText(label, (x + 0.475) * side, (y + 0.52) * side);
  }

  board.forEach((row, y) => [...row].forEach((shown, x) => {
    if (shown === "*") drawCell(x, y, "#b9bec8", "#1b1f27", "●");
    else drawCell(x, y, "#eceef1", DIGITS[shown], shown === "0" ? "" : shown);
  }));
  const hits = standings.flatMap((row) => (row.hit ? [row.hit] : []));
  for (const [x, y] of hits) {
    drawCell(x, y, "#bb2030", "#fff", hits.filter((hit) => hit[0] === x && hit[1] === y).length);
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
