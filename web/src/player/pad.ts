// A pad of just the keys that the game uses. The player finds them, by trying each on a fork of the machine.

import { h } from "../dom";
import type { Input, View } from "./core";
import { onHold } from "./hold";
import { keyButton, legend } from "./keyboard";

const CONTROLS = [
  ["left", "◀\uFE0E"],
  ["down", "▼"],
  ["up", "▲"],
  ["right", "▶\uFE0E"],
  ["fire", "●"],
] as const;
/** A key may lead to a part of the game with other keys, which has begun by this time. */
const SEARCH_DELAY_MS = 1000;
/** Searches cost battery, so each that finds nothing new adds to the delay, up to this many times. */
const MOST_DELAYS = 10;

export class Pad {
  readonly #stick = h("div", { class: "stick" });
  readonly #keys = h("div", { class: "keys" });
  readonly #hint = h("p", { class: "hint" });
  readonly element = h(
    "div",
    { class: "pad", role: "group", "aria-label": "Game pad" },
    this.#stick,
    this.#hint,
    this.#keys,
  );
  readonly #send: (input: Input) => void;
  readonly #search: () => void;
  /** Keys are only added, so that none vanishes from under a finger. */
  readonly #found = new Set<string>();
  #delays = 0;
  #timer?: ReturnType<typeof setTimeout>;
  #wasPlaying = false;
  #isSearching = false;

  constructor(send: (input: Input) => void, search: () => void) {
    this.#send = send;
    this.#search = search;
  }

  /** Call this when another program starts. */
  clear(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#found.clear();
    this.#stick.replaceChildren();
    this.#keys.replaceChildren();
    this.#wasPlaying = false;
  }

  update(view: View, isShown: boolean): void {
    const isPlaying = isShown && !view.editing;
    if (isPlaying && !this.#wasPlaying) this.#delays = 0;
    this.#isSearching = view.isFindingKeys;
    if (isPlaying && (!this.#wasPlaying || view.down.length > 0)) this.#searchSoon();
    this.#wasPlaying = isPlaying;

    for (const key of view.gameKeys) {
      if (!this.#found.has(key)) this.#delays = 1;
      this.#found.add(key);
    }
    view.joystick.forEach((key, control) => {
      if (view.hasJoystickPort || (key !== null && (view.isMapped || this.#found.has(key))))
        this.#addControl(control, key ?? "");
    });
    for (const key of this.#found) this.#addKey(key);

    const isEmpty = !this.element.querySelector("button");
    this.#hint.textContent = isEmpty
      ? view.isFindingKeys
        ? "Finding the game's keys…"
        : "No key does anything just now."
      : "";
    if (isEmpty && isPlaying) this.#searchSoon();
    for (const button of this.element.querySelectorAll("button")) {
      button.classList.toggle("held", view.down.includes(button.dataset.key ?? ""));
    }
  }

  #searchSoon(): void {
    this.#timer ??= setTimeout(
      () => {
        this.#timer = undefined;
        if (this.#isSearching) return this.#searchSoon();
        this.#delays++;
        this.#search();
      },
      SEARCH_DELAY_MS * Math.min(this.#delays, MOST_DELAYS),
    );
  }

  #addControl(control: number, key: string): void {
    const [name, sign] = CONTROLS[control] ?? CONTROLS[0];
    const old = this.element.querySelector<HTMLElement>(`.${name}`);
    if (old?.dataset.key === key) return;
    old?.remove();
    const attributes = { type: "button", class: `key ${name}`, "data-key": key, "aria-label": `${name} ${key}` };
    const button = h("button", attributes, legend("gives", sign), legend("name", key));
    onHold(button, (down) => this.#send({ joystick: { control, down } }));
    (name === "fire" ? this.#keys : this.#stick).append(button);
  }

  #addKey(key: string): void {
    if (this.element.querySelector(`[data-key="${key}"]`)) return;
    const button = keyButton(key, this.#send);
    button.append(legend("gives", key));
    const later = [...this.#keys.querySelectorAll("button")].find(
      (other) => order(other.dataset.key ?? "") > order(key),
    );
    this.#keys.insertBefore(button, later ?? null);
  }
}

/** Digits, letters, and then keys with longer names. */
const order = (key: string): string => `${key.length}${key}`;
