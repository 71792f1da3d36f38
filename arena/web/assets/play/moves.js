// Send the player's opens and marks in order, so that a thumb waits for neither the server nor Guard.
/** @import { Mark } from "../messages.js" */
/** @import { Advisor, Objection } from "./advisor.js" */
/** @import { Seat } from "./seat.js" */
import { LinkDown } from "./link.js";
import { inWords, isRefusal } from "./refusals.js";
import { stored } from "./storage.js";

export class Moves {
  /** @type {Objection | null} Guard's question, until it is answered. */
  objection = null;
  /** Why the last move did nothing. */
  remark = "";
  /** @type {{opens: number | null, make: () => Promise<unknown>}[]} */
  #waiting = [];
  #seat;
  #state;
  #race;
  #advisor;
  #redraw;

  /**
   * @param {Seat} seat
   * @param {Advisor} advisor
   * @param {() => void} redraw
   */
  constructor(seat, advisor, redraw) {
    this.#seat = seat;
    this.#state = seat.state;
    this.#race = seat.state.race;
    this.#advisor = advisor;
    this.#redraw = redraw;
  }

  /** The cells whose opening has not been answered yet. */
  get pending() {
    return new Set(this.#waiting.map((move) => move.opens));
  }

  /**
   * Opens a closed cell.
   * @param {number} cell
   */
  open(cell) {
    this.#add(cell, async () => {
      if (this.#state.marks.get(cell) === "flag") this.remark = "That cell is flagged. Take the flag off to open it.";
      else if (this.#state.isClosed(cell)) await this.#openPastGuard([cell], "that cell");
    });
  }

  /**
   * Opens the neighbours of a number that has all its flags.
   * @param {number} cell
   */
  chord(cell) {
    this.#add(null, async () => {
      const state = this.#state;
      const closed = this.#neighbours(cell).filter((near) => state.isClosed(near));
      const others = closed.filter((near) => state.marks.get(near) !== "flag");
      const [number, flags] = [state.numbers[cell], closed.length - others.length];
      if (state.isClosed(cell) || !others.length) return;
      if (flags === number) await this.#openPastGuard(others, "a cell of that chord");
      else this.remark = `A chord needs as many flags as its number: that ${number} has ${flags}.`;
    });
  }

  /** @param {number} cell */
  mark(cell) {
    this.#add(null, async () => {
      const mark = this.#state.marks.get(cell);
      const next = mark === "flag" && stored().questionMarks ? "question" : mark ? "none" : "flag";
      if (this.#state.isClosed(cell)) await this.#setMark(cell, next);
    });
  }

  /** Opens the cells that Guard asked about. */
  overrule() {
    const cells = this.objection?.cells ?? [];
    this.objection = null;
    this.#add(null, () => this.#send(cells));
  }

  eraseUnwantedQuestions() {
    if (stored().questionMarks) return;
    for (const [cell, mark] of this.#state.marks) {
      if (mark === "question") this.#add(null, () => this.#setMark(cell, "none"));
    }
  }

  /**
   * @param {number | null} opens
   * @param {() => Promise<unknown>} make
   */
  #add(opens, make) {
    if (this.#state.canMove && this.#seat.connected && this.#waiting.push({ opens, make }) === 1) this.#run();
  }

  async #run() {
    while (this.#waiting.length) {
      try {
        if (this.#state.canMove && this.#state.race === this.#race) await this.#waiting[0].make();
      } catch (error) {
        const isShownAnyway = error instanceof LinkDown || isRefusal(error, "stale", "not_racing");
        if (!isShownAnyway) this.remark = inWords(error);
      }
      this.#waiting.shift();
      if (this.objection) this.#waiting = []; // They were made in the belief that the cell had opened.
      this.#redraw();
    }
  }

  /**
   * @param {number[]} cells
   * @param {string} called
   */
  async #openPastGuard(cells, called) {
    this.objection = await this.#advisor.objection(cells, called);
    if (!this.objection) await this.#send(cells);
  }

  /** @param {number[]} cells */
  #send(cells) {
    return this.#seat.ask({ type: "open", race: this.#race, cells: cells.map((cell) => this.#state.placeOf(cell)) });
  }

  /**
   * @param {number} cell
   * @param {Mark} mark
   */
  #setMark(cell, mark) {
    return this.#seat.ask({ type: "mark", race: this.#race, cell: this.#state.placeOf(cell), mark });
  }

  /** @param {number} cell */
  #neighbours(cell) {
    const { width, numbers } = this.#state;
    const x = cell % width;
    const sideways = [-1, 0, 1].filter((by) => x + by >= 0 && x + by < width);
    const around = [-width, 0, width].flatMap((row) => sideways.map((by) => cell + row + by));
    return around.filter((near) => near !== cell && near >= 0 && near < numbers.length);
  }
}
