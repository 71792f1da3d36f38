// The assists: keep the server's analysis up with the board, and put it into words.
/** @import { Analysis } from "../messages.js" */
/** @import { Seat } from "./seat.js" */
import { counted, percent } from "../words.js";
import { inWords } from "./refusals.js";
import { stored } from "./storage.js";

/**
 * @typedef {{cells: number[], reason: string, mine?: number, hasProof: boolean}} Objection Why
 *   Guard would not open `cells`. `mine` is the one of them that is a proven mine.
 * @typedef {{opened: number, risks: (number | null)[], safe: number, tooLarge: boolean,
 *   safest: number | null}} Odds `safest` has the lowest risk, if a guess is needed.
 */

const RETRY_MS = 1000;

export class Advisor {
  // Odds change with every move, but a proof holds for the rest of the game.
  /** @type {Set<number>} */ safe = new Set();
  /** @type {Set<number>} */ mines = new Set();
  /** @type {Odds | null} */ #odds = null;
  /** @type {Promise<void> | null} */ #asking = null;
  #trouble = "";
  #retryAt = 0;
  #seat;
  #state;
  #race;
  #allowed;
  #redraw;

  /**
   * @param {Seat} seat
   * @param {boolean} allowed
   * @param {() => void} redraw
   */
  constructor(seat, allowed, redraw) {
    this.#seat = seat;
    this.#state = seat.state;
    this.#race = seat.state.race;
    this.#allowed = allowed;
    this.#redraw = redraw;
  }

  /** The assist that is at work now. */
  get assist() {
    const { canMove, opened, race } = this.#state;
    return this.#allowed && canMove && opened && race === this.#race ? stored().assist : "off";
  }

  get marksCells() {
    return this.assist === "candidates" || this.assist === "best";
  }

  /** The odds of the board as it stands. Within a game, the count of open cells tells positions apart. */
  get odds() {
    return this.#odds?.opened === this.#state.opened ? this.#odds : null;
  }

  /** Asks for the odds if an assist needs them. It asks for one analysis at a time. */
  keepUp() {
    if (this.assist !== "off" && performance.now() >= this.#retryAt) this.analyse();
  }

  /** Waits until the odds are those of the board as it stands, or cannot be had. */
  async analyse() {
    if (this.odds) return;
    await (this.#asking ??= this.#ask().finally(() => {
      this.#asking = null;
      this.#redraw();
    }));
    if (!this.#trouble && this.#state.canMove && this.#state.race === this.#race) await this.analyse();
  }

  /**
   * Returns why Guard would not open `cells`. It waits only if one of them is not proven yet.
   * @param {number[]} cells
   * @param {string} called What the answer calls the riskiest of them.
   * @returns {Promise<Objection | null>}
   */
  async objection(cells, called) {
    const isHarmless = () => this.assist === "off" || cells.every((cell) => this.safe.has(cell));
    const provenMine = () => cells.find((cell) => this.mines.has(cell));
    if (!isHarmless() && provenMine() === undefined) await this.analyse();
    if (isHarmless()) return null;
    const [mine, odds] = [provenMine(), this.odds];
    if (mine !== undefined) return { cells, mine, hasProof: true, reason: `${called} is certainly a mine.` };
    if (!odds) return { cells, hasProof: false, reason: `the server could not check ${called}.` };
    if (!odds.safe) return null;
    const risk = Math.max(...cells.map((cell) => odds.risks[cell] ?? 0));
    const guess = risk ? `a ${percent(risk)} risk` : "a guess";
    return { cells, hasProof: true, reason: `${called} is ${guess}, and another cell is proven safe.` };
  }

  /**
   * Returns the next safe cell after `cursor`, or else the one with the lowest risk.
   * @param {number} cursor
   */
  suggestion(cursor) {
    if (!this.marksCells) return null;
    const safe = [...this.safe].filter((cell) => this.#state.isClosed(cell)).sort((a, b) => a - b);
    return safe.find((cell) => cell > cursor) ?? safe[0] ?? this.odds?.safest ?? null;
  }

  /** Says how things stand, whether or not an assist is on. */
  get summary() {
    const { odds } = this;
    if (!odds) return this.#trouble ? `No analysis. ${this.#trouble}` : "Thinking…";
    if (odds.tooLarge) return "This position is too large to count, so only what is proven is known.";
    if (odds.safest !== null) {
      const lowest = percent(odds.risks[odds.safest] ?? 0);
      return `No cell is provably safe. The lowest risk is ${lowest}, at ${this.#state.placeOf(odds.safest)}.`;
    }
    return this.marksCells ? `${counted(odds.safe, "cell")} proven safe.` : "A safe cell can be proven.";
  }

  async #ask() {
    const { opened } = this.#state;
    try {
      const analysis = /** @type {Analysis} */ (await this.#seat.ask({ type: "analyze" }));
      this.#trouble = "";
      if (opened === this.#state.opened) this.#take(analysis);
    } catch (error) {
      this.#trouble = inWords(error);
      this.#retryAt = performance.now() + RETRY_MS;
      setTimeout(this.#redraw, RETRY_MS + 10);
    }
  }

  /** @param {Analysis} analysis */
  #take({ probabilities, safe, mines, too_large }) {
    const risks = probabilities.flat();
    for (const place of safe) this.safe.add(this.#state.cellAt(place));
    for (const place of mines) this.mines.add(this.#state.cellAt(place));
    const lowest = risks.reduce((/** @type {number} */ least, risk) => Math.min(least, risk ?? 1), 1);
    const safest = safe.length || too_large || lowest === 1 ? null : risks.indexOf(lowest);
    this.#odds = { opened: this.#state.opened, risks, safe: safe.length, tooLarge: too_large, safest };
  }
}
