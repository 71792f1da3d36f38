// Find, make and fill in elements. Whatever is written through here is text, and never markup.

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} kind
 */
export function typedById(id, kind) {
  const found = document.getElementById(id);
  if (found instanceof kind) return found;
  throw new TypeError(`The page has no ${kind.name} called ${id}.`);
}

/** @param {string} id */
export function byId(id) {
  return typedById(id, HTMLElement);
}

/**
 * @param {Element} parent
 * @param {string} tag
 */
export function add(parent, tag, className = "", text = "") {
  const element = Object.assign(document.createElement(tag), { className, textContent: text });
  return parent.appendChild(element);
}

/**
 * Gives `parent` exactly `count` children, and keeps those that it has.
 * @param {Element} parent
 * @param {number} count
 * @param {() => void} addOne
 */
export function keepChildren(parent, count, addOne) {
  for (let has = parent.childElementCount; has > count; has--) parent.lastElementChild?.remove();
  for (let has = parent.childElementCount; has < count; has++) addOne();
  return /** @type {HTMLElement[]} */ ([...parent.children]);
}

/**
 * Writing the same text again would clear a selection, and make a screen reader repeat it.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Shows an element with this text, or hides it if there is none.
 * @param {HTMLElement} element
 * @param {string} text
 */
export function showText(element, text) {
  setText(element, text);
  element.hidden = !text;
}
