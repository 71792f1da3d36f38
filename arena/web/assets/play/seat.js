// Hold a seat across connections: get in, and get back in whenever the link drops.
/** @import { Message, Request } from "../messages.js" */
import { Link, LinkDown, Refused } from "./link.js";
import { RoomState } from "./state.js";

const WAIT_MS = { first: 200, longest: 4000 };
const FINAL = ["replaced", "kicked", "expired"];
const RETRYABLE = ["rate_limited", "server_full", "server_error"];

export class Seat {
  state = new RoomState();
  connected = false;
  /** Whether to let go of the connection while the page is hidden, which stops a solo clock. */
  restsWhenHidden = false;
  onChange = () => {};
  /** @type {(why: Refused) => void} The seat is gone, and this page will not try to get it back. */
  onEnd = () => {};
  /** @type {Link | null} */
  #link = null;
  #life = new AbortController();
  #wake = () => {};
  #name;

  /**
   * @param {string} name
   * @param {AbortSignal} signal It closes the connection, and leaves the seat as it is.
   */
  constructor(name, signal) {
    this.#name = name;
    if (signal.aborted) this.close();
    signal.addEventListener("abort", () => this.close(), { signal: this.signal });
    addEventListener("online", () => this.#hurry(), { signal: this.signal });
    document.addEventListener("visibilitychange", () => this.#followVisibility(), { signal: this.signal });
  }

  /** It is aborted once the page has let go of the seat. */
  get signal() {
    return this.#life.signal;
  }

  /**
   * Gets in by `create`, `join`, `solo` or `ranked`. Throws `Refused` or `LinkDown`.
   * @param {Request} request
   */
  async enter(request) {
    try {
      await this.#connect(request);
    } catch (error) {
      this.close();
      throw error;
    }
    this.#stay(request);
    return this;
  }

  /**
   * Returns the reply, or throws `Refused` or `LinkDown`. Nothing is ever sent twice.
   * @param {Request} request
   */
  async ask(request) {
    if (!this.#link || !this.connected) throw new LinkDown();
    return this.#link.ask(request);
  }

  close() {
    this.#life.abort();
    this.#link?.close();
    this.#wake();
  }

  /** @param {Request} request */
  async #connect(request) {
    if (this.signal.aborted) throw new LinkDown();
    const link = new Link(request.code ?? "", (message, asked) => this.#hear(message, asked));
    this.#link = link;
    await link.greet(this.#name);
    await link.ask(request).catch((error) => {
      const wasFreed = error instanceof Refused && error.code === "bad_token" && request.role;
      if (!wasFreed) throw error;
      return link.ask({ ...request, token: undefined });
    });
  }

  /** @param {Request} entry */
  async #stay({ role, password }) {
    while (!this.signal.aborted) {
      const link = this.#link;
      if (link?.isUp) await new Promise((resolve) => (link.onDown = () => resolve(null)));
      this.connected = false;
      if (!this.signal.aborted) this.onChange();
      for (let wait = WAIT_MS.first; !this.connected; wait = Math.min(2 * wait, WAIT_MS.longest)) {
        await this.#pause(wait * (0.5 + Math.random() / 2)); // This spreads out the returns.
        if (this.signal.aborted) return;
        const { code, token } = this.state;
        await this.#connect({ type: "join", code, token, role, password }).catch((error) => this.#fail(error));
      }
    }
  }

  /** @param {number} milliseconds */
  #pause(milliseconds) {
    return new Promise((resolve) => {
      this.#wake = () => resolve(null);
      if (!(this.restsWhenHidden && document.hidden)) setTimeout(resolve, milliseconds);
    });
  }

  /** The phone has woken or found a network, so an old link may be dead and a new one may work. */
  #hurry() {
    this.#link?.doubt();
    this.#wake();
  }

  #followVisibility() {
    if (!document.hidden) this.#hurry();
    else if (this.restsWhenHidden) this.#link?.close();
  }

  /** @param {unknown} error */
  #fail(error) {
    this.#link?.close();
    if (error instanceof Refused && !RETRYABLE.includes(error.code)) this.#end(error);
  }

  /** @param {Refused} why */
  #end(why) {
    this.close();
    this.onEnd(why);
  }

  /**
   * @param {Message} message
   * @param {Request} [request]
   */
  #hear(message, request) {
    if (message.type === "closing" && FINAL.includes(message.reason)) {
      return this.#end(new Refused(message.reason, message.message));
    }
    this.connected ||= message.type === "joined";
    if (!this.connected) return; // Whatever comes before `joined` is in it too.
    this.state.apply(message, request);
    this.onChange();
  }
}
