// The pictures on the games' cards, taken by playing each game on a made-up clock.

import { writeFile } from "node:fs/promises";
import type { Bytes } from "../src/bytes";
import { Core } from "../src/player/core";
import { Files } from "../src/player/files";

const TICK_MICROSECONDS = 20_000;

/** Keys to tap, and seconds to wait. */
const PLAYS: Record<string, (string | number)[]> = {
  "death-valley": [2, "NEWLINE", 2, "7", 1, "NEWLINE", 5.5],
  "alien-snipers": [2, "NEWLINE", 2, "3", 1, "NEWLINE", 4.5],
  escape: [2, "NEWLINE", 4, "2", 1, "NEWLINE", 3],
};

export async function writeThumbnails(wasm: Bytes): Promise<void> {
  const files = new Files();
  let now = 0;
  const core = await Core.create(await WebAssembly.compile(wasm), files, {
    microseconds: () => now,
    picture() {},
    sound() {},
  });
  const wait = (seconds: number): void => {
    for (const end = now + seconds * 1e6; now < end; now += TICK_MICROSECONDS) core.tick(true);
  };
  for (const [game, steps] of Object.entries(PLAYS)) {
    core.start({ file: game, settings: { border: "hidden" } });
    for (const step of steps) {
      if (typeof step === "number") {
        wait(step);
      } else {
        core.input({ touch: { key: step, pointer: 0 } });
        core.input({ lift: 0 });
      }
    }
    core.perform("screenshot");
    const png = files.store.get(`${game}.png`);
    if (!png) throw new Error(`no picture was taken of ${game}`);
    await writeFile(`dist/${game}.png`, png);
  }
}
