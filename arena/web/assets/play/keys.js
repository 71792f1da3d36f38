// The keys of the player's board. They are the terminal's, except that Tab moves the focus.
import { isForPage } from "./screens.js";

/**
 * @typedef {object} KeyHandlers
 * @property {() => boolean} interrupt It is called for each key, and says whether that used it up.
 * @property {(right: number, down: number) => void} step
 * @property {(key: string) => (() => unknown) | undefined} action
 */

const LEAP = 5;
/** @type {Record<string, [right: number, down: number]>} */
const STEPS = {
  arrowleft: [-1, 0], arrowdown: [0, 1], arrowup: [0, -1], arrowright: [1, 0],
  h: [-1, 0], j: [0, 1], k: [0, -1], l: [1, 0],
};

/** @param {KeyboardEvent} event */
function isForBoard(event) {
  const { key, target } = event;
  const pressesButton = (key === " " || key === "Enter") && target instanceof Element && target.matches("button, a");
  return isForPage(event) && !pressesButton && key !== "Tab" && key !== "Shift";
}

/**
 * @param {KeyHandlers} handlers
 * @param {AbortSignal} signal
 */
export function listenToKeys({ interrupt, step, action }, signal) {
  /** @param {KeyboardEvent} event */
  function take(event) {
    if (!isForBoard(event)) return;
    const { key } = event;
    const way = STEPS[key.toLowerCase()];
    const length = event.shiftKey ? LEAP : 1;
    if (interrupt() && key !== "r") return event.preventDefault();
    const act = way ? () => step(way[0] * length, way[1] * length) : action(key);
    if (!act) return;
    event.preventDefault();
    if (way || !event.repeat) act();
  }
  // This comes before the page's own listener, for which Esc means the menu.
  document.addEventListener("keydown", take, { signal, capture: true });
}
