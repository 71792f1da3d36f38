// Which part of the player's board is in view, and how large. A wide board on a tall screen lies
// on its side, and a very large one has tiles only for the cells near the view.
/** @import { Board } from "../board.js" */
import { byId } from "../dom.js";

const SIDE = { least: 12, leastFitted: 22, scrolling: 32, mostFitted: 56, most: 88 }; // In pixels.
const MOST_TILES = 2000;
const BLOCK = 4; // The cells that have tiles change by this many rows or columns at a time.
const MARGIN = 4; // In pixels, around the board. play/game.css has the same.

export class Viewport {
  frame = byId("frame");
  #field = byId("field");
  #side = 0;
  #turned = false;
  #zoomed = false;
  #board;
  #width;
  #height;
  #redraw;

  /**
   * @param {Board} board
   * @param {() => void} redraw It is called when other cells need tiles.
   * @param {AbortSignal} signal
   */
  constructor(board, redraw, signal) {
    this.#board = board;
    this.#width = board.region.columns;
    this.#height = board.region.rows;
    this.#redraw = redraw;
    const observer = new ResizeObserver(() => (this.#zoomed ? this.#follow() : this.fit()));
    observer.observe(this.frame);
    signal.addEventListener("abort", () => observer.disconnect());
    this.frame.addEventListener("scroll", () => this.#follow(), { signal });
  }

  get isTurned() {
    return this.#turned;
  }

  get #isVast() {
    return this.#width * this.#height > MOST_TILES;
  }

  /** Shows all of the board, or else all of its width, if its cells stay large enough to tap. */
  fit() {
    const [width, height] = [this.frame.clientWidth - 2 * MARGIN, this.frame.clientHeight - 2 * MARGIN];
    if (width <= 0 || height <= 0) return;
    const upright = Math.min(width / this.#width, height / this.#height);
    const lying = Math.min(width / this.#height, height / this.#width);
    this.#turned = !this.#isVast && upright < SIDE.leastFitted && lying > 1.25 * upright;
    const [across, down] = this.#turn(this.#width, this.#height);
    const sides = [Math.min(width / across, height / down), Math.min(width / across, SIDE.scrolling), SIDE.scrolling];
    const side = sides.find((one) => one >= SIDE.leastFitted) ?? SIDE.scrolling;
    this.#resize(Math.floor(Math.min(side, SIDE.mostFitted)));
    this.#follow();
  }

  /**
   * Zooms about a point of the window, which is by default the middle of the view.
   * @param {number} factor
   * @param {{x: number, y: number}} [point]
   */
  zoom(factor, point) {
    const frame = this.frame.getBoundingClientRect();
    const { x, y } = point ?? { x: frame.left + frame.width / 2, y: frame.top + frame.height / 2 };
    const least = Math.max(SIDE.least, this.#isVast ? Math.sqrt((frame.width * frame.height) / MOST_TILES) : 0);
    const before = this.#field.getBoundingClientRect();
    const scale = Math.max(Math.min(least, this.#side), Math.min(this.#side * factor, SIDE.most)) / this.#side;
    this.#zoomed = true;
    this.#resize(this.#side * scale);
    this.#window();
    const after = this.#field.getBoundingClientRect();
    this.scrollBy(after.left + (x - before.left) * scale - x, after.top + (y - before.top) * scale - y);
  }

  /**
   * @param {number} right
   * @param {number} down
   */
  scrollBy(right, down) {
    this.frame.scrollBy(Math.round(right), Math.round(down));
    this.#follow();
  }

  /**
   * Scrolls until a cell and its neighbours are in view, or until it is in the middle.
   * @param {number} cell
   */
  reveal(cell, centred = false) {
    const frame = this.frame.getBoundingClientRect();
    const { x, y } = this.centreOf(cell);
    /** @type {(at: number, start: number, length: number) => number} */
    const excess = (at, start, length) => {
      const room = centred ? length / 2 : Math.min(1.5 * this.#side + MARGIN, length / 2);
      return at - Math.max(start + room, Math.min(at, start + length - room));
    };
    this.scrollBy(excess(x, frame.left, frame.width), excess(y, frame.top, frame.height));
  }

  /** @param {number} cell */
  centreOf(cell) {
    const { left, top } = this.#field.getBoundingClientRect();
    const [column, row] = this.#turn(cell % this.#width, Math.floor(cell / this.#width));
    return { x: left + (column + 0.5) * this.#side, y: top + (row + 0.5) * this.#side };
  }

  /** @param {{x: number, y: number}} point */
  cellAt(point) {
    const { left, top } = this.#field.getBoundingClientRect();
    const [x, y] = this.#turn((point.x - left) / this.#side, (point.y - top) / this.#side).map(Math.floor);
    return x >= 0 && y >= 0 && x < this.#width && y < this.#height ? y * this.#width + x : null;
  }

  /**
   * Returns the cell that is so far from `cell` on the screen, or the last one that way.
   * @param {number} cell
   * @param {number} right
   * @param {number} down
   */
  step(cell, right, down) {
    const [byX, byY] = this.#turn(right, down);
    const x = Math.max(0, Math.min((cell % this.#width) + byX, this.#width - 1));
    const y = Math.max(0, Math.min(Math.floor(cell / this.#width) + byY, this.#height - 1));
    return y * this.#width + x;
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  #turn(x, y) {
    return this.#turned ? [y, x] : [x, y];
  }

  /** @param {number} side */
  #resize(side) {
    const [across, down] = this.#turn(this.#width, this.#height);
    this.#side = side;
    this.#field.style.cssText = `--side:${side}px; width:${across * side}px; height:${down * side}px`;
    this.#board.element.classList.toggle("turned", this.#turned);
  }

  /** Keeps the tiles, and the signs of more to see, up with the view. */
  #follow() {
    this.#window();
    const { scrollLeft, scrollTop, scrollWidth, scrollHeight, clientWidth, clientHeight } = this.frame;
    const hidden = {
      left: scrollLeft, right: scrollWidth - clientWidth - scrollLeft,
      up: scrollTop, down: scrollHeight - clientHeight - scrollTop,
    };
    for (const [way, pixels] of Object.entries(hidden)) byId(`more-${way}`).hidden = pixels <= 2 * MARGIN;
  }

  /** Gives tiles to the cells near the view. */
  #window() {
    /** @type {(scrolled: number, seen: number, cells: number) => number[]} */
    const span = (scrolled, seen, cells) => {
      const count = this.#isVast ? Math.min(Math.ceil(seen / this.#side) + BLOCK + 2, cells) : cells;
      const first = BLOCK * Math.floor((scrolled / this.#side - 1) / BLOCK);
      return [Math.max(0, Math.min(first, cells - count)), count];
    };
    const [left, columns] = span(this.frame.scrollLeft, this.frame.clientWidth, this.#width);
    const [top, rows] = span(this.frame.scrollTop, this.frame.clientHeight, this.#height);
    const region = { left, top, columns, rows };
    Object.assign(this.#board.element.style, { left: `${left * this.#side}px`, top: `${top * this.#side}px` });
    if (JSON.stringify(region) === JSON.stringify(this.#board.region)) return;
    this.#board.region = region;
    this.#redraw();
  }
}
