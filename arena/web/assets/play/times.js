// Keep and show the best time of each level, apart for each kind of game.
/** @import { Rules } from "../messages.js" */
import { add, byId } from "../dom.js";
import { levelName, sizeText } from "./levels.js";
import { showDialog } from "./screens.js";
import { store, stored } from "./storage.js";

/** @type {Record<string, string>} A stored kind is some of these keys, joined by "+". */
const KIND_WORDS = { classic: "classic", safe_start: "safe start", no_guess: "no guessing", assisted: "assisted" };

/**
 * Notes a time, and returns a sentence that compares it with the best of its kind.
 * @param {Rules} rules
 * @param {boolean} assisted
 * @param {number} seconds
 */
export function noteTime(rules, assisted, seconds) {
  const helps = [rules.safe_start && "safe_start", rules.no_guess && "no_guess", assisted && "assisted"];
  const [level, kind] = [sizeText(rules), helps.filter(Boolean).join("+") || "classic"];
  let best = seconds;
  store(({ times }) => {
    const before = times.find((time) => time.level === level && time.kind === kind);
    best = Math.min(seconds, before?.seconds ?? seconds);
    return { times: [...times.filter((time) => time !== before), { level, kind, seconds: best }] };
  });
  return best < seconds ? `Your best (${kindWords(kind)}) is ${best.toFixed(2)} s.` : `A new best (${kindWords(kind)})!`;
}

export function showTimes() {
  const rows = stored().times.map(({ level, kind, seconds }) => [levelName(level), kindWords(kind), `${seconds.toFixed(2)} s`]);
  byId("times-rows").replaceChildren();
  for (const row of rows.sort()) {
    const line = add(byId("times-rows"), "tr");
    for (const text of row) add(line, "td", "", text);
  }
  byId("no-times").hidden = rows.length > 0;
  return showDialog("times");
}

/** @param {string} kind */
function kindWords(kind) {
  return kind.split("+").map((part) => KIND_WORDS[part]).join(", ");
}
