// Name levels, and let the player pick one. The server's template lists the named ones.
/** @import { Size } from "../messages.js" */
import { byId, typedById } from "../dom.js";
import { field } from "./screens.js";

const SIDES = ["width", "height", "mines"];
const named = [...typedById("solo-level", HTMLSelectElement).options].filter((option) => option.value);

/** @param {Size} size */
export function sizeText({ width, height, mines }) {
  return `${width}x${height}/${mines}`;
}

/**
 * Returns the name of a size such as "9x9/10". Two names may share one, so `chosen` comes first.
 * @param {string} size
 */
export function levelName(size, chosen = "") {
  const names = named.filter((option) => option.dataset.size === size).map((option) => option.value);
  return names.includes(chosen) ? chosen : (names[0] ?? size);
}

/** The controls that the template's `level_picker` makes. */
export class LevelPicker {
  /** @param {string} id */
  constructor(id) {
    this.select = typedById(id, HTMLSelectElement);
    this.custom = byId(`${id}-custom`);
    this.sides = SIDES.map((side) => field(`${id}-${side}`));
    this.select.addEventListener("change", () => this.#showCustom());
  }

  /** A level's name, or "WxH/M". */
  get value() {
    const [width, height, mines] = this.sides.map((side) => Number(side.value));
    return this.select.value || sizeText({ width, height, mines });
  }

  set value(level) {
    const size = /^(\d+)x(\d+)\/(\d+)$/.exec(level);
    this.select.value = size ? "" : level;
    size?.slice(1).forEach((number, index) => (this.sides[index].value = number));
    this.#showCustom();
  }

  #showCustom() {
    this.custom.hidden = Boolean(this.select.value);
    for (const side of this.sides) side.disabled = Boolean(this.select.value);
  }
}
