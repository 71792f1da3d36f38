// The powers that a host has at any time: to remove, ban, lift a ban, lock, and end a race.
/** @import { Request } from "../messages.js" */
/** @import { Seat } from "./seat.js" */
import { byId, setText, typedById } from "../dom.js";
import { isolated } from "../words.js";
import { inWords } from "./refusals.js";
import { confirmed, field, showDialog } from "./screens.js";

/** @param {Seat} seat */
export function offerPowers(seat) {
  const { state } = seat;
  const [whom, banned] = ["whom", "banned"].map((id) => typedById(id, HTMLSelectElement));

  function fill() {
    // A ban also reaches a name in the table whose holder has left.
    const names = new Set([...state.members, ...state.table].map(({ name }) => name));
    names.delete(state.name);
    whom.replaceChildren(...[...names].sort().map((name) => new Option(name, name)));
    banned.replaceChildren(...state.banned.map((name) => new Option(name, name)));
    byId("bans").hidden = !state.banned.length;
    byId("others").hidden = !names.size;
    byId("end").hidden = state.phase === "waiting";
    field("locked").checked = state.rules?.locked ?? false;
  }

  /**
   * @param {Request} request
   * @param {string} done
   */
  async function use(request, done) {
    setText(byId("powers-said"), await seat.ask(request).then(() => done, inWords));
    fill();
  }

  byId("remove").onclick = () => use({ type: "kick", name: whom.value }, `${isolated(whom.value)} is removed.`);
  byId("ban").onclick = async () => {
    const name = whom.value;
    if (!(await confirmed(`Ban ${isolated(name)}? It erases their points.`, "Ban"))) return;
    await use({ type: "kick", name, ban: true }, `${isolated(name)} is banned.`);
  };
  byId("unban").onclick = () => use({ type: "unban", name: banned.value }, `${isolated(banned.value)} may join again.`);
  field("locked").onchange = () => {
    const locked = field("locked").checked;
    use({ type: "configure", rules: { locked } }, locked ? "The room is locked." : "The room is open.");
  };
  byId("end").onclick = () => use({ type: "end", race: state.race }, "The race is over.");
  setText(byId("powers-said"), "");
  fill();
  return showDialog("powers");
}
