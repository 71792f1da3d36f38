// Show one screen at a time, with its buttons, dialogs and passing remarks.
import { add, byId, keepChildren, setText, showText, typedById } from "../dom.js";
import { inWords } from "./refusals.js";

/** @typedef {{label: string, act: () => unknown, keys?: string[], main?: boolean}} Choice */

const TOAST_MS = 6000;
let toasting = 0;

/**
 * Shows a screen, and gives it the focus if it was not shown already.
 * @param {string} id
 */
export function showScreen(id) {
  const screen = byId(id);
  if (!screen.hidden) return;
  for (const other of document.querySelectorAll("section.screen")) other.toggleAttribute("hidden", other !== screen);
  document.body.dataset.screen = id;
  scrollTo(0, 0);
  /** @type {HTMLElement | null} */ (screen.querySelector("[tabindex]"))?.focus({ preventScroll: true });
}

export function goToMenu() {
  location.hash = "";
}

/** @type {Choice} */
export const TO_MENU = { label: "Menu", act: goToMenu };

/**
 * Buttons are reused by position, so that one keeps the focus when its label changes.
 * @param {HTMLElement} row
 * @param {Choice[]} choices
 */
export function showChoices(row, choices) {
  row.hidden = !choices.length;
  keepChildren(row, choices.length, () => add(row, "button")).forEach((button, index) => {
    const { label, act, keys, main } = choices[index];
    setText(button, label);
    button.className = main ? "main" : "";
    button.title = keys ? `${label} (${keys[0]})` : "";
    button.onclick = () => attempt(act);
  });
}

/**
 * Shows a screen that says why the player cannot go on, and what they can do.
 * @param {string} text
 * @param {Choice[]} choices
 */
export function showNotice(text, ...choices) {
  closeDialogs();
  showReconnecting(false);
  setText(byId("notice-text"), text);
  showChoices(byId("notice-choices"), [...choices, TO_MENU]);
  showScreen("notice");
}

/** @param {boolean} isShown */
export function showReconnecting(isShown) {
  showText(byId("reconnecting"), isShown ? "The connection is lost. Getting you back in…" : "");
}

/** @param {string} text */
export function toast(text) {
  clearTimeout(toasting);
  showText(byId("toast"), text);
  toasting = setTimeout(() => showText(byId("toast"), ""), TOAST_MS);
}

/**
 * Does something, and says why if the server refuses it or cannot be reached.
 * @param {() => unknown} act
 */
export async function attempt(act) {
  try {
    await act();
  } catch (error) {
    toast(inWords(error));
  }
}

/**
 * Returns the value of the button that closed the dialog, or "" after Esc.
 * @param {string} id
 * @returns {Promise<string>}
 */
export function showDialog(id) {
  const dialog = typedById(id, HTMLDialogElement);
  dialog.returnValue = "";
  if (!dialog.open) dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }));
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/**
 * @param {string} question
 * @param {string} verb
 */
export async function confirmed(question, verb) {
  setText(byId("question"), question);
  setText(byId("yes"), verb);
  return (await showDialog("confirm")) === "yes";
}

/**
 * Says whether a key is for the page, and not for the browser, a dialog or a field.
 * @param {KeyboardEvent} event
 */
export function isForPage({ altKey, ctrlKey, metaKey, key, target }) {
  if (altKey || ctrlKey || metaKey || document.querySelector("dialog[open]")) return false;
  return key === "Escape" || !(target instanceof Element && target.matches("input, select"));
}

/** @param {string} id */
export function field(id) {
  return typedById(id, HTMLInputElement);
}
