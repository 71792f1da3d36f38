// The menu.
import { byId, setText, showText, typedById } from "../dom.js";
import { LevelPicker } from "./levels.js";
import { field, showScreen } from "./screens.js";
import { editSettings } from "./settings.js";
import { storageTrouble, store, stored } from "./storage.js";
import { showTimes } from "./times.js";

const level = new LevelPicker("solo-level");

export function showMenu() {
  const { solo, rooms } = stored();
  const back = typedById("return", HTMLAnchorElement);
  level.value = stored().level;
  byId("continue").hidden = !solo || solo.over;
  setText(byId("continue"), `Continue ${solo?.level ?? ""}`);
  showText(back, rooms.length ? `Back to room ${rooms[0].code}` : "");
  back.href = `#${rooms.at(0)?.code ?? ""}`;
  showText(byId("unsaved"), storageTrouble());
  showScreen("menu");
}

byId("solo-form").onchange = () => {
  if (typedById("solo-form", HTMLFormElement).checkValidity()) store({ level: level.value });
};
byId("solo-form").onsubmit = (event) => {
  event.preventDefault();
  store({ level: level.value });
  location.hash = "/solo/new";
};
byId("join-form").onsubmit = (event) => {
  event.preventDefault();
  // A whole address may be pasted, and its code is at the end.
  location.hash = field("room-code").value.replace(/\s/g, "").split(/[#/]/).filter(Boolean).at(-1) ?? "";
};
byId("show-times").onclick = showTimes;
byId("show-settings").onclick = editSettings;
