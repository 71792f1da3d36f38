// Step through the game that timeline.py describes. `made` moves are made, and the next is shown.
/** @import { Cell, Proof } from "./messages.js" */
/** @import { Look } from "./board.js" */
import { Board, LOOKS, NUMBERS, marked, oddsLook } from "./board.js";
import { add, byId, showText, typedById } from "./dom.js";
import { counted } from "./words.js";

/**
 * @typedef {{width: number, cells: string, opened: number[], moves: number[], seconds: number[],
 *   odds: number[][], notes: Record<number, [label: string, words: string]>,
 *   proofs: Record<number, Proof>, printed: Record<number, string>, best: Record<number, number>}} Timeline
 */

/** @type {Record<string, string>} */
const MARKS = { forced_guess: "◆", needless_risk: "▲", unknown: "?" };
const MARK_WIDTH = 13; // In pixels.
const AS_THE_REST = -1;
const PLAY_MS = { safe: 140, risk: 1200 };

/** @type {Timeline} */
const game = JSON.parse(byId("timeline").textContent ?? "");
const { firstMove, linkedMove, outcome = "", ending = "" } = byId("viewer").dataset;
const [slider, odds, mines] = ["slider", "odds", "mines"].map((id) => typedById(id, HTMLInputElement));
const height = game.cells.length / game.width;
const board = new Board(byId("board"), game.width, height);
const end = game.moves.length;
const risky = Object.keys(game.notes).map(Number);
let made = 0;
let playing = 0;
let noting = 0;
let usedPointer = false;

function risksNow() {
  const risks = new Int8Array(game.cells.length).fill(AS_THE_REST);
  for (const changes of game.odds.slice(0, made + 1)) {
    for (let i = 1; i < changes.length; i += 2) risks[changes[i]] = changes[i + 1];
  }
  return risks;
}

/**
 * @param {number} cell
 * @param {number} risk
 * @returns {Look}
 */
function lookOf(cell, risk) {
  const content = game.cells[cell];
  if (game.opened[cell] >= 0 && game.opened[cell] <= made) return NUMBERS[Number(content)];
  const isOver = made === game.odds.length; // A board that is still in play has odds.
  if (content === "*" && (isOver || mines.checked)) {
    return isOver && cell === game.moves[end - 1] ? LOOKS.hit : LOOKS.mine;
  }
  if (isOver || !odds.checked) return LOOKS.closed;
  if (risk === 0) return LOOKS.safe;
  if (risk === 100) return LOOKS.proven;
  if (risk !== AS_THE_REST) return oddsLook(risk);
  const [rest] = game.odds[made];
  return rest === AS_THE_REST ? LOOKS.closed : { ...oddsLook(rest), kind: "closed odds rest" };
}

function comment() {
  if (made === end) return [`After ${counted(end, "move")}`, outcome, ending];
  const where = board.nameOf(game.moves[made]);
  const place = `Move ${made + 1} of ${end}: cell ${where} at ${game.seconds[made].toFixed(2)} s`;
  const [label, words] = game.notes[made] ?? ["proven_safe", "proven safe"];
  return [place, label, words];
}

/** @param {Cell[]} places */
function indices(places) {
  return new Set(places.map(([x, y]) => y * game.width + x));
}

function draw() {
  const risks = risksNow();
  const steps = game.proofs[made]?.steps ?? [];
  const clues = indices(steps.flatMap((step) => step.numbers));
  const settled = indices(steps.flatMap((step) => [...step.safe, ...step.mines]));
  showText(byId("why"), steps.map((step) => step.text).join(" "));
  board.draw((cell) => {
    let look = lookOf(cell, risks[cell]);
    if (clues.has(cell)) look = marked(look, "clue");
    if (settled.has(cell)) look = marked(look, "settled");
    if (cell === game.moves[made]) look = marked(look, "chosen");
    return cell === game.best[made] ? marked(look, "best") : look;
  });
  const [place, label, words] = comment();
  byId("place").textContent = place;
  Object.assign(byId("label"), { className: label, textContent: words });
  board.element.setAttribute("aria-label", `The board. ${place}`);
  document.getElementById("printed")?.replaceChildren(game.printed[made] ?? "");
  slider.value = String(made);
  slider.setAttribute("aria-valuetext", place);
  for (const { move, button } of risksTaken) button.setAttribute("aria-current", String(move === made));
}

/** Where marks would overlap, only the gravest is shown. The list below has them all. */
function spaceMarks() {
  const width = byId("marks").clientWidth;
  /** @type {number[]} */
  const shown = [];
  for (const { move, mark } of [...risksTaken].sort((a, b) => b.gravity - a.gravity || b.move - a.move)) {
    mark.hidden = shown.some((other) => (Math.abs(other - move) * width) / end < MARK_WIDTH);
    if (!mark.hidden) shown.push(move);
  }
}

