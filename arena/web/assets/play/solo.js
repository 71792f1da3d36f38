// Play alone, in one room that is kept from game to game and from visit to visit.
/** @import { Note } from "./game.js" */
/** @import { RoomState } from "./state.js" */
/** @import { SavedSolo } from "./storage.js" */
import { followSeat, returnToSeat } from "./entry.js";
import { GameScreen } from "./game.js";
import { levelName, sizeText } from "./levels.js";
import { recordChoice } from "./records.js";
import { isRefusal } from "./refusals.js";
import { toast } from "./screens.js";
import { Seat } from "./seat.js";
import { showHelpOnce } from "./settings.js";
import { store, stored } from "./storage.js";
import { noteTime } from "./times.js";

const NAME = "player"; // For someone who has never had to give one.

/**
 * @param {AbortSignal} signal
 * @param {boolean} isNew Whether to deal a new game even if one is saved.
 */
export async function playSolo(signal, isNew) {
  await showHelpOnce();
  let seat = await savedSeat(signal, isNew);
  if (!seat) seat = await new Seat(stored().name || NAME, signal).enter({ type: "solo", rules: chosenRules() });
  else if (isNew) await deal(seat);
  history.replaceState(null, "", "#/solo");
  new SoloGames(seat).follow();
}

/**
 * @param {AbortSignal} signal
 * @param {boolean} isNew
 */
async function savedSeat(signal, isNew) {
  const { solo } = stored();
  if (!solo) return null;
  const { name, code, token } = solo;
  try {
    return await returnToSeat(() => new Seat(name, signal).enter({ type: "join", code, token }), signal);
  } catch (error) {
    if (!isRefusal(error, "no_room", "bad_token")) throw error;
    if (!isNew && !solo.over) toast("The server no longer has your saved game, so here is a new one.");
    return null;
  }
}

function chosenRules() {
  const { level, safeStart, noGuess } = stored();
  return { level, safe_start: safeStart, no_guess: noGuess };
}

/** @param {Seat} seat */
async function deal(seat) {
  await seat.ask({ type: "configure", rules: chosenRules() });
  await seat.ask({ type: "start" });
}

/**
 * Says how a game for one player ended.
 * @param {RoomState} state
 */
export function verdict({ standing, status, opened, safeCells }) {
  if (typeof standing?.seconds === "number") return `Cleared in ${standing.seconds.toFixed(2)} s.`;
  return `${status === "exploded" ? "You hit a mine" : "The game ended"}, with ${opened} of ${safeCells} safe cells open.`;
}

class SoloGames {
  #comparison = ""; // How this game's time compares with the best.

  /** @param {Seat} seat */
  constructor(seat) {
    this.seat = seat;
    this.again = { label: "New game", act: () => deal(seat) };
  }

  follow() {
    const { state } = this.seat;
    const screen = new GameScreen(this.seat, {
      title: () => (state.current ? levelName(sizeText(state.current.rules), stored().solo?.level) : ""),
      note: () => this.#note(),
      tools: () => [],
      face: { ...this.again, keys: ["r"] },
      onHelp: () => stored().solo?.assisted || this.#save({ assisted: true }),
    });
    const show = () => {
      this.#keepScore();
      screen.show();
    };
    this.seat.restsWhenHidden = true;
    followSeat(this.seat, show, () => store({ solo: null }));
  }

  #keepScore() {
    const { code, token, name, race, result, standing, current } = this.seat.state;
    const { solo, level } = stored();
    if (solo?.code !== code || solo.race !== race) {
      store({ solo: { code, token, name, race, level, assisted: false, over: false } });
    }
    if (!result) this.#comparison = "";
    if (!result || stored().solo?.over) return;
    if (current && typeof standing?.seconds === "number") {
      this.#comparison = noteTime(current.rules, stored().solo?.assisted ?? false, standing.seconds);
    }
    this.#save({ over: true });
  }

  /** @param {Partial<SavedSolo>} change */
  #save(change) {
    store(({ solo }) => ({ solo: solo && { ...solo, ...change } }));
  }

  /** @returns {Note} */
  #note() {
    const { state } = this.seat;
    if (!state.result) return { text: state.opened ? "" : "Open any cell: the first is always safe.", choices: [] };
    const choices = [{ ...this.again, keys: ["Enter"], main: true }, recordChoice(this.seat)];
    return { text: `${verdict(state)} ${this.#comparison}`.trim(), choices };
  }
}
