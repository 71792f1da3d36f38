// The screen of the player's own board: what solo games, ranked games and races have in common.
/** @import { Choice } from "./screens.js" */
/** @import { Seat } from "./seat.js" */
import { Board } from "../board.js";
import { byId, setText } from "../dom.js";
import { counted } from "../words.js";
import { Advisor } from "./advisor.js";
import { playEnding, skipEnding } from "./endings.js";
import { Gestures } from "./gestures.js";
import { showClock, showHeader } from "./header.js";
import { Hints } from "./hints.js";
import { listenToKeys } from "./keys.js";
import { Moves } from "./moves.js";
import { picture } from "./picture.js";
import { attempt, showChoices, showScreen } from "./screens.js";
import { editSettings, nextAssist } from "./settings.js";
import { stored } from "./storage.js";
import { Viewport } from "./viewport.js";

/**
 * @typedef {{text: string, choices: Choice[]}} Note What is said under the board.
 * @typedef {object} Mode What is particular to a kind of game.
 * @property {() => string} title
 * @property {() => Note} note
 * @property {() => Choice[]} tools
 * @property {Choice} [face] What the face does.
 * @property {() => void} [onHelp] It makes the game an assisted one. Without it there is no help.
 */

const ZOOM = 1.25;
const CLOCK_MS = 100;

/** Shows a seat's board, and each new one that it is dealt. */
export class GameScreen {
  /** @type {Game | null} */
  #game = null;

  /**
   * @param {Seat} seat
   * @param {Mode} mode
   */
  constructor(seat, mode) {
    this.seat = seat;
    this.mode = mode;
    seat.signal.addEventListener("abort", () => this.close());
  }

