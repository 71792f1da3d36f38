// Steps through the game that timeline.py describes. `made` moves are made, and the next is shown.
"use strict";
(() => {
  const byId = (id) => document.getElementById(id);
  const game = JSON.parse(byId("timeline").textContent);
  const { firstMove, linkedMove, outcome, ending } = document.querySelector(".viewer").dataset;
  const [board, slider, odds, mines] = ["board", "slider", "odds", "mines"].map(byId);
  const end = game.moves.length;
  const risky = Object.keys(game.notes).map(Number);
  const MARKS = { forced_guess: "◆", needless_risk: "▲", unknown: "?" };
  const MARK_WIDTH = 13; // In pixels.
  const HEAT = [10, 30, 60, 99];
  const AS_THE_REST = -1;
  const PLAY_MS = { safe: 140, risk: 1200 };
  let made = 0;
  let playing = null;
  let noting = null;
  let usedPointer = false;

  function add(parent, tag, className = "", text = "") {
    const element = Object.assign(document.createElement(tag), { className, textContent: text });
    return parent.appendChild(element);
  }

  function risksNow() {
    const risks = new Int8Array(game.cells.length).fill(AS_THE_REST);
    for (const changes of game.odds.slice(0, made + 1)) {
      for (let i = 1; i < changes.length; i += 2) risks[changes[i]] = changes[i + 1];
    }
    return risks;
  }

  // A cell's classes and text.
  function look(cell, risks) {
    const content = game.cells[cell];
    if (game.opened[cell] >= 0 && game.opened[cell] <= made) {
      return [`n${content}`, content === "0" ? "" : content];
    }
    const isOver = made === game.odds.length; // A board that is still in play has odds.
    if (content === "*" && (isOver || mines.checked)) {
      const hit = isOver && cell === game.moves[end - 1];
      return [hit ? "closed hit" : "closed mine", "✱"];
    }
    if (isOver || !odds.checked) return ["closed", ""];
    const risk = risks[cell];
    if (risk === 0) return ["closed safe", "✓"];
    if (risk === 100) return ["closed proven", "⚑"];
    if (risk !== AS_THE_REST) {
      return [`closed odds heat${HEAT.findIndex((most) => risk <= most)}`, String(risk)];
    }
    const [rest] = game.odds[made];
    return ["closed odds rest", rest === AS_THE_REST ? "" : String(rest)];
  }

  function comment() {
    if (made === end) return [`After ${end} move${end === 1 ? "" : "s"}`, outcome, ending];
    const cell = game.moves[made];
    const where = `${cell % game.width},${Math.floor(cell / game.width)}`;
    const place = `Move ${made + 1} of ${end}: cell ${where} at ${game.seconds[made].toFixed(2)} s`;
    const [label, words] = game.notes[made] ?? ["proven_safe", "proven safe"];
    return [place, label, words];
  }

  function draw() {
    const risks = risksNow();
    tiles.forEach((tile, cell) => {
      const [classes, text] = look(cell, risks);
      const chosen = cell === game.moves[made] ? " chosen" : "";
      const className = `cell ${classes}${chosen}${cell === game.best[made] ? " best" : ""}`;
      if (tile.className !== className) tile.className = className;
      if (tile.textContent !== text) tile.textContent = text;
    });
    const [place, label, words] = comment();
    byId("place").textContent = place;
    Object.assign(byId("label"), { className: label, textContent: words });
    board.setAttribute("aria-label", `The board. ${place}`);
    if (byId("printed")) byId("printed").textContent = game.printed[made] ?? "";
    slider.value = made;
    slider.setAttribute("aria-valuetext", place);
    riskButtons.forEach((button, i) => button.setAttribute("aria-current", risky[i] === made));
  }

  // Where marks would overlap, only the gravest is shown. The list below has them all.
  function spaceMarks() {
    const width = byId("marks").clientWidth;
    const isGrave = (move) => game.notes[move][0] === "needless_risk";
    const shown = [];
    for (const move of [...risky].sort((a, b) => isGrave(b) - isGrave(a) || b - a)) {
      const hasRoom = shown.every((other) => (Math.abs(other - move) * width) / end >= MARK_WIDTH);
      if (hasRoom) shown.push(move);
      marks.get(move).hidden = !hasRoom;
    }
  }

  function scrollToMove() {
    const tile = tiles[game.moves[Math.min(made, end - 1)]];
    for (const part of [document.querySelector(".controls"), tile]) {
      part?.scrollIntoView({ block: "nearest", inline: "nearest" });
    }
  }

  // The address names the move, to be shared. A browser ignores or refuses changes that come too
  // quickly, so this tries again until the address is right.
  function noteAddress() {
    clearTimeout(noting);
    if (location.hash === `#${made + 1}`) return;
    noting = setTimeout(noteAddress, 300);
    try {
      history.replaceState(null, "", `#${made + 1}`);
    } catch (error) {
      if (error.name !== "SecurityError") throw error;
    }
  }

  function show(move) {
    made = Math.max(0, Math.min(move, end));
    draw();
    scrollToMove();
    noteAddress();
  }

  function pause() {
    clearTimeout(playing);
    playing = null;
    byId("play").textContent = "Play";
  }

  function go(move) {
    pause();
    show(move);
  }

  function playFrom(move) {
    show(move);
    if (made === end) return pause();
    byId("play").textContent = "Pause";
    playing = setTimeout(() => playFrom(made + 1), made in game.notes ? PLAY_MS.risk : PLAY_MS.safe);
  }

  const actions = {
    first: () => go(0),
    back: () => go(made - 1),
    on: () => go(made + 1),
    last: () => go(end),
    risk: () => go(risky.find((move) => move > made) ?? end),
    earlierRisk: () => go(risky.findLast((move) => move < made) ?? 0),
    play: () => (playing ? pause() : playFrom(made === end ? 0 : made + 1)),
  };
  const keys = {
    Home: actions.first, ArrowLeft: actions.back, h: actions.back,
    End: actions.last, ArrowRight: actions.on, l: actions.on,
    n: actions.risk, p: actions.earlierRisk, " ": actions.play,
    o: () => odds.click(), m: () => mines.click(),
  };

  const height = game.cells.length / game.width;
  board.style.setProperty("--columns", game.width);
  board.style.setProperty("--rows", height);
  board.classList.toggle("wide", game.width > Math.max(height, 18));
  board.classList.toggle("vast", Math.max(game.width, height) > 40);
  const tiles = Array.from(game.cells, () => add(board, "div"));
  const marks = new Map();
  const riskButtons = risky.map((move) => {
    const [label, words] = game.notes[move];
    const mark = add(byId("marks"), "span", label, MARKS[label]);
    marks.set(move, mark);
    mark.style.left = `${(100 * move) / end}%`;
    const button = add(add(byId("risks"), "li"), "button");
    add(button, "b", label, `${MARKS[label]} ${move + 1}`);
    add(button, "span", "", words);
    mark.onclick = button.onclick = () => go(move);
    return button;
  });

  for (const button of document.querySelectorAll("[data-go]")) button.onclick = actions[button.dataset.go];
  byId("play").onclick = actions.play;
  slider.oninput = () => go(Number(slider.value));
  odds.onchange = mines.onchange = draw;
  byId("verdict").onclick = ({ target }) => target.hash && go(Number(target.hash.slice(1)) - 1);
  board.onclick = ({ target }) => {
    const cell = tiles.indexOf(target);
    if (cell < 0) return;
    const clicked = game.moves.indexOf(cell); // This finds the mine that was hit, too.
    const after = game.opened[cell];
    go(clicked >= 0 ? clicked : after < 0 ? end : after - 1);
  };
  // Space presses a control that was reached with Tab, but not one that was last clicked.
  document.onpointerdown = () => (usedPointer = true);
  document.onkeydown = (event) => {
    if (event.key === "Tab") usedPointer = false;
    if (event.altKey || event.ctrlKey || event.metaKey || !keys[event.key]) return;
    if (event.key === " " && event.target.matches("button, [type=checkbox]")) {
      if (!usedPointer) return;
      event.target.blur();
    }
    event.preventDefault();
    keys[event.key]();
  };
  new ResizeObserver(spaceMarks).observe(byId("marks"));

  const linked = () => parseInt(location.hash.slice(1), 10) || Number(linkedMove);
  const addressed = () => (linked() || Number(firstMove)) - 1;
  window.onhashchange = () => {
    pause();
    clearTimeout(noting);
    made = Math.max(0, Math.min(addressed(), end));
    draw();
    scrollToMove();
  };
  made = Math.max(0, Math.min(addressed(), end));
  draw();
  // Going back, a browser may restore the controls and the scroll after this script has run.
  window.onpageshow = () => {
    draw();
    if (linked() || outcome === "exploded") scrollToMove();
  };
})();
