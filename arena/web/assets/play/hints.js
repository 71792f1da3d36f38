// Hints: fetch a proof from the server, and give it away a little at a time.
/** @import { ProofReply, Step } from "../messages.js" */
/** @import { Advisor } from "./advisor.js" */
/** @import { Seat } from "./seat.js" */
import { percent } from "../words.js";

/**
 * @typedef {{text: string, clues?: number[], safe?: number[], mines?: number[], guess?: number | null}} Hint
 *   What to say, and the cells to mark meanwhile.
 */

export class Hints {
  /** @type {Hint[]} The one that is shown, and those to come. */
  #hints = [];
  #opened = 0;
  #seat;
  #state;
  #advisor;
  #onHelp;

  /**
   * @param {Seat} seat
   * @param {Advisor} advisor
   * @param {() => void} onHelp It is called before the player is told anything of the board.
   */
  constructor(seat, advisor, onHelp) {
    this.#seat = seat;
    this.#state = seat.state;
    this.#advisor = advisor;
    this.#onHelp = onHelp;
  }

  /** A hint lasts until a cell opens. */
  get shown() {
    return this.#state.canMove && this.#opened === this.#state.opened ? (this.#hints.at(0) ?? null) : null;
  }

  get hasMore() {
    return this.shown !== null && this.#hints.length > 1;
  }

  /** Gives the next step, or else begins the easiest proof that a cell is safe. */
  async next() {
    if (this.hasMore) this.#hints.shift();
    else await this.explain();
  }

  /**
   * Begins the proof of `cell`, or the easiest one.
   * @param {number} [cell]
   */
  async explain(cell) {
    const { opened } = this.#state;
    this.#hints = await this.#fetch(cell);
    this.#opened = opened;
  }

  dismiss() {
    this.#hints = [];
  }

  /**
   * @param {number | undefined} cell
   * @returns {Promise<Hint[]>}
   */
  async #fetch(cell) {
    const state = this.#state;
    if (!state.opened) return [{ text: "Open any cell: the first is always safe." }];
    if (cell !== undefined && !state.isClosed(cell)) return [{ text: "That cell is open. Ask about a closed one." }];
    const asked = { type: "explain", cell: cell === undefined ? undefined : state.placeOf(cell) };
    const { proof } = /** @type {ProofReply} */ (await this.#seat.ask(asked));
    this.#onHelp();
    if (proof) return this.#inTurn(proof.steps);
    await this.#advisor.analyse();
    const { odds, summary } = this.#advisor;
    if (cell === undefined) return [{ text: summary, guess: odds?.safest }];
    const risk = odds?.risks[cell];
    const chance = risk ? ` Its risk is ${percent(risk)}.` : "";
    return [{ text: `Nothing proves ${state.placeOf(cell)} safe or a mine.${chance}`, guess: cell }];
  }

  /**
   * Returns the numbers to look at, and then each step with all that is settled by then.
   * @param {Step[]} steps
   * @returns {Hint[]}
   */
  #inTurn(steps) {
    /** @type {(some: Step[], part: "numbers" | "safe" | "mines") => number[]} */
    const cells = (some, part) => some.flatMap((step) => step[part]).map((place) => this.#state.cellAt(place));
    const clues = [...new Set(cells(steps, "numbers"))];
    const numbers = clues.length ? [`the circled number${clues.length > 1 ? "s" : ""}`] : [];
    const total = steps.some((step) => step.total) ? ["how many mines are left"] : [];
    const told = steps.map((step, index) => ({
      text: steps.length > 1 ? `Step ${index + 1} of ${steps.length}. ${step.text}` : step.text,
      clues: cells([step], "numbers"),
      safe: cells(steps.slice(0, index + 1), "safe"),
      mines: cells(steps.slice(0, index + 1), "mines"),
    }));
    return [{ text: `Look at ${[...numbers, ...total].join(", and at ")}.`, clues }, ...told];
  }
}
