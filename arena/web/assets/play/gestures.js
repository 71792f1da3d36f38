// Tell taps, holds, drags and pinches apart. Once a pointer has moved or a second has joined it,
// nothing is opened or marked until all have lifted.
/** @import { Viewport } from "./viewport.js" */
import { byId } from "../dom.js";

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {object} Handlers
 * @property {(cell: number) => boolean} canMark
 * @property {(cell: number | null) => void} press A pointer is down on that cell, or none is.
 * @property {(cell: number) => void} tap
 * @property {(cell: number) => void} mark
 * @property {(cell: number) => void} chord
 * @property {(tile: EventTarget | null) => number | null} cellOf
 */

const HOLD_MS = 350;
const VIBRATION_MS = 25;
const SLOP = 10; // A pointer that moves by more pixels than this is dragging.
const CLICK_MS = 700; // A click this soon after a pointer lifted is that pointer's own.
const [LEFT, MIDDLE, RIGHT] = [0, 1, 2];
const BOTH_BUTTONS = 3;

export class Gestures {
  /** @type {Map<number, Point>} */
  #pointers = new Map();
  /** @type {{cell: number | null, button: number} | null} What may yet be a tap or a hold. */
  #press = null;
  #holding = 0;
  #liftedAt = -Infinity;
  #viewport;
  #handlers;

  /**
   * @param {Viewport} viewport
   * @param {Handlers} handlers
   * @param {AbortSignal} signal
   */
  constructor(viewport, handlers, signal) {
    this.#viewport = viewport;
    this.#handlers = handlers;
    const [{ frame }, options] = [viewport, { signal, passive: false }];
    frame.addEventListener("pointerdown", (event) => this.#down(event), options);
    frame.addEventListener("pointermove", (event) => this.#move(event), options);
    frame.addEventListener("pointerup", (event) => this.#up(event), options);
    frame.addEventListener("pointercancel", (event) => this.#up(event), options);
    frame.addEventListener("contextmenu", (event) => event.preventDefault(), options);
    frame.addEventListener("click", (event) => this.#click(event), options);
    frame.addEventListener("wheel", (event) => this.#wheel(event), options);
    signal.addEventListener("abort", () => this.#stopHolding());
  }

  /** @param {PointerEvent} event */
  #down(event) {
    const point = { x: event.clientX, y: event.clientY };
    if (event.isPrimary) this.#pointers.clear(); // No other pointer of its kind is down.
    this.#pointers.set(event.pointerId, point);
    this.#viewport.frame.setPointerCapture(event.pointerId);
    this.#release();
    if (this.#pointers.size > 1) return;
    const cell = this.#viewport.cellAt(point);
    const button = event.ctrlKey ? RIGHT : event.button; // That is a Mac's right click.
    this.#press = { cell, button };
    if (cell === null || button === RIGHT) return;
    if (button === MIDDLE) event.preventDefault();
    if (button === LEFT && this.#handlers.canMark(cell)) this.#startHolding(cell);
    this.#handlers.press(cell);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const before = this.#pointers.get(event.pointerId);
    const now = { x: event.clientX, y: event.clientY };
    if (this.#press && event.buttons === BOTH_BUTTONS) {
      this.#press.button = MIDDLE;
      this.#stopHolding();
    }
    if (!before || (this.#press && this.#isStill(before, now, event.pointerType))) return;
    this.#release();
    this.#pointers.set(event.pointerId, now);
    const { size } = this.#pointers;
    this.#viewport.scrollBy((before.x - now.x) / size, (before.y - now.y) / size);
    const other = [...this.#pointers.values()].find((point) => point !== now);
    if (!other || distance(before, other) < SLOP) return;
    const middle = { x: (now.x + other.x) / 2, y: (now.y + other.y) / 2 };
    this.#viewport.zoom(distance(now, other) / distance(before, other), middle);
  }

  /**
   * A quick hand moves a mouse as it clicks, so a mouse may roam within its cell.
   * @param {Point} start
   * @param {Point} now
   * @param {string} kind
   */
  #isStill(start, now, kind) {
    return distance(start, now) <= SLOP || (kind === "mouse" && this.#viewport.cellAt(now) === this.#press?.cell);
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const press = this.#press;
    this.#pointers.delete(event.pointerId);
    this.#liftedAt = event.timeStamp;
    if (press && press.cell !== null && event.type === "pointerup") {
      const { tap, chord, mark } = this.#handlers;
      [tap, chord, mark][press.button]?.(press.cell);
    }
    this.#release();
  }

  /**
   * A screen reader may click a cell with no pointer.
   * @param {MouseEvent} event
   */
  #click(event) {
    const cell = this.#handlers.cellOf(event.target);
    if (cell !== null && event.timeStamp - this.#liftedAt > CLICK_MS) this.#handlers.tap(cell);
  }

  /**
   * A pinch on a touchpad comes as a wheel with Ctrl.
   * @param {WheelEvent} event
   */
  #wheel(event) {
    if (!event.ctrlKey) return;
    event.preventDefault();
    const turn = Math.max(-20, Math.min(event.deltaY, 20));
    this.#viewport.zoom(Math.exp(-turn / 100), { x: event.clientX, y: event.clientY });
  }

  /** @param {number} cell */
  #startHolding(cell) {
    const { x, y } = this.#viewport.centreOf(cell);
    byId("ring").style.cssText = `left:${x}px; top:${y}px; --hold:${HOLD_MS}ms`;
    byId("ring").hidden = false;
    this.#holding = setTimeout(() => {
      this.#release();
      navigator.vibrate?.(VIBRATION_MS);
      this.#handlers.mark(cell);
    }, HOLD_MS);
  }

  #stopHolding() {
    clearTimeout(this.#holding);
    byId("ring").hidden = true;
  }

  #release() {
    if (!this.#press) return;
    this.#press = null;
    this.#stopHolding();
    this.#handlers.press(null);
  }
}

/**
 * @param {Point} one
 * @param {Point} other
 */
function distance(one, other) {
  return Math.hypot(one.x - other.x, one.y - other.y);
}
