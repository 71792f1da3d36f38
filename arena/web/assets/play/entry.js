// Get a player into a seat, and say so when they are out of it.
/** @import { Role } from "../messages.js" */
/** @import { Seat } from "./seat.js" */
import { byId, setText, showText, typedById } from "../dom.js";
import { LinkDown } from "./link.js";
import { inWords, isRefusal } from "./refusals.js";
import { field, showNotice, showReconnecting, showScreen } from "./screens.js";
import { store, stored } from "./storage.js";

/**
 * @typedef {{name: string, password?: string, role: Role, ladder: string}} Answers
 * @typedef {{title: string, about: string, verb: string, ranked?: boolean, error?: string}} Form
 */

const RETRY_MS = 2000;

/**
 * Shows the form until `enter` lets the player in. It never returns if they go elsewhere.
 * @param {Form} form
 * @param {(answers: Answers) => Promise<Seat>} enter
 * @returns {Promise<Seat>}
 */
export function askToEnter({ title, about, verb, ranked = false, error = "" }, enter) {
  const button = typedById("enter", HTMLButtonElement);
  const ladders = typedById("ladder", HTMLSelectElement);
  setText(byId("entry-title"), title);
  setText(byId("entry-about"), about);
  setText(button, verb);
  showText(byId("entry-error"), error);
  byId("watch-row").hidden = ranked;
  byId("ladder-row").hidden = !ranked || ladders.length < 2;
  field("name").value = stored().name;
  button.disabled = false;
  showScreen("entry");
  field("name").focus();
  return new Promise((resolve) => {
    byId("entry-form").onsubmit = async (event) => {
      event.preventDefault();
      const [name, password] = [field("name").value.trim(), field("password").value || undefined];
      button.disabled = true;
      try {
        const seat = await enter({ name, password, role: field("watch").checked ? "watcher" : "racer", ladder: ladders.value });
        store({ name: seat.state.name });
        field("password").value = "";
        resolve(seat);
      } catch (refusal) {
        showText(byId("entry-error"), inWords(refusal));
      }
      button.disabled = false;
    };
  });
}

/**
 * Returns to a saved seat, and keeps trying while the server does not answer.
 * @param {() => Promise<Seat>} enter
 * @param {AbortSignal} signal
 */
export async function returnToSeat(enter, signal) {
  for (;;) {
    try {
      return await enter();
    } catch (error) {
      if (signal.aborted || !(error instanceof LinkDown || isRefusal(error, "rate_limited", "server_full", "server_error"))) throw error;
      showNotice(error instanceof LinkDown ? "The server does not answer. This page keeps trying." : inWords(error));
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

/**
 * Shows a seat now and whenever it changes, until it ends.
 * @param {Seat} seat
 * @param {() => void} show
 * @param {() => void} forget It is called if the seat is gone for good.
 */
export function followSeat(seat, show, forget) {
  seat.onChange = () => {
    showReconnecting(!seat.connected);
    show();
  };
  seat.onEnd = (why) => {
    if (why.code === "replaced") return showNotice(inWords(why), { label: "Take it back", main: true, act: reenter });
    forget();
    const isGame = seat.state.solo && why.code !== "kicked";
    showNotice(isGame ? "The server no longer has that game." : inWords(why), { label: seat.state.solo ? "New game" : "Join again", act: reenter });
  };
  if (!seat.signal.aborted) seat.onChange();
}

/** Goes afresh to wherever the address points. */
export function reenter() {
  dispatchEvent(new HashChangeEvent("hashchange"));
}
