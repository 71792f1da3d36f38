// The page's picture of its room, kept up from what the server says. It holds no rules.
/** @import { Cell, Countdown, Joined, Mark, Member, Message, Opened, OwnBoard, Phase } from "../messages.js" */
/** @import { Race, Request, Result, Revealed, Room, Rules, Status, TableRow } from "../messages.js" */

export const CLOSED = -1;

export class RoomState {
  // The seat.
  code = "";
  token = "";
  name = "";
  solo = false;
  // The room.
  /** @type {Phase} */ phase = "waiting";
  /** @type {string | null} */ host = null;
  /** @type {Member[]} */ members = [];
  /** @type {Rules | null} For the next race. */ rules = null;
  /** @type {TableRow[]} */ table = [];
  /** @type {string[]} */ banned = [];
  // The current race, or the last one.
  race = 0;
  /** @type {Race | null} */ current = null;
  /** @type {Result | null} It is null until that race is over. */ result = null;
  // This seat's board in it, by cell in reading order. `status` is null if there is none.
  /** @type {Status | null} */ status = null;
  numbers = new Int8Array();
  /** @type {Map<number, Mark>} */ marks = new Map();
  /** @type {number | null} */ hit = null;
  opened = 0;
  #clockReadAt = 0;

  get canMove() {
    return this.status === "playing" && this.phase === "racing";
  }

  get isHost() {
    return this.host === this.name;
  }

  get width() {
    return this.current?.rules.width ?? 0;
  }

  get safeCells() {
    const { width = 0, height = 0, mines = 0 } = this.current?.rules ?? {};
    return width * height - mines;
  }

  get standing() {
    return this.result?.standings.find((row) => row.name === this.name);
  }

  /** The race's seconds: below zero in a countdown, and null before a solo game's first open. */
  get clock() {
    const read = this.current?.clock ?? null;
    return read === null || this.result ? read : read + (performance.now() - this.#clockReadAt) / 1000;
  }

  /** @param {readonly number[]} place Its x and y. */
  cellAt([x, y]) {
    return y * this.width + x;
  }

  /**
   * @param {number} cell
   * @returns {Cell}
   */
  placeOf(cell) {
    return [cell % this.width, Math.floor(cell / this.width)];
  }

  /** @param {number} cell */
  isClosed(cell) {
    return this.numbers[cell] === CLOSED;
  }

  /**
   * @param {Message} message
   * @param {Request} [request] The one that it answers.
   */
  apply(message, request) {
    switch (message.type) {
      case "joined": return this.#join(message);
      case "room": return this.#takeRoom(message);
      case "countdown": return this.#countDown(message);
      case "dealt":
        this.phase = "racing";
        return this.#takeRace(message.race, message.current, message.board);
      case "go":
        this.phase = "racing";
        this.#setClock(0);
        return this.#reveal(message.cells);
      case "opened": return this.#open(message);
      case "progress":
        if (this.current) this.current.racers = message.racers;
        return;
      case "result": return this.#finish(message);
      case "ok": return this.#confirm(request);
    }
  }

  /** @param {Joined} joined */
  #join({ code, token, name, solo, room, race, current, board, result }) {
    Object.assign(this, { code, token, name, solo });
    this.#takeRoom(room);
    this.#takeRace(race, current, board);
    this.result = result ?? null;
  }

  /** @param {Room} room */
  #takeRoom({ phase, host, members, rules, table, banned }) {
    Object.assign(this, { phase, host, members, rules, table, banned });
  }

  /** @param {Countdown} countdown */
  #countDown({ race, seconds, rules, start, racers }) {
    const status = /** @type {Status} */ ("playing");
    const board = { rows: ["H".repeat(rules.width * rules.height)], marks: [], status };
    const current = { rules, start, clock: -seconds, racers: racers.map((name) => ({ name, opened: 0, status })) };
    this.phase = "countdown";
    this.#takeRace(race, current, racers.includes(this.name) ? board : undefined);
  }

  /**
   * @param {number} race
   * @param {Race | undefined} current
   * @param {OwnBoard | undefined} board
   */
  #takeRace(race, current, board) {
    Object.assign(this, { race, current: current ?? null, result: null, status: board?.status ?? null });
    this.#clockReadAt = performance.now();
    this.numbers = Int8Array.from([...(board?.rows.join("") ?? "")], (shown) => "012345678".indexOf(shown));
    this.opened = this.numbers.filter((number) => number !== CLOSED).length;
    this.marks = new Map(board?.marks.map(([x, y, mark]) => [this.cellAt([x, y]), mark]));
    this.hit = board?.hit ? this.cellAt(board.hit) : null;
  }

  /** @param {Opened} opened */
  #open({ race, cells, status, hit }) {
    if (race !== this.race) return;
    this.status = status;
    this.hit = hit ? this.cellAt(hit) : null;
    this.#reveal(cells);
    if (this.clock === null) this.#setClock(0); // A solo game has begun.
  }

  /** @param {Revealed[]} cells */
  #reveal(cells) {
    for (const [x, y, number] of cells) {
      const cell = this.cellAt([x, y]);
      if (this.isClosed(cell)) this.opened++;
      this.numbers[cell] = number;
      this.marks.delete(cell);
    }
  }

  /** @param {Request | undefined} request */
  #confirm(request) {
    if (request?.race !== this.race) return;
    if (request.type === "resign") this.status = "resigned";
    if (!request.cell || !request.mark) return;
    const cell = this.cellAt(request.cell);
    if (request.mark === "none") this.marks.delete(cell);
    else if (this.isClosed(cell)) this.marks.set(cell, request.mark);
  }

  /** @param {Result} result */
  #finish(result) {
    this.#setClock(this.clock);
    this.phase = "waiting";
    this.result = result;
    if (this.status) this.status = this.standing?.status ?? this.status;
  }

  /** @param {number | null} seconds */
  #setClock(seconds) {
    if (this.current) this.current.clock = seconds;
    this.#clockReadAt = performance.now();
  }
}
