// Hands the screen's key events to the player, and leaves the browser those that it needs.

import type { Command, Input } from "./core";

/** The desktop's keys for the same things. */
const SHORTCUTS: Record<string, Command> = { F7: { rewind: true }, F8: "turbo" };
const EDITING_KEYS = /^(Arrow\w+|Enter|Backspace|Delete|Shift|Alt)$/;

export function takeKeys(screen: HTMLElement, send: (input: Input) => void, perform: (command: Command) => void): void {
  // A virtual keyboard may give no code.
  const placeOf = ({ code, key }: KeyboardEvent): string => code || key;

  screen.addEventListener("keydown", (event) => {
    const { key, shiftKey: shift, repeat } = event;
    // Windows reports AltGr as Ctrl and Alt.
    if (event.metaKey || (event.ctrlKey && !event.getModifierState("AltGraph"))) return;
    const shortcut = SHORTCUTS[key];
    if (key === "Escape") return send("cancel");
    if (!shortcut && [...key].length > 1 && !EDITING_KEYS.test(key)) return;
    event.preventDefault();
    if (!shortcut) send({ press: { code: placeOf(event), key, shift, repeat } });
    else if (!repeat) perform(shortcut);
  });

  screen.addEventListener("keyup", (event) => {
    // Firefox would open its menu.
    if (event.key === "Alt") event.preventDefault();
    if (event.key === "F7") perform({ rewind: false });
    // macOS reports no key coming up while Cmd is down.
    send(event.key === "Meta" ? "releaseAll" : { release: placeOf(event) });
  });

  screen.addEventListener("blur", () => send("releaseAll"));
}
