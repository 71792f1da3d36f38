// One WebSocket to the server: requests and their replies, pushes, and the heartbeat.
/** @import { Message, Request, Welcome } from "../messages.js" */

/** The player's page, under whatever path a proxy gave it. */
export const HOME = new URL(".", location.href);

const BEAT_MS = 3000;
const SILENT_BEATS = 4; // A phone that has lost its network gets no other sign of it.

/** The server refused a request, or ended the seat. `code` is the error code or the reason. */
export class Refused extends Error {
  /**
   * @param {string} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/** The connection was lost before the reply came. */
export class LinkDown extends Error {}

export class Link {
  /** @type {Map<number, {request: Request, resolve: (reply: Message) => void, reject: (error: Error) => void}>} */
  #waiting = new Map();
  #lastId = 0;
  #silentBeats = 0;
  #heartbeat = setInterval(() => this.#beat(), BEAT_MS);
  #socket;
  #hear;
  isUp = true;
  onDown = () => {};

  /**
   * @param {string} code The room, by which a proxy may route, or "" if there is none yet.
   * @param {(message: Message, request?: Request) => void} hear
   */
  constructor(code, hear) {
    this.#hear = hear;
    this.#socket = new WebSocket(`${HOME.href.replace("http", "ws")}${code}`, "arena.json");
    this.#socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    this.#socket.onclose = () => this.close();
    this.#socket.onopen = () => this.#waiting.forEach(({ request }, id) => this.#send(request, id));
  }

  /** @param {string} name */
  async greet(name) {
    const { limits } = /** @type {Welcome} */ (await this.ask({ type: "hello", protocol: 1, name }));
    clearInterval(this.#heartbeat);
    if (this.isUp) this.#heartbeat = setInterval(() => this.#beat(), Math.min(BEAT_MS, 400 * limits.idle_seconds));
  }

  /**
   * Returns the reply, or throws `Refused` or `LinkDown`.
   * @param {Request} request
   * @returns {Promise<Message>}
   */
  ask(request) {
    return new Promise((resolve, reject) => {
      if (!this.isUp) return reject(new LinkDown());
      this.#waiting.set(++this.#lastId, { request, resolve, reject });
      this.#send(request, this.#lastId);
    });
  }

  /** Gives up on the link sooner, unless the server answers now. */
  doubt() {
    this.#silentBeats = Math.max(this.#silentBeats, SILENT_BEATS - 1);
    this.#send({ type: "ping" });
  }

  close() {
    if (!this.isUp) return;
    this.isUp = false;
    clearInterval(this.#heartbeat);
    this.#socket.onmessage = null;
    this.#socket.close();
    for (const { reject } of this.#waiting.values()) reject(new LinkDown());
    this.onDown();
  }

  /**
   * @param {Request} request
   * @param {number} [id]
   */
  #send(request, id) {
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify({ ...request, id }));
  }

  /** @param {Message & {re?: number}} message */
  #receive(message) {
    this.#silentBeats = 0;
    const asked = this.#waiting.get(message.re ?? 0);
    this.#waiting.delete(message.re ?? 0);
    if (message.type === "error") return asked?.reject(new Refused(message.code, message.message));
    asked?.resolve(message);
    if (asked || message.type !== "ok") this.#hear(message, asked?.request);
  }

  #beat() {
    if (++this.#silentBeats > SILENT_BEATS) this.close();
    else this.#send({ type: "ping" });
  }
}
