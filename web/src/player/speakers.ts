// Plays the machine's samples end to end. Unlike a worklet, this also works from a file and over plain HTTP.

import type { Bytes } from "../bytes";
import { SAMPLE_RATE } from "./core";

/** Seconds of sound that are queued after a gap. */
const LEAD = 0.06;
/** Past this the sound's clock has fallen behind, or the machine is in turbo, and samples are dropped. */
const LONGEST_QUEUE = 0.2;

export class Speakers {
  muted = false;
  #context?: AudioContext;
  /** The sample of the context's time at which the queue ends. */
  #end = 0;

  /** Browsers allow sound only after a key or a tap, so call this on each. */
  unlock(): void {
    if (this.muted || typeof AudioContext === "undefined") return;
    this.#context ??= new AudioContext({ sampleRate: SAMPLE_RATE });
    void this.#context.resume();
  }

  close(): void {
    void this.#context?.close();
    this.#context = undefined;
  }

  play(bytes: Bytes): void {
    const samples = new Int16Array(bytes.slice().buffer);
    if (this.muted || samples.length === 0) return;
    // The tap may have been elsewhere on the page, as on a game's card.
    if (!this.#context && samples.some(Boolean)) this.unlock();
    const context = this.#context;
    if (context?.state !== "running") return;
    const queued = this.#end / SAMPLE_RATE - context.currentTime;
    if (queued > LONGEST_QUEUE || (queued <= 0 && !samples.some(Boolean))) return;
    if (queued <= 0) this.#end = Math.round((context.currentTime + LEAD) * SAMPLE_RATE);
    const buffer = context.createBuffer(1, samples.length, SAMPLE_RATE);
    buffer.copyToChannel(
      Float32Array.from(samples, (sample) => sample / 0x8000),
      0,
    );
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start(this.#end / SAMPLE_RATE);
    this.#end += samples.length;
  }
}
