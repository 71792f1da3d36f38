// The powers that a host has at any time: to remove, ban, lift a ban, lock, and end a race.
/** @import { Request } from "../messages.js" */
/** @import { Seat } from "./seat.js" */
/** @import { RoomState } from "./state.js" */
import { byId, setText, typedById } from "../dom.js";
import { isolated } from "../words.js";
import { inWords } from "./refusals.js";
import { confirmed, field, showDialog } from "./screens.js";

const [whom, banned] = ["whom", "banned"].map((id) => typedById(id, HTMLSelectElement));

/** @param {Seat} seat */
export function offerPowers(seat) {
  /**
   * @param {Request} request
   * @param {string} done
   */
  async function use(request, done) {
    setText(byId("powers-said"), await seat.ask(request).then(() => done, inWords));
  }

  byId("remove").onclick = () => use({ type: "kick", name: whom.value }, `${isolated(whom.value)} is removed.`);
  byId("ban").onclick = async () => {
    const name = whom.value;
    if (!(await confirmed(`Ban ${isolated(name)}? It erases their points.`, "Ban"))) return;
    await use({ type: "kick", name, ban: true }, `${isolated(name)} is banned.`);
  };
  byId("unban").onclick = () => use({ type: "unban", name: banned.value }, `${isolated(banned.value)} may join again.`);
  field("locked").checked = seat.state.rules?.locked ?? false;
  field("locked").onchange = () => {
    const locked = field("locked").checked;
    use({ type: "configure", rules: { locked } }, locked ? "The room is locked." : "The room is open.");
  };
  byId("end").onclick = () => use({ type: "end", race: seat.state.race }, "The race is over.");
  setText(byId("powers-said"), "");
  return showDialog("powers");
}

/**
 * Keeps the dialog up with the room. A ban also reaches a name in the table whose holder has left.
 * @param {RoomState} state
 */
export function updatePowers(state) {
  const others = new Set([...state.members, ...state.table].map(({ name }) => name));
  others.delete(state.name);
  offer(whom, [...others].sort());
  offer(banned, state.banned);
  byId("others").hidden = !others.size;
  byId("bans").hidden = !state.banned.length;
  byId("end").hidden = state.phase === "waiting";
}

/**
 * @param {HTMLSelectElement} select
 * @param {string[]} names
 */
function offer(select, names) {
  const chosen = select.value;
  if (names.join("\n") === [...select.options].map((option) => option.value).join("\n")) return;
  select.replaceChildren(...names.map((name) => new Option(name, name, false, name === chosen)));
}
