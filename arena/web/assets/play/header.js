// What stands above the player's board: the counter, the face and the clock, and the countdown.
/** @import { RoomState } from "./state.js" */
import { byId, setText, showText } from "../dom.js";
import { minutes } from "../words.js";

/**
 * @param {RoomState} state
 * @param {boolean} tense Whether a pointer is down on a cell, or a move awaits its answer.
 */
export function showHeader(state, tense) {
  const flags = [...state.marks.values()].filter((mark) => mark === "flag").length;
  const left = state.status === "cleared" ? 0 : (state.current?.rules.mines ?? 0) - flags;
  setText(byId("counter"), String(left));
  const moods = { playing: tense ? "tense" : "calm", cleared: "triumphant", exploded: "dead", resigned: "calm", unfinished: "calm" };
  byId("face").dataset.mood = moods[state.status ?? "playing"];
  byId("game").dataset.status = state.status ?? "";
}

/**
 * A board's clock stops with the board, although the race may go on.
 * @param {RoomState} state
 * @param {boolean} isRunning
 */
export function showClock(state, isRunning) {
  const clock = state.clock ?? 0;
  showText(byId("countdown"), state.phase === "countdown" ? String(Math.max(Math.ceil(-clock), 1)) : "");
  const finish = state.standing?.seconds ?? null;
  if (isRunning || finish !== null) setText(byId("clock"), minutes(finish ?? clock));
}
