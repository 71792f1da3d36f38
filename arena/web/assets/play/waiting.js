// The screen of a room for someone who is not at a board: its invitation, members, rules and results.
/** @import { Member } from "../messages.js" */
/** @import { RoomState } from "./state.js" */
import { byId, setText, typedById } from "../dom.js";
import { fillRows, outcome, progressRows, resultRows, tableRows } from "../standings.js";
import { isolated } from "../words.js";
import { levelName, sizeText } from "./levels.js";
import { HOME } from "./link.js";
import { rulesInFull } from "./rules.js";
import { showScreen } from "./screens.js";

/** @param {RoomState} state */
export function showWaitingRoom(state) {
  const { rules, members, table, name, race, result } = state;
  if (!rules) return;
  setText(byId("room-status"), status(state));
  setText(byId("seats"), `${members.filter(({ role }) => role === "racer").length} of ${rules.seats} seats`);
  fillRows(byId("members"), members.map((member) => ({ name: member.name, detail: describe(member, state) })), name);
  setText(byId("room-level"), levelName(sizeText(rules)));
  setText(byId("room-rules"), rulesInFull(rules));
  byId("race-card").hidden = !race;
  setText(byId("race-title"), result ? `Standings of race ${race}` : `Race ${race}`);
  fillRows(byId("racers"), raceRows(state), name);
  byId("table-card").hidden = !table.length;
  fillRows(byId("table"), tableRows(table), name);
  Object.assign(typedById("projector", HTMLAnchorElement), { href: HOME + state.code, hidden: rules.watchers !== "anyone" });
  showScreen("room");
}

/** @param {RoomState} state */
export function raceRows({ result, current, safeCells }) {
  return result ? resultRows(result.standings, safeCells) : progressRows(current?.racers ?? [], safeCells);
}

/** @param {RoomState} state */
function status({ members, name, phase, result, host, isHost }) {
  const own = members.find((member) => member.name === name);
  const won = result ? `${outcome(result, name)} ` : "";
  if (own?.waiting) return `${won}Every seat is taken, so you are watching. You get a seat when one is free.`;
  if (phase !== "waiting") return own?.role === "racer" ? "A race is on. You play from the next one." : "A race is on, and you are watching.";
  if (isHost) return `${won}You are the host. Start when everyone is in.`;
  const place = own?.role === "racer" ? "You have a seat." : "You are watching.";
  return `${won}${place} ${host ? `${isolated(host)} starts the race.` : "The room has no host."}`;
}

/**
 * @param {Member} member
 * @param {RoomState} state
 */
function describe({ name, role, bot, connected, waiting }, { host }) {
  const watching = waiting ? "waits for a seat" : role === "watcher" && "watching";
  return [name === host && "host", bot && "bot", watching, !connected && "away"].filter(Boolean).join(", ");
}
