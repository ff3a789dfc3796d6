// The buttons under the picture.

import { button, h, shape } from "../dom";
import type { Command, View } from "./core";
import { onHold } from "./hold";

/** What is drawn under the picture. */
export type Keys = "keyboard" | "pad" | "none";

const ICONS = {
  pause: "M6 5h4v14H6zM14 5h4v14h-4z",
  play: "M7 4.5v15L20 12z",
  rewind: "M12 6v12l-9-6zM21 6v12l-9-6z",
  turbo: "M12 6v12l9-6zM3 6v12l9-6z",
  restart: "M12 4a8 8 0 1 1-8 8h2.4A5.6 5.6 0 1 0 12 6.4V9.5L7 5.2 12 1z",
  sound: "M3 9h4l5-4v14l-5-4H3zM14.5 8a5 5 0 0 1 0 8zM15 3.5a9 9 0 0 1 0 17v-2.2a7 7 0 0 0 0-12.6z",
  muted: "M3 9h4l5-4v14l-5-4H3zM15 11h7v2h-7z",
  keyboard: "M2 6h20v12H2zM5 9v2h2V9zM9 9v2h2V9zM13 9v2h2V9zM17 9v2h2V9zM7 14v2h10v-2z",
  pad: "M7 6h10a6 6 0 0 1 0 12H7A6 6 0 0 1 7 6zM6 9v2H4v2h2v2h2v-2h2v-2H8V9zM17.5 9v2.5H20V9zM14.5 12.5V15H17v-2.5z",
  full: "M4 4h6v2H6v4H4zM14 4h6v6h-2V6h-4zM4 14h2v4h4v2H4zM18 14h2v6h-6v-2h4z",
};

export interface Actions {
  perform: (command: Command) => void;
  toggleSound: () => void;
  toggleKeys: (keys: Keys) => void;
  toggleFullScreen: () => void;
}

const icon = (name: keyof typeof ICONS): SVGElement => shape(ICONS[name], 24, `icon icon-${name}`);

function tool(label: string, name: keyof typeof ICONS, onClick: () => void): HTMLButtonElement {
  return button(icon(name), onClick, { "aria-label": label, title: label });
}

export class Toolbar {
  readonly element = h("div", { class: "toolbar", role: "group", "aria-label": "ZX81 controls" });
  readonly #status = h("span", { class: "status" });
  readonly #toggles: Record<"pause" | "turbo" | "mute" | "keyboard" | "pad", HTMLButtonElement>;

  constructor({ perform, toggleSound, toggleKeys, toggleFullScreen }: Actions) {
    const { pause, turbo, mute, keyboard, pad } = (this.#toggles = {
      pause: tool("Pause", "pause", () => perform("pause")),
      turbo: tool("Turbo", "turbo", () => perform("turbo")),
      mute: tool("Mute", "sound", toggleSound),
      keyboard: tool("Keyboard", "keyboard", () => toggleKeys("keyboard")),
      pad: tool("Game pad", "pad", () => toggleKeys("pad")),
    });
    pause.append(icon("play"));
    mute.append(icon("muted"));
    const rewind = h(
      "button",
      { type: "button", "aria-label": "Rewind, while held", title: "Rewind, while held" },
      icon("rewind"),
    );
    onHold(rewind, (down) => perform({ rewind: down }));
    const restart = tool("Restart", "restart", () => perform("restart"));
    const full = tool("Full screen", "full", toggleFullScreen);
    full.hidden = !document.fullscreenEnabled;
    this.element.append(pause, rewind, turbo, restart, this.#status, mute, keyboard, pad, full);
  }

  update(view: View, keys: Keys, mute: boolean): void {
    const on = { pause: view.paused, turbo: view.turbo, mute, keyboard: keys === "keyboard", pad: keys === "pad" };
    for (const [name, toggle] of Object.entries(this.#toggles)) toggle.ariaPressed = `${on[name as keyof typeof on]}`;
    this.#status.textContent = view.isFindingKeys ? "" : view.status;
  }
}
