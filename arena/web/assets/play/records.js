// Save a finished game's record as a file, for `arena replay`.
/** @import { RecordReply } from "../messages.js" */
/** @import { Choice } from "./screens.js" */
/** @import { Seat } from "./seat.js" */
import { toast } from "./screens.js";

const DOWNLOAD_MS = 60_000;

/**
 * @param {Seat} seat
 * @returns {Choice}
 */
export function recordChoice(seat) {
  return { label: "Save record", keys: ["v"], act: () => saveRecord(seat) };
}

/** @param {Seat} seat */
async function saveRecord(seat) {
  const { code, race } = seat.state;
  const { record } = /** @type {RecordReply} */ (await seat.ask({ type: "record", race }));
  const href = URL.createObjectURL(new Blob([`${JSON.stringify(record)}\n`], { type: "application/json" }));
  const download = `${code}-${race}.json`;
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
  toast(`To step through the game, run: arena replay ${download}`);
}