function scrollToMove() {
  for (const part of [byId("controls"), board.tileOf(game.moves[Math.min(made, end - 1)])]) {
    part?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}

/**
 * The address names the move, to be shared. A browser ignores or refuses changes that come too
 * quickly, so this tries again until the address is right.
 */
function noteAddress() {
  clearTimeout(noting);
  if (location.hash === `#${made + 1}`) return;
  noting = setTimeout(noteAddress, 300);
  try {
    history.replaceState(null, "", `#${made + 1}`);
  } catch (error) {
    if (!(error instanceof DOMException && error.name === "SecurityError")) throw error;
  }
}

/** @param {number} move */
function show(move) {
  made = Math.max(0, Math.min(move, end));
  draw();
  scrollToMove();
  noteAddress();
}

function pause() {
  clearTimeout(playing);
  playing = 0;
  byId("play").textContent = "Play";
}

/** @param {number} move */
function go(move) {
  pause();
  show(move);
}

/** @param {number} move */
function playFrom(move) {
  show(move);
  if (made === end) return pause();
  byId("play").textContent = "Pause";
  playing = setTimeout(() => playFrom(made + 1), made in game.notes ? PLAY_MS.risk : PLAY_MS.safe);
}

/**
 * Adds a move's mark above the slider, and its button in the list.
 * @param {number} move
 */
function addRisk(move) {
  const [label, words] = game.notes[move];
  const mark = add(byId("marks"), "span", label, MARKS[label]);
  mark.style.left = `${(100 * move) / end}%`;
  const button = add(add(byId("risks"), "li"), "button");
  add(button, "b", label, `${MARKS[label]} ${move + 1}`);
  add(button, "span", "", words);
  mark.onclick = button.onclick = () => go(move);
  return { move, mark, button, gravity: Number(label === "needless_risk") };
}

/** @type {Record<string, () => void>} */
const actions = {
  first: () => go(0),
  back: () => go(made - 1),
  on: () => go(made + 1),
  last: () => go(end),
  risk: () => go(risky.find((move) => move > made) ?? end),
  earlierRisk: () => go(risky.findLast((move) => move < made) ?? 0),
  play: () => (playing ? pause() : playFrom(made === end ? 0 : made + 1)),
};
/** @type {Record<string, () => void>} */
const keys = {
  Home: actions.first, ArrowLeft: actions.back, h: actions.back,
  End: actions.last, ArrowRight: actions.on, l: actions.on,
  n: actions.risk, p: actions.earlierRisk, " ": actions.play,
  o: () => odds.click(), m: () => mines.click(),
};

board.element.classList.toggle("wide", game.width > Math.max(height, 18));
board.element.classList.toggle("vast", Math.max(game.width, height) > 40);
const risksTaken = risky.map(addRisk);

for (const button of byId("controls").querySelectorAll("button")) button.onclick = actions[button.dataset.go ?? "play"];
slider.oninput = () => go(Number(slider.value));
odds.onchange = mines.onchange = draw;
byId("verdict").onclick = ({ target }) => {
  if (target instanceof HTMLAnchorElement) go(Number(target.hash.slice(1)) - 1);
};
byId("board").onclick = ({ target }) => {
  const cell = board.cellOf(target);
  if (cell === null) return;
  const clicked = game.moves.indexOf(cell); // This finds the mine that was hit, too.
  const after = game.opened[cell];
  go(clicked >= 0 ? clicked : after < 0 ? end : after - 1);
};
// Space presses a control that was reached with Tab, but not one that was last clicked.
document.onpointerdown = () => (usedPointer = true);
document.onkeydown = (event) => {
  const { key, target } = event;
  if (key === "Tab") usedPointer = false;
  if (event.altKey || event.ctrlKey || event.metaKey || !keys[key]) return;
  if (key === " " && target instanceof HTMLElement && target.matches("button, [type=checkbox]")) {
    if (!usedPointer) return;
    target.blur();
  }
  event.preventDefault();
  keys[key]();
};
new ResizeObserver(spaceMarks).observe(byId("marks"));

const linked = () => parseInt(location.hash.slice(1), 10) || Number(linkedMove);
const addressed = () => Math.max(0, Math.min((linked() || Number(firstMove)) - 1, end));
window.onhashchange = () => {
  pause();
  clearTimeout(noting);
  made = addressed();
  draw();
  scrollToMove();
};
made = addressed();
draw();
// Going back, a browser may restore the controls and the scroll after this script has run.
window.onpageshow = () => {
  draw();
  if (linked() || outcome === "exploded") scrollToMove();
};
