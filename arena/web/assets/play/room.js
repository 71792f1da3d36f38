// Open or join a shared room, and go back and forth between its waiting room and its races.
/** @import { Role } from "../messages.js" */
/** @import { Note } from "./game.js" */
/** @import { Choice } from "./screens.js" */
import { byId } from "../dom.js";
import { showInvitation } from "../invitation.js";
import { fillRows, outcome } from "../standings.js";
import { askToEnter, followSeat, returnToSeat } from "./entry.js";
import { GameScreen } from "./game.js";
import { offerPowers, updatePowers } from "./host.js";
import { HOME } from "./link.js";
import { recordChoice } from "./records.js";
import { inWords, isRefusal } from "./refusals.js";
import { editRules, rulesInBrief } from "./rules.js";
import { attempt, closeDialogs, confirmed, goToMenu, showChoices } from "./screens.js";
import { Seat } from "./seat.js";
import { showHelpOnce } from "./settings.js";
import { store, stored } from "./storage.js";
import { raceRows, showWaitingRoom } from "./waiting.js";

const MOST_ROOMS = 50; // Of those whose tokens are kept.

/** @param {AbortSignal} signal */
export async function openRoom(signal) {
  const form = { title: "Open a room", about: "You will be its host, and get a code to share.", verb: "Open the room" };
  const seat = await askToEnter(form, ({ name, password, role }) =>
    new Seat(name, signal).enter({ type: "create", role, password }));
  history.replaceState(null, "", `#${seat.state.code}`);
  new SharedRoom(seat).follow();
}

/**
 * Returns to this browser's seat in the room, or else asks for a name.
 * @param {string} code
 * @param {AbortSignal} signal
 */
export async function joinRoom(code, signal) {
  const saved = stored().rooms.find((room) => room.code === code);
  let error = "";
  if (saved) {
    const { name, token, role } = saved;
    try {
      const seat = await returnToSeat(() => new Seat(name, signal).enter({ type: "join", code, token, role }), signal);
      return new SharedRoom(seat).follow();
    } catch (refusal) {
      if (signal.aborted) return;
      if (isRefusal(refusal, "no_room", "banned")) forget(code);
      error = inWords(refusal);
    }
  }
  const form = { title: `Room ${code}`, about: "Type a name for the others to see.", verb: "Join", error };
  const seat = await askToEnter(form, ({ name, password, role }) =>
    new Seat(name, signal).enter({ type: "join", code, role, password }));
  new SharedRoom(seat).follow();
}

/** @param {string} code */
function forget(code) {
  store(({ rooms }) => ({ rooms: rooms.filter((room) => room.code !== code) }));
}

class SharedRoom {
  #savedToken = "";
  #raceSeen = 0;
  #raceLeft; // The last race whose board the player has put away.

  /** @param {Seat} seat */
  constructor(seat) {
    this.seat = seat;
    this.state = seat.state;
    this.#raceLeft = seat.state.result ? seat.state.race : 0;
    this.powers = { label: "Host", keys: ["c"], act: () => offerPowers(seat) };
    this.game = new GameScreen(seat, {
      title: () => `Race ${this.state.race} in ${this.state.code}`,
      note: () => this.#note(),
      tools: () => this.#tools(),
    });
  }

  follow() {
    followSeat(this.seat, () => this.#show(), () => forget(this.state.code));
    byId("leave").onclick = () => attempt(() => this.#leave());
    showInvitation(HOME, this.state.code);
    if (this.state.phase === "waiting") showHelpOnce();
  }

  #show() {
    const { state } = this;
    if (state.token !== this.#savedToken) this.#saveSeat();
    if (state.isHost) updatePowers(state);
    if (state.status && state.race !== this.#raceSeen) closeDialogs();
    this.#raceSeen = state.race;
    if (state.status && state.race !== this.#raceLeft) {
      fillRows(byId("progress"), raceRows(state), state.name);
      return this.game.show();
    }
    this.game.close();
    showChoices(byId("room-choices"), this.#choices());
    showWaitingRoom(state);
  }

  #saveSeat() {
    const { code, token, name, members } = this.state;
    const own = members.find((member) => member.name === name);
    /** @type {Role} */
    const role = own?.role === "watcher" && !own.waiting ? "watcher" : "racer";
    store(({ rooms }) => ({
      rooms: [{ code, token, name, role }, ...rooms.filter((room) => room.code !== code)].slice(0, MOST_ROOMS),
    }));
    this.#savedToken = token;
  }

  /** @returns {Choice[]} */
  #choices() {
    const { isHost, phase, result } = this.state;
    const between = [
      { label: "Start the race", main: true, act: () => this.seat.ask({ type: "start" }) },
      { label: "Rules", act: () => editRules(this.seat) },
    ];
    return [
      ...(isHost && phase === "waiting" ? between : []),
      ...(isHost ? [this.powers] : []),
      ...(result ? [recordChoice(this.seat)] : []),
    ];
  }

  /** @returns {Choice[]} */
  #tools() {
    const resign = { label: "Resign", keys: ["x"], act: () => this.#resign() };
    return [...(this.state.canMove ? [resign] : []), ...(this.state.isHost ? [this.powers] : [])];
  }

  /** @returns {Note} */
  #note() {
    const { current, phase, status, opened, result, standing, name, isHost } = this.state;
    if (status === "playing" && current) {
      const begin = opened ? "" : "Go! Open the gold star: it is safe.";
      return { text: phase === "countdown" ? `Get ready: ${rulesInBrief(current.rules)}.` : begin, choices: [] };
    }
    const time = typeof standing?.seconds === "number" ? ` in ${standing.seconds.toFixed(2)} s` : "";
    const ends = { cleared: `You cleared it${time}.`, exploded: "You hit a mine.", resigned: "You resigned.", unfinished: "", playing: "" };
    const own = ends[status ?? "playing"];
    const toRoom = { label: "Standings and table", keys: ["Enter"], main: !isHost, act: () => this.#putBoardAway() };
    if (!result) return { text: `${own} The others are still racing.`, choices: [toRoom, ...this.#tools()] };
    const next = { label: "Next race", main: true, act: () => this.seat.ask({ type: "start" }) };
    return { text: `${own} ${outcome(result, name)}`.trim(), choices: [toRoom, isHost ? next : recordChoice(this.seat)] };
  }

  #putBoardAway() {
    this.#raceLeft = this.state.race;
    this.#show();
  }

  async #resign() {
    const { race } = this.state;
    if (await confirmed("Resign this race? You keep your seat.", "Resign")) await this.seat.ask({ type: "resign", race });
  }

  async #leave() {
    const loss = this.state.isHost ? "You stop being its host." : "You give up your place in it.";
    if (!(await confirmed(`Leave the room? ${loss}`, "Leave"))) return;
    await this.seat.ask({ type: "leave" });
    forget(this.state.code);
    this.seat.close();
    goToMenu();
  }
}
