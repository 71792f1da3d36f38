// Play ranked games on the server's ladder: no assists, and a clock that never waits.
/** @import { Ladders } from "../messages.js" */
/** @import { Answers } from "./entry.js" */
/** @import { RoomState } from "./state.js" */
import { typedById } from "../dom.js";
import { minutes } from "../words.js";
import { askToEnter, followSeat, returnToSeat } from "./entry.js";
import { GameScreen } from "./game.js";
import { levelName, sizeText } from "./levels.js";
import { HOME } from "./link.js";
import { recordChoice } from "./records.js";
import { isRefusal } from "./refusals.js";
import { confirmed } from "./screens.js";
import { Seat } from "./seat.js";
import { showHelpOnce } from "./settings.js";
import { verdict } from "./solo.js";
import { store, stored } from "./storage.js";

const FORM = {
  title: "Ranked game",
  about: "Every board that you are dealt counts on the ladder. There are no assists, and the clock runs on while you are away. A name is yours from its first use.",
  verb: "Play",
  ranked: true,
};

/**
 * @param {AbortSignal} signal
 * @param {boolean} isNew Whether to ask for a name even if a game is saved.
 */
export async function playRanked(signal, isNew) {
  await showHelpOnce();
  if (signal.aborted) return;
  const seat = (isNew ? null : await savedSeat(signal)) ?? (await askToEnter(FORM, (answers) => claim(answers, signal)));
  const { code, token, name } = seat.state;
  store({ ranked: { code, token, name } });
  history.replaceState(null, "", "#/ranked");
  follow(seat);
}

/**
 * Returns by `join`, which never deals a new game.
 * @param {AbortSignal} signal
 */
async function savedSeat(signal) {
  const { ranked } = stored();
  if (!ranked) return null;
  const { name, code, token } = ranked;
  return returnToSeat(() => new Seat(name, signal).enter({ type: "join", code, token }), signal).catch((error) => {
    if (!isRefusal(error, "no_room", "bad_token")) throw error;
    return null;
  });
}

/**
 * @param {Answers} answers
 * @param {AbortSignal} signal
 */
async function claim({ name, password, ladder }, signal) {
  const key = name.normalize().toLowerCase();
  /** @param {string} token */
  const keep = (token) => store(({ ladderNames }) => ({
    ladderNames: [...ladderNames.filter((other) => other.name !== key), { name: key, token }],
  }));
  // The server adopts this token for a new name, which a lost reply then cannot lose.
  const token = stored().ladderNames.find((other) => other.name === key)?.token ?? newToken();
  keep(token);
  const seat = await new Seat(name, signal).enter({ type: "ranked", level: ladder || undefined, token, password });
  keep(seat.state.token);
  return seat;
}

function newToken() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {Seat} seat */
function follow(seat) {
  const { state } = seat;
  let replaced = 0; // A second `start` for the same game would lose the one that the first had dealt.
  async function deal() {
    if (replaced === state.race) return;
    replaced = state.race;
    await seat.ask({ type: "start" }).catch((error) => {
      replaced = 0;
      throw error;
    });
  }
  const again = { label: "New game", keys: ["Enter"], main: true, act: deal };
  const giveUp = async () => {
    const { race } = state;
    if (await confirmed("Give up? It counts as a loss.", "Give up")) await seat.ask({ type: "resign", race });
  };
  let standing = { race: 0, words: "" };
  const screen = new GameScreen(seat, {
    title: () => `${state.rules ? levelName(sizeText(state.rules), ladderOf(state)) : ""}, ranked`,
    note: () => state.result
      ? { text: `${verdict(state)} ${standing.words}`.trim(), choices: [again, recordChoice(seat)] }
      : { text: `This game counts. It is lost at ${minutes(state.rules?.time_limit ?? 0)}, even if you are away.`, choices: [] },
    tools: () => (state.canMove ? [{ label: "Give up", keys: ["x"], act: giveUp }] : []),
    face: { label: "Give up, or start a new game", keys: ["r"], act: () => (state.result ? again.act() : giveUp()) },
  });
  async function show() {
    const isNewResult = state.result && standing.race !== state.race;
    if (isNewResult) standing = { race: state.race, words: "" };
    screen.show();
    if (!isNewResult) return;
    standing.words = await ladderStanding(state);
    if (!seat.signal.aborted) screen.show();
  }
  followSeat(seat, show, () => store({ ranked: null }));
}

/** @param {RoomState} state */
function ladderOf({ rules }) {
  const ladders = [...typedById("ladder", HTMLSelectElement).options];
  return ladders.find((ladder) => rules && ladder.dataset.size === sizeText(rules))?.value;
}

/** @param {RoomState} state */
async function ladderStanding(state) {
  /** @type {Ladders | null} */
  const all = await fetch(new URL("ladder.json", HOME)).then((reply) => reply.json()).catch(() => null);
  const ladder = all?.ladders.find(({ level }) => level === ladderOf(state));
  const row = ladder?.standings.find(({ name }) => name === state.name);
  return row ? `You have ${row.rank ? `rank ${row.rank}` : "no rank yet"}, with ${row.cleared} of ${row.played} cleared.` : "";
}
