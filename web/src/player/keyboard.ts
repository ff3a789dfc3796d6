// The drawn keyboard. Each key shows what it gives at the present cursor.

import { glyph, h } from "../dom";
import type { Cap, Input, View } from "./core";
import { onHold } from "./hold";

const COLUMNS = 10;
const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -COLUMNS, ArrowDown: COLUMNS };

/** A word that the style sheet can shrink to fit, by its length. */
export function legend(className: string, text: string): HTMLElement {
  const span = h("span", { class: className }, text);
  span.style.setProperty("--letters", `${text.length}`);
  return span;
}

export function keyButton(key: string, send: (input: Input) => void): HTMLButtonElement {
  const button = h("button", { type: "button", class: "key", "data-key": key });
  onHold(button, (down, pointer) => send(down ? { touch: { key, pointer } } : { lift: pointer }));
  return button;
}

export class Keyboard {
  readonly element = h("div", { class: "keyboard", role: "toolbar", "aria-label": "ZX81 keyboard" });
  readonly #send: (input: Input) => void;
  #buttons: HTMLButtonElement[] = [];
  #mode = "";

  constructor(send: (input: Input) => void) {
    this.#send = send;
    this.element.addEventListener("keydown", (event) => this.#moveFocus(event));
  }

  update(view: View, caps: () => Cap[]): void {
    const mode = `${view.cursor} ${view.shift}`;
    if (mode !== this.#mode) this.#label(caps(), view.shift);
    this.#mode = mode;
    this.element.classList.toggle("shifted", view.shift);
    for (const button of this.#buttons) button.classList.toggle("held", view.down.includes(button.dataset.key ?? ""));
  }

  /** The buttons stay, since fingers may be on them. */
  #label(caps: Cap[], shift: boolean): void {
    caps.forEach((cap, index) => {
      const button = (this.#buttons[index] ??= this.element.appendChild(keyButton(cap.key, this.#send)));
      const isPlain = cap.gives === cap.key && !cap.glyph;
      button.tabIndex = index === 0 ? 0 : -1;
      button.ariaLabel = isPlain ? cap.key : `${cap.key}: ${cap.gives}`;
      if (cap.key === "SHIFT") button.ariaPressed = `${shift}`;
      // The style sheet draws it, so that it is no part of the key's name.
      const withShift = legend("with-shift", shift ? "" : cap.shifted);
      withShift.dataset.text = withShift.textContent;
      withShift.replaceChildren();
      button.replaceChildren(
        legend("name", isPlain || cap.key.length > 1 ? "" : cap.key),
        " ",
        withShift,
        cap.glyph ? glyph(cap.glyph) : legend("gives", cap.gives),
      );
    });
  }

  /** The keyboard is one stop for Tab, and the arrows move within it. */
  #moveFocus(event: KeyboardEvent): void {
    const step = STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    const from = event.target as HTMLButtonElement;
    const to = this.#buttons[this.#buttons.indexOf(from) + step];
    if (!to) return;
    [from.tabIndex, to.tabIndex] = [-1, 0];
    to.focus();
  }
}
