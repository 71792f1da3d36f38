// The two endings: the mine that was hit flickers, or green code rains.
import { byId, typedById } from "../dom.js";

const ENDING_MS = { exploded: 1500, cleared: 3000 };
const LETTER = 18; // In pixels.
const TRAIL = 14; // In letters.
const LETTERS = "0123456789ABCDEF<>*+=";
const stillness = matchMedia("(prefers-reduced-motion: reduce)");
let timer = 0;

/** @param {"exploded" | "cleared"} status */
export function playEnding(status) {
  if (stillness.matches) return;
  byId("game").dataset.ending = status;
  timer = setTimeout(skipEnding, ENDING_MS[status]);
  if (status === "cleared") rain();
  else navigator.vibrate?.([60, 40, 120]);
}

/** Stops the ending, and says whether one was playing. */
export function skipEnding() {
  const wasPlaying = Boolean(byId("game").dataset.ending);
  clearTimeout(timer);
  delete byId("game").dataset.ending;
  return wasPlaying;
}

function rain() {
  const canvas = typedById("rain", HTMLCanvasElement);
  const pen = canvas.getContext("2d");
  const [width, height] = [(canvas.width = canvas.clientWidth), (canvas.height = canvas.clientHeight)];
  const speeds = Array.from({ length: width / LETTER + 1 }, () => 1 + 1.5 * Math.random());
  const began = performance.now();

  function frame() {
    if (!pen || byId("game").dataset.ending !== "cleared") return;
    const fallen = ((performance.now() - began) / ENDING_MS.cleared) * (height / LETTER + TRAIL);
    pen.clearRect(0, 0, width, height);
    pen.font = `bold ${LETTER}px monospace`;
    speeds.forEach((speed, column) => {
      const head = Math.floor(fallen * speed);
      for (let behind = 0; behind < TRAIL; behind++) {
        const row = head - behind;
        pen.fillStyle = behind ? `rgb(46 230 120 / ${1 - behind / TRAIL})` : "#e4ffee";
        pen.fillText(LETTERS[Math.abs(row * row * 7 + column * 13) % LETTERS.length], column * LETTER, row * LETTER);
      }
    });
    requestAnimationFrame(frame);
  }
  frame();
}
