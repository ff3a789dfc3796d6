// The TV: a canvas, and the same screen as text for a screen reader.

import type { Bytes } from "../bytes";
import { h } from "../dom";
import { PICTURE } from "./core";

const LARGEST_SCALE = 6;

export class Screen {
  readonly #canvas = h("canvas", { "aria-hidden": "true" });
  readonly #text = h("pre", { id: "text", class: "unseen" });
  /** The picture at its own size. */
  readonly #source = h("canvas", { width: `${PICTURE.width}`, height: `${PICTURE.height}` });

  readonly element = h(
    "div",
    {
      class: "screen",
      tabindex: "0",
      role: "application",
      "aria-label": "ZX81 screen and keys",
      "aria-describedby": "text",
    },
    this.#canvas,
    this.#text,
  );

  constructor() {
    new ResizeObserver(() => this.#draw()).observe(this.#canvas);
  }

  show(rgba: Bytes): void {
    const pixels = new Uint8ClampedArray(rgba.buffer, rgba.byteOffset, rgba.length);
    this.#source.getContext("2d")?.putImageData(new ImageData(pixels, PICTURE.width), 0, 0);
    this.#draw();
  }

  describe(text: string): void {
    if (this.#text.textContent !== text) this.#text.textContent = text;
  }

  style(look: string, border: string): void {
    const { dataset } = this.element;
    if (dataset.look === look && dataset.border === border) return;
    Object.assign(dataset, { look, border });
    this.#draw();
  }

  /** Enlarges by the next whole number and lets the browser smooth the rest, which keeps moire out of the greys. */
  #draw(): void {
    const { left, top, width, height } =
      this.element.dataset.border === "hidden" ? PICTURE.paper : { left: 0, top: 0, ...PICTURE };
    const canvas = this.#canvas;
    const fit = Math.min(canvas.clientWidth / width, canvas.clientHeight / height) * devicePixelRatio;
    const scale = Math.min(Math.max(Math.ceil(fit), 1), LARGEST_SCALE);
    if (canvas.width !== width * scale) [canvas.width, canvas.height] = [width * scale, height * scale];
    const context = canvas.getContext("2d");
    if (!context) return;
    context.imageSmoothingEnabled = false;
    context.drawImage(this.#source, left, top, width, height, 0, 0, canvas.width, canvas.height);
  }
}
