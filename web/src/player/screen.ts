// The TV: a canvas, and the same screen as text for a screen reader.

import type { Bytes } from "../bytes";
import { h } from "../dom";
import { PICTURE } from "./core";

const LARGEST_SCALE = 6;
const WHOLE = { left: 0, top: 0, width: PICTURE.width, height: PICTURE.height };

export class Screen {
  readonly #canvas = h("canvas", { "aria-hidden": "true" });
  readonly #text = h("pre", { id: "text", class: "unseen" });
  /** The picture at its own size. */
  readonly #source = h("canvas", { width: `${PICTURE.width}`, height: `${PICTURE.height}` });
  readonly #context = this.#canvas.getContext("2d");
  readonly #sourceContext = this.#source.getContext("2d");
  #area = WHOLE;
  #scale = 1;
  /** The device's pixels to one of CSS, when the scale was chosen. */
  #density = 0;
  #image?: ImageData;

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
    new ResizeObserver(() => this.#fit()).observe(this.#canvas);
  }

  show(rgba: Bytes): void {
    // The module draws in one place, until its memory grows or another machine starts.
    if (this.#image?.data.buffer !== rgba.buffer || this.#image.data.byteOffset !== rgba.byteOffset)
      this.#image = new ImageData(new Uint8ClampedArray(rgba.buffer, rgba.byteOffset, rgba.length), PICTURE.width);
    this.#sourceContext?.putImageData(this.#image, 0, 0);
    if (this.#density === devicePixelRatio) this.#draw();
    else this.#fit();
  }

  describe(text: string): void {
    if (this.#text.textContent !== text) this.#text.textContent = text;
  }

  style(look: string, border: string): void {
    const { dataset } = this.element;
    if (dataset.look === look && dataset.border === border) return;
    Object.assign(dataset, { look, border });
    this.#fit();
  }

  /** Enlarges by the next whole number and lets the browser smooth the rest, which keeps moire out of the greys. */
  #fit(): void {
    const { width, height } = (this.#area = this.element.dataset.border === "hidden" ? PICTURE.paper : WHOLE);
    const canvas = this.#canvas;
    const fit = Math.min(canvas.clientWidth / width, canvas.clientHeight / height) * (this.#density = devicePixelRatio);
    this.#scale = Math.min(Math.max(Math.ceil(fit), 1), LARGEST_SCALE);
    if (canvas.width !== width * this.#scale)
      [canvas.width, canvas.height] = [width * this.#scale, height * this.#scale];
    if (this.#context) this.#context.imageSmoothingEnabled = false;
    this.#draw();
  }

  #draw(): void {
    const { left, top, width, height } = this.#area;
    this.#context?.drawImage(this.#source, left, top, width, height, 0, 0, width * this.#scale, height * this.#scale);
  }
}
