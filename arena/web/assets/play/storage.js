// What the browser keeps: settings, best times and the tokens of seats. It is one versioned JSON
// value, which is read again before each change because another tab may have changed it.
/** @import { Role } from "../messages.js" */

/**
 * @typedef {"off" | "guard" | "candidates" | "best"} Assist
 * @typedef {{code: string, token: string, name: string}} SavedSeat
 * @typedef {SavedSeat & {level: string, race: number, assisted: boolean, over: boolean}} SavedSolo
 * @typedef {{level: string, kind: string, seconds: number}} BestTime
 * @typedef {ReturnType<typeof defaults>} Stored
 */

const FORMAT = 1;
// Several servers may share a host, each under a path of its own.
const KEY = `minesweeper-arena ${new URL(".", location.href).pathname}`;

function defaults() {
  return {
    format: FORMAT,
    name: "",
    level: "easy",
    safeStart: false,
    noGuess: false,
    questionMarks: true,
    tapChords: false,
    assist: /** @type {Assist} */ ("off"),
    seenHelp: false,
    times: /** @type {BestTime[]} */ ([]),
    rooms: /** @type {(SavedSeat & {role: Role})[]} The latest comes first. */ ([]),
    ladderNames: /** @type {{name: string, token: string}[]} */ ([]),
    solo: /** @type {SavedSolo | null} */ (null),
    ranked: /** @type {SavedSeat | null} */ (null),
  };
}

let latest = defaults();
let trouble = ""; // Once it is set, changes are kept only in `latest`.

/** Says why nothing is being saved, or is empty if all is well. */
export function storageTrouble() {
  return trouble;
}

/** @returns {Readonly<Stored>} */
export function stored() {
  return latest;
}

/** @param {Partial<Stored> | ((now: Stored) => Partial<Stored>)} change */
export function store(change) {
  load();
  latest = { ...latest, ...(typeof change === "function" ? change(latest) : change) };
  withStorage((storage) => storage.setItem(KEY, JSON.stringify(latest)));
}

function load() {
  withStorage((storage) => {
    const text = storage.getItem(KEY);
    if (text === null) return;
    const found = parsed(text);
    if (found?.format > FORMAT) {
      trouble = "This browser's data is from a newer arena. It is left as it is, so nothing new is saved until the server is updated.";
    } else if (isSound(found)) {
      latest = { ...defaults(), ...found };
    } else {
      storage.setItem(`${KEY} damaged`, text);
    }
  });
}

/** @param {string} text */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/** @param {Record<string, unknown> | null} found */
function isSound(found) {
  return found?.format === FORMAT && Object.entries(defaults()).every(([field, usual]) => {
    const value = field in found ? found[field] : usual;
    if (Array.isArray(usual)) return Array.isArray(value) && value.every((item) => item instanceof Object);
    return typeof value === typeof usual;
  });
}

/** @param {(storage: Storage) => void} use */
function withStorage(use) {
  try {
    if (!trouble) use(localStorage);
  } catch {
    trouble = "This browser does not let the page save, so a reload forgets your seat and times. A password keeps a seat.";
  }
}

load();
addEventListener("storage", load);
