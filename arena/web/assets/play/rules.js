// A room's rules: in words, and in the host's editor.
/** @import { Rules } from "../messages.js" */
/** @import { Seat } from "./seat.js" */
import { byId, showText, typedById } from "../dom.js";
import { counted, isolated, minutes } from "../words.js";
import { LevelPicker, levelName, sizeText } from "./levels.js";
import { inWords } from "./refusals.js";
import { field, showDialog } from "./screens.js";

const NUMBERS = /** @type {const} */ (["countdown", "time_limit", "seats", "pace"]);
const SWITCHES = /** @type {const} */ (["safe_start", "play_on", "no_guess"]);
const level = new LevelPicker("rule-level");

/**
 * Gives the rules that matter during a race.
 * @param {Rules} rules
 */
export function rulesInBrief(rules) {
  return [
    `${rules.width}×${rules.height} with ${counted(rules.mines, "mine")}`,
    `${minutes(rules.time_limit ?? 0)} limit`,
    rules.play_on ? "all play on" : "the first finish ends it",
    rules.safe_start && "safe start",
    rules.no_guess && "no guessing",
    rules.pace && `at most ${counted(rules.pace, "open")} a second`,
  ].filter(Boolean).join(", ");
}

/** @param {Rules} rules */
export function rulesInFull(rules) {
  const { watchers, countdown, locked } = rules;
  const who = typeof watchers === "string" ? watchers : watchers.map(isolated).join(", ");
  return `${rulesInBrief(rules)}. The countdown takes ${countdown} s. Who may watch: ${who}.${locked ? " The room is locked." : ""}`;
}

/** @param {Seat} seat */
export function editRules(seat) {
  const { rules } = seat.state;
  if (!rules) return;
  level.value = levelName(sizeText(rules));
  for (const rule of NUMBERS) field(`rule-${rule}`).value = String(rules[rule] ?? "");
  for (const rule of SWITCHES) field(`rule-${rule}`).checked = rules[rule];
  field("rule-watchers").value = [rules.watchers].flat().join(", ");
  showText(byId("rules-error"), "");
  byId("rules-form").onsubmit = async (event) => {
    event.preventDefault();
    try {
      await seat.ask({ type: "configure", rules: editedRules() });
      typedById("rules", HTMLDialogElement).close();
    } catch (error) {
      showText(byId("rules-error"), inWords(error));
    }
  };
  byId("rules-cancel").onclick = () => typedById("rules", HTMLDialogElement).close();
  showDialog("rules");
}

function editedRules() {
  const who = field("rule-watchers").value.trim() || "nobody";
  const isWord = ["anyone", "nobody"].includes(who.toLowerCase());
  return Object.fromEntries([
    ["level", level.value],
    ["watchers", isWord ? who.toLowerCase() : who.split(",").filter((name) => name.trim())],
    ...NUMBERS.map((rule) => [rule, field(`rule-${rule}`).value ? Number(field(`rule-${rule}`).value) : null]),
    ...SWITCHES.map((rule) => [rule, field(`rule-${rule}`).checked]),
  ]);
}
