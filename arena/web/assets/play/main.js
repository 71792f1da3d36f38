// The player's page. The part of its address after "#" says where the player is, so that a reload
// and the browser's Back button both work. That part is never sent, and never holds a token.
import { reenter } from "./entry.js";
import { showMenu } from "./menu.js";
import { playRanked } from "./ranked.js";
import { inWords } from "./refusals.js";
import { joinRoom, openRoom } from "./room.js";
import { closeDialogs, goToMenu, isForPage, showNotice, showReconnecting, toast } from "./screens.js";
import { showHelp } from "./settings.js";
import { playSolo } from "./solo.js";
import { storageTrouble } from "./storage.js";

/** @type {Map<string, (signal: AbortSignal) => unknown>} */
const PLACES = new Map(Object.entries({
  "": showMenu,
  "/solo": (signal) => playSolo(signal, false),
  "/solo/new": (signal) => playSolo(signal, true),
  "/ranked": (signal) => playRanked(signal, false),
  "/ranked/new": (signal) => playRanked(signal, true),
  "/host": openRoom,
}));

let visit = new AbortController();

async function route() {
  visit.abort();
  visit = new AbortController();
  const [{ signal }, place] = [visit, location.hash.slice(1)];
  const go = PLACES.get(place);
  showReconnecting(false);
  closeDialogs();
  try {
    if (go) await go(signal);
    else if (/^[a-z\d]{6}$/i.test(place)) await joinRoom(place.toUpperCase(), signal);
    else showNotice("A room's code is six letters and digits. Check it with the host, and type it in the menu.");
  } catch (error) {
    if (!signal.aborted) showNotice(inWords(error), { label: "Try again", act: reenter });
  }
}

document.addEventListener("keydown", (event) => {
  if (event.defaultPrevented || !isForPage(event)) return;
  if (event.key === "Escape" && location.hash) goToMenu();
  if (event.key === "?") showHelp();
});
for (const button of document.querySelectorAll("[data-help]")) button.addEventListener("click", showHelp);
addEventListener("hashchange", route);
if (location.hash && storageTrouble()) toast(storageTrouble());
route();
