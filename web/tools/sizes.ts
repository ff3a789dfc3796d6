// What dist/ weighs on the wire.

import { readFileSync, readdirSync } from "node:fs";
import { gzipSync } from "node:zlib";

const kilobytes = (names: string[]): number =>
  names.reduce((sum, name) => sum + gzipSync(readFileSync(`dist/${name}`)).length, 0) / 1000;

/** In KB, gzipped. The page is every file that a first visit fetches. */
export const sizes = (): Record<"embed" | "page" | "decoder", number> => ({
  embed: kilobytes(["zx81-player.js"]),
  page: kilobytes(readdirSync("dist").filter((name) => !name.startsWith("zx81-"))),
  decoder: kilobytes(["zx81-decoder.js"]),
});
