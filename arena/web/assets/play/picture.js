// Choose the look of each cell of the player's own board.
/** @import { Look } from "../board.js" */
/** @import { Advisor } from "./advisor.js" */
/** @import { Hint } from "./hints.js" */
/** @import { RoomState } from "./state.js" */
import { LOOKS, NUMBERS, marked, oddsLook } from "../board.js";

/** @type {WeakMap<object, Set<number>>} */
const minesOfResults = new WeakMap();

/**
 * @param {RoomState} state
 * @param {Advisor} advisor
 * @param {{hint: Hint | null, pressed: Set<number | null>, questioned: number[], cursor: number}} extras
 * @returns {(cell: number) => Look}
 */
export function picture(state, advisor, { hint, pressed, questioned, cursor }) {
  const plain = state.canMove || state.phase === "countdown" ? inPlay(state, advisor) : finished(state);
  const [clues, safe, mines] = [hint?.clues, hint?.safe, hint?.mines].map((cells) => new Set(cells));
  const safest = advisor.marksCells ? advisor.odds?.safest : null;
  return (cell) => {
    let look = state.isClosed(cell) ? plain(cell) : NUMBERS[state.numbers[cell]];
    if (clues.has(cell)) look = marked(look, "clue", "in the hint");
    if (safe.has(cell)) look = marked(state.marks.get(cell) === "flag" ? LOOKS.wrongFlag : LOOKS.safe, "settled");
    if (mines.has(cell)) look = marked(LOOKS.proven, "settled");
    if (cell === safest) look = marked(look, "safest", "the lowest risk");
    if (cell === hint?.guess || questioned.includes(cell)) look = marked(look, "safest", "in question");
    if (pressed.has(cell) && state.isClosed(cell)) look = marked(look, "pressed");
    return cell === cursor ? marked(look, "cursor") : look;
  };
}

/**
 * @param {RoomState} state
 * @param {Advisor} advisor
 * @returns {(cell: number) => Look}
 */
function inPlay(state, advisor) {
  const start = !state.solo && state.current?.start ? state.cellAt(state.current.start) : null;
  const { marksCells } = advisor;
  const risks = advisor.assist === "best" ? advisor.odds?.risks : null;
  return (cell) => {
    const [mark, risk] = [state.marks.get(cell), risks?.[cell]];
    if (mark === "flag") return marksCells && advisor.safe.has(cell) ? marked(LOOKS.flag, "safe", "but proven safe") : LOOKS.flag;
    if (marksCells && advisor.safe.has(cell)) return LOOKS.safe;
    if (marksCells && advisor.mines.has(cell)) return LOOKS.proven;
    if (mark === "question") return LOOKS.question;
    if (risk) return oddsLook(Math.max(1, Math.min(Math.round(100 * risk), 99)));
    return cell === start ? LOOKS.start : LOOKS.closed;
  };
}

/**
 * Until a race is over, a racer who is out sees only the mine that they hit.
 * @param {RoomState} state
 * @returns {(cell: number) => Look}
 */
function finished(state) {
  const mines = minesOf(state);
  return (cell) => {
    const mark = state.marks.get(cell);
    if (cell === state.hit) return LOOKS.hit;
    if (state.status === "cleared") return LOOKS.flag;
    if (mark === "flag") return mines && !mines.has(cell) ? LOOKS.wrongFlag : LOOKS.flag;
    if (mines?.has(cell)) return LOOKS.mine;
    return mark ? LOOKS.question : LOOKS.closed;
  };
}

/** @param {RoomState} state */
function minesOf(state) {
  const { result } = state;
  if (!result) return null;
  if (!minesOfResults.has(result)) minesOfResults.set(result, new Set(result.mines.map((place) => state.cellAt(place))));
  return minesOfResults.get(result);
}
