// Put each refusal into a plain sentence with a way on.
import { sentence } from "../words.js";
import { LinkDown, Refused } from "./link.js";

/** @type {Record<string, string>} */
const SENTENCES = {
  no_room: "No room has that code, or it has closed. Check the code with the host.",
  expired: "The room has closed. Ask the host for a new code, or open a room yourself.",
  locked: "The host has locked this room. Ask them to unlock it, and then try again.",
  banned: "The host has banned that name from this room. Ask them to lift the ban.",
  name_taken: "Someone has that name already. Choose another, or if it is yours, give its password.",
  bad_password: "That name is taken, and that is not its password. Try again, or choose another name.",
  bad_token: "The server no longer knows this seat. Start again from the menu.",
  replaced: "Your seat is now open in another tab or on another device. Play on there, or take it back.",
  not_host: "Only the host may do that, so ask them.",
  no_racers: "Nobody has a seat yet. Wait for a racer to join, and then start.",
  race_running: "A race is running. Try again when it is over.",
  rate_limited: "The server has had too many requests from here. Wait a minute, and then try again.",
};

/** @type {Record<string, string>} What follows the server's own words. */
const WAYS_ON = {
  no_watching: "Ask the host for a seat, and then try again.",
  kicked: "Ask the host before you join again.",
  server_full: "Try again later.",
  server_error: "Try again.",
};

/**
 * Throws `error` on if it is a fault of the page.
 * @param {unknown} error
 */
export function inWords(error) {
  if (error instanceof LinkDown) return "The server does not answer. Check your network, and then try again.";
  if (!(error instanceof Refused)) throw error;
  // A message starts with the field at fault, and may use a rule's name on the wire.
  const own = sentence(error.message.replace(/^(rules|name|race|cells?): /, "").replaceAll("_", " "));
  return SENTENCES[error.code] ?? `${own} ${WAYS_ON[error.code] ?? ""}`.trim();
}

/**
 * @param {unknown} error
 * @param {string[]} codes
 */
export function isRefusal(error, ...codes) {
  return error instanceof Refused && codes.includes(error.code);
}
