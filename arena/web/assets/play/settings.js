// The settings and the help.
/** @import { Assist } from "./storage.js" */
import { byId, typedById } from "../dom.js";
import { field, showDialog } from "./screens.js";
import { store, stored } from "./storage.js";

const SWITCHES = /** @type {const} */ (["safeStart", "noGuess", "questionMarks", "tapChords"]);
const assists = typedById("assist", HTMLSelectElement);

export function editSettings() {
  for (const name of SWITCHES) {
    field(name).checked = stored()[name];
    field(name).onchange = () => store({ [name]: field(name).checked });
  }
  assists.value = stored().assist;
  assists.onchange = () => store({ assist: /** @type {Assist} */ (assists.value) });
  return showDialog("settings");
}

export function nextAssist() {
  const all = [...assists.options].map((option) => /** @type {Assist} */ (option.value));
  store(({ assist }) => ({ assist: all[(all.indexOf(assist) + 1) % all.length] }));
}

export function showHelp() {
  const closed = showDialog("help");
  byId("help").scrollTop = 0;
  if (!stored().seenHelp) store({ seenHelp: true });
  return closed;
}

/** Shows the help before the very first game. */
export async function showHelpOnce() {
  if (!stored().seenHelp) await showHelp();
}
