// Draw a board, for the player, the live page and the replay viewer. A cell is its index in
// reading order. board.css styles it.
import { add, keepChildren } from "./dom.js";

/**
 * @typedef {{kind: string, text: string, words: string}} Look A cell's classes, what is written
 *   on it, and what a screen reader says of it.
 * @typedef {{left: number, top: number, columns: number, rows: number}} Region
 */

/** @satisfies {Record<string, Look>} */
export const LOOKS = {
  closed: { kind: "closed", text: "", words: "closed" },
  start: { kind: "closed start", text: "★", words: "the start cell" },
  flag: { kind: "closed flag", text: "", words: "flagged" },
  wrongFlag: { kind: "closed flag wrong", text: "", words: "flagged, but no mine" },
  question: { kind: "closed", text: "?", words: "question mark" },
  safe: { kind: "closed safe", text: "✓", words: "proven safe" },
  proven: { kind: "closed proven", text: "!", words: "proven mine" },
  mine: { kind: "closed mine", text: "", words: "mine" },
  hit: { kind: "closed hit", text: "", words: "the mine that was hit" },
};

/** The looks of open cells, by their numbers. */
export const NUMBERS = Array.from("012345678", (digit) => ({
  kind: `n${digit}`,
  text: digit === "0" ? "" : digit,
  words: digit,
}));

const HEAT = [10, 30, 60, 99];

/**
 * @param {number} risk A whole percentage from 1 to 99.
 * @returns {Look}
 */
export function oddsLook(risk) {
  const heat = HEAT.findIndex((most) => risk <= most);
  return { kind: `closed odds heat${heat}`, text: String(risk), words: `${risk}% risk` };
}

/**
 * Adds a class to a look, such as an outline.
 * @param {Look} look
 * @param {string} kind
 * @returns {Look}
 */
export function marked(look, kind, words = "") {
  return { ...look, kind: `${look.kind} ${kind}`, words: words ? `${look.words}, ${words}` : look.words };
}

export class Board {
  /** @type {HTMLElement[]} */
  #tiles = [];
  /** @type {(Look & {cell: number})[]} What each tile shows, so that only those that change are touched. */
  #shown = [];

  /**
   * @param {HTMLElement} element
   * @param {number} width
   * @param {number} height
   * @param {boolean} playable Whether each cell is a button for a screen reader.
   */
  constructor(element, width, height, playable = false) {
    this.element = element;
    this.width = width;
    this.playable = playable;
    /** @type {Region} The cells that have tiles. A large board needs only those in view. */
    this.region = { left: 0, top: 0, columns: width, rows: height };
    element.replaceChildren();
  }

  /** @param {(cell: number) => Look} lookOf */
  draw(lookOf) {
    const { columns, rows } = this.region;
    this.element.style.setProperty("--columns", String(columns));
    this.element.style.setProperty("--rows", String(rows));
    if (this.#tiles.length !== columns * rows) {
      this.#tiles = keepChildren(this.element, columns * rows, () => this.#addTile());
      this.#shown.length = this.#tiles.length;
    }
    this.#tiles.forEach((tile, place) => {
      const cell = this.#cellAt(place);
      const { kind, text, words } = lookOf(cell);
      const shown = this.#shown[place];
      if (shown?.cell === cell && shown.kind === kind && shown.text === text && shown.words === words) return;
      this.#shown[place] = { cell, kind, text, words };
      if (tile.className !== `cell ${kind}`) tile.className = `cell ${kind}`;
      if (tile.textContent !== text) tile.textContent = text;
      if (!this.playable) return;
      tile.id = `cell-${cell}`;
      tile.setAttribute("aria-label", `${this.nameOf(cell)}: ${words}`);
    });
  }

  /**
   * Returns a cell as people read it: "x,y".
   * @param {number} cell
   */
  nameOf(cell) {
    return `${cell % this.width},${Math.floor(cell / this.width)}`;
  }

  /**
   * @param {number} cell
   * @returns {HTMLElement | undefined}
   */
  tileOf(cell) {
    return this.#tiles.find((_, place) => this.#cellAt(place) === cell);
  }

  /** @param {EventTarget | null} tile */
  cellOf(tile) {
    const place = this.#tiles.findIndex((other) => other === tile);
    return place < 0 ? null : this.#cellAt(place);
  }

  /** @param {number} place */
  #cellAt(place) {
    const { left, top, columns } = this.region;
    return (top + Math.floor(place / columns)) * this.width + left + (place % columns);
  }

  #addTile() {
    const tile = add(this.element, "div");
    if (this.playable) tile.setAttribute("role", "button");
  }
}