  show() {
    if (this.#game?.race !== this.seat.state.race) this.close();
    showScreen("game");
    (this.#game ??= new Game(this.seat, this.mode)).draw();
  }

  close() {
    this.#game?.close();
    this.#game = null;
  }
}

class Game {
  #life = new AbortController();
  /** @type {"open" | "flag" | "ask"} What a tap on a closed cell does. */
  #tapping = "open";
  /** @type {number | null} */
  #pressed = null;
  #isLaidOut = false;
  #seat;
  #state;
  #mode;
  #board;
  #viewport;
  #advisor;
  #hints;
  #moves;
  #cursor;
  #told;

  /**
   * @param {Seat} seat
   * @param {Mode} mode
   */
  constructor(seat, mode) {
    const [{ state }, { signal }] = [seat, this.#life];
    const [width, height] = [state.width, state.numbers.length / state.width];
    const redraw = () => this.draw();
    this.race = state.race;
    this.#seat = seat;
    this.#state = state;
    this.#mode = mode;
    this.#told = { status: state.status, phase: state.phase, opened: state.opened };
    this.#cursor = state.hit ?? state.cellAt(state.current?.start ?? [width >> 1, height >> 1]);
    this.#board = new Board(byId("board"), width, height, true);
    this.#viewport = new Viewport(this.#board, () => this.#drawBoard(), signal);
    this.#advisor = new Advisor(seat, Boolean(mode.onHelp), redraw);
    this.#hints = new Hints(seat, this.#advisor, () => mode.onHelp?.());
    this.#moves = new Moves(seat, this.#advisor, redraw);
    this.#listen(signal);
    const ticking = setInterval(() => showClock(state, seat.connected && state.canMove), CLOCK_MS);
    signal.addEventListener("abort", () => clearInterval(ticking));
    showClock(state, true);
    this.#moves.eraseUnwantedQuestions();
  }

  close() {
    this.#life.abort();
    skipEnding();
  }

  draw() {
    if (this.#life.signal.aborted) return;
    if (this.#advisor.assist !== "off") this.#mode.onHelp?.();
    this.#advisor.keepUp();
    const { text, choices } = this.#note();
    setText(byId("game-title"), this.#mode.title());
    setText(byId("note"), text);
    showChoices(byId("choices"), choices);
    showChoices(byId("tools"), this.#tools());
    byId("toolbar").hidden = this.#state.status !== "playing" || choices.length > 0;
    byId("flagging").setAttribute("aria-pressed", String(this.#tapping === "flag"));
    showHeader(this.#state, this.#pressed !== null || this.#moves.pending.size > 0);
    if (!this.#isLaidOut) this.#layOut();
    this.#drawBoard();
    this.#tellChanges();
    if (document.activeElement?.closest("[hidden]") !== null || document.activeElement === document.body) this.#focus();
  }

  #layOut() {
    this.#isLaidOut = true;
    this.#viewport.fit();
    this.#viewport.reveal(this.#cursor, true);
  }

  #drawBoard() {
    this.#board.draw(picture(this.#state, this.#advisor, {
      hint: this.#hints.shown,
      pressed: this.#moves.pending.add(this.#pressed),
      questioned: this.#moves.objection?.cells ?? [],
      cursor: this.#cursor,
    }));
    this.#viewport.frame.setAttribute("aria-activedescendant", `cell-${this.#cursor}`);
  }

  /** Plays an ending that is due, and tells a screen reader what a move did. */
  #tellChanges() {
    const [{ status, phase, opened, hit, numbers }, told] = [this.#state, this.#told];
    this.#told = { status, phase, opened };
    if (phase !== told.phase) showClock(this.#state, this.#state.canMove);
    if (opened > told.opened && !this.#state.isClosed(this.#cursor)) {
      const cell = `${this.#board.nameOf(this.#cursor)} is ${numbers[this.#cursor]}`;
      setText(byId("spoken"), `${cell}. ${counted(opened - told.opened, "cell")} opened.`);
    }
    if (status === told.status) return;
    if (hit !== null) this.#viewport.reveal(hit);
    if (status === "cleared" || status === "exploded") playEnding(status);
  }

  /** @returns {Note} */
  #note() {
    const [{ objection, remark }, hint] = [this.#moves, this.#hints.shown];
    const cancel = { label: "Close", keys: ["Escape"], act: () => this.#do(() => {}) };
    if (objection && this.#state.canMove) {
      const why = { label: "Why?", keys: ["w"], act: () => this.#hint(() => this.#hints.explain(objection.mine)) };
      const choices = [
        { ...cancel, label: "Leave it", keys: ["n", "Escape", " ", "Enter"], main: true },
        ...(objection.hasProof ? [why] : []),
        { label: "Open it", keys: ["y"], act: () => this.#moves.overrule() },
      ];
      return { text: `Guard: ${objection.reason} Open it anyway?`, choices };
    }
    if (this.#tapping === "ask") return { text: "Which cell do you want to know about?", choices: [cancel] };
    if (hint) {
      const next = { label: "Next step", main: true, act: () => this.#hint(() => this.#hints.next()) };
      const ask = { label: "Ask about a cell", act: () => this.#do(() => (this.#tapping = "ask")) };
      const close = { ...cancel, act: () => this.#do(() => this.#hints.dismiss()) };
      const turned = this.#viewport.isTurned && /\d,\d/.test(hint.text) ? " (The board is turned: x runs down.)" : "";
      return { text: hint.text + turned, choices: [...(this.#hints.hasMore ? [next] : []), ask, close] };
    }
    const own = this.#mode.note();
    const advice = this.#advisor.assist === "off" ? "" : this.#advisor.summary;
    return { ...own, text: remark || advice || own.text };
  }

  /** @returns {Choice[]} */
  #tools() {
    const help = [
      { label: "Hint", keys: ["i"], act: () => this.#hint(() => this.#hints.next()) },
      { label: `Assist: ${stored().assist}`, keys: ["a"], act: () => this.#do(nextAssist) },
    ];
    return [...(this.#mode.onHelp && this.#state.canMove ? help : []), ...this.#mode.tools()];
  }

  /**
   * Carries out something that the player asked for, which also ends any question to them.
   * @param {() => unknown} act
   */
  #do(act) {
    this.#moves.remark = "";
    this.#moves.objection = null;
    if (this.#tapping === "ask") this.#tapping = "open";
    act();
    this.draw();
  }

  /** @param {() => Promise<void>} fetchHint */
  async #hint(fetchHint) {
    if (!this.#mode.onHelp || !this.#state.canMove) return;
    this.#do(() => {});
    await fetchHint();
    if (this.#life.signal.aborted) return;
    this.draw();
    const { clues = [], safe = [], guess } = this.#hints.shown ?? {};
    for (const cell of [...clues, ...safe, ...(typeof guess === "number" ? [guess] : [])]) this.#viewport.reveal(cell);
  }

  /**
   * @param {number} cell
   * @param {boolean} chords Whether it chords a number.
   */
  #tap(cell, chords) {
    this.#cursor = cell;
    if (this.#tapping === "ask") return attempt(() => this.#hint(() => this.#hints.explain(cell)));
    return this.#do(() => {
      if (!this.#state.isClosed(cell)) return chords && this.#moves.chord(cell);
      return this.#tapping === "flag" ? this.#moves.mark(cell) : this.#moves.open(cell);
    });
  }

  /** @param {number} cell */
  #mark(cell) {
    this.#do(() => this.#moves.mark((this.#cursor = cell)));
  }

  /** @param {number | null} cell */
  #moveCursor(cell) {
    this.#cursor = cell ?? this.#cursor;
    this.#focus();
    this.#viewport.reveal(this.#cursor);
    this.#drawBoard();
  }

  #focus() {
    this.#viewport.frame.focus({ preventScroll: true });
  }

  #switchMode() {
    this.#do(() => (this.#tapping = this.#tapping === "flag" ? "open" : "flag"));
  }

  async #editSettings() {
    await editSettings();
    this.#do(() => this.#moves.eraseUnwantedQuestions());
  }

  /** @param {string} key */
  #action(key) {
    const { face } = this.#mode;
    const choices = [...this.#note().choices, ...this.#tools(), ...(face ? [face] : [])];
    /** @type {Record<string, () => unknown>} */
    const own = {
      " ": () => this.#tap(this.#cursor, true),
      f: () => this.#mark(this.#cursor),
      m: () => this.#switchMode(),
      n: () => this.#moveCursor(this.#advisor.suggestion(this.#cursor)),
      w: () => this.#hint(() => this.#hints.explain(this.#cursor)),
      s: () => this.#editSettings(),
      "+": () => this.#viewport.zoom(ZOOM),
      "-": () => this.#viewport.zoom(1 / ZOOM),
    };
    const same = { Enter: " ", F: "f", "=": "+", _: "-" }[key] ?? key;
    const act = choices.find((choice) => choice.keys?.includes(key))?.act ?? own[same];
    return act && (() => attempt(act));
  }

  /** @param {AbortSignal} signal */
  #listen(signal) {
    const [state, { face }, game] = [this.#state, this.#mode, byId("game")];
    new Gestures(this.#viewport, {
      canMark: (cell) => state.canMove && this.#seat.connected && state.isClosed(cell),
      press: (cell) => {
        this.#pressed = state.canMove ? cell : null;
        this.#cursor = cell ?? this.#cursor;
        this.draw();
      },
      tap: (cell) => this.#tap(cell, stored().tapChords),
      mark: (cell) => this.#mark(cell),
      chord: (cell) => this.#do(() => this.#moves.chord(cell)),
      cellOf: (tile) => this.#board.cellOf(tile),
    }, signal);
    listenToKeys({
      interrupt: () => {
        game.classList.add("by-keys");
        return skipEnding();
      },
      step: (right, down) => this.#moveCursor(this.#viewport.step(this.#cursor, right, down)),
      action: (key) => this.#action(key),
    }, signal);
    game.onpointerdown = () => {
      game.classList.remove("by-keys");
      skipEnding();
    };
    // After a click on a button, Space is for the board again.
    game.onclick = ({ detail }) => detail && this.#focus();
    byId("flagging").onclick = () => this.#switchMode();
    byId("game-settings").onclick = () => this.#editSettings();
    byId("zoom-in").onclick = () => this.#viewport.zoom(ZOOM);
    byId("zoom-out").onclick = () => this.#viewport.zoom(1 / ZOOM);
    byId("face").onclick = () => face && attempt(face.act);
    byId("face").toggleAttribute("disabled", !face);
    byId("face").setAttribute("aria-label", face?.label ?? "The face");
    byId("progress").hidden = state.solo;
  }
}
