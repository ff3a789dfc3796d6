// The Settings tab. The player keeps the machine's settings, and the page its own.

import { h } from "../dom";
import { type Page, element, onView } from "./context";
import * as tools from "./tools";

const KEY = "page";

interface Preferences {
  theme?: string;
  keys?: string;
  muted?: boolean;
}

function setUpPreferences({ player, storage }: Page): void {
  const { theme = "auto", keys = "auto", muted = false } = (storage.getJson(KEY) ?? {}) as Preferences;
  const themes = element<HTMLSelectElement>("theme");
  const layouts = element<HTMLSelectElement>("keys");
  const current = (): string =>
    JSON.stringify({ theme: themes.value, keys: layouts.value, muted: player.speakers.muted });
  document.documentElement.dataset.theme = themes.value = theme;
  player.setAttribute("keys", (layouts.value = keys));
  player.speakers.muted = muted;

  let kept = current();
  const keep = (): void => {
    document.documentElement.dataset.theme = themes.value;
    layouts.value = player.getAttribute("keys") ?? "auto";
    if (current() !== kept) storage.set(KEY, (kept = current()));
  };
  themes.addEventListener("change", keep);
  layouts.addEventListener("change", () => player.setAttribute("keys", layouts.value));
  player.addEventListener("view", keep);
}

export function setUpSettings(page: Page): void {
  const { player } = page;
  setUpPreferences(page);
  const selects = [...document.querySelectorAll<HTMLSelectElement>("#settings select[name]")];
  const joystick = element<HTMLInputElement>("joystick");
  const show = (): void => {
    const { core, view } = player;
    if (!core || !view) return;
    const roms = tools.roms(core).map((path) => h("option", { value: path }, path.replace(/.*\//, "")));
    element("rom").replaceChildren(h("option", { value: "built-in" }, "Built in"), ...roms);
    for (const select of selects) select.value = view.settings[select.name as keyof typeof view.settings];
    joystick.value = view.joystick.join(",");
  };
  onView(player, () => [player.view?.settings, player.view?.joystick], show);
  for (const select of selects) {
    select.addEventListener("change", () => {
      player.perform({ set: { [select.name]: select.value } });
      show();
    });
  }
  joystick.addEventListener("change", () => player.perform({ map: joystick.value }));
}
