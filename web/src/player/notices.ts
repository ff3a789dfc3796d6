// Messages over the foot of the picture: the player's, and the script's own.

import { button, h } from "../dom";
import type { View } from "./core";

export class Notices {
  readonly #news = h("div", { role: "status" });
  readonly #errors = h("div", { role: "alert" });
  readonly #work = h("div");
  readonly element = h("div", { class: "notices" }, this.#work, this.#errors, this.#news);
  readonly #dismiss: () => void;
  readonly #rewind: () => void;
  #view?: View;
  #own?: string;

  constructor(dismiss: () => void, rewind: () => void) {
    [this.#dismiss, this.#rewind] = [dismiss, rewind];
  }

  follow(view: View): void {
    this.#view = view;
    this.#show();
  }

  /** Shows an error until it is dismissed, or with none puts it away. */
  fail(text?: string): void {
    this.#own = text;
    this.#show();
  }

  /** Shows a bar, and gives the function that moves it from 0 to 1. */
  begin(what: string, cancel: () => void): (done: number) => void {
    const bar = h("progress", { "aria-label": what });
    this.#work.replaceChildren(h("p", {}, h("span", {}, what), bar, button("Cancel", cancel)));
    return (done) => (bar.value = done);
  }

  end(): void {
    this.#work.replaceChildren();
  }

  #show(): void {
    const texts = (isError: boolean): string[] =>
      (this.#view?.messages ?? []).filter((it) => it.isError === isError).map((it) => it.text);
    const close = (): HTMLElement => button("×", this.#dismiss, { "aria-label": "Dismiss" });
    const offer = (text: string): HTMLElement[] =>
      this.#view?.hasCrashed && text !== this.#own ? [button("Rewind", this.#rewind, { class: "offer" })] : [];
    const errors = this.#own === undefined ? texts(true) : [this.#own, ...texts(true)];
    reconcile(this.#errors, errors, (text) =>
      h("p", { class: "error" }, h("span", { tabindex: "0" }, text), ...offer(text), close()),
    );
    reconcile(this.#news, texts(false), (text) => h("p", {}, h("span", {}, text)));
  }
}

/** A line that stays is left alone, or a screen reader would say it again. */
function reconcile(region: HTMLElement, texts: string[], make: (text: string) => HTMLElement): void {
  const missing = new Set(texts);
  for (const line of [...region.children]) {
    if (!missing.delete(line.firstChild?.textContent ?? "")) line.remove();
  }
  region.append(...[...missing].map(make));
}
