// The messages between a player and its decoder.

import type { Bytes } from "./bytes";

/** What the decoder has found out, which the .tzx cannot hold. */
export interface Findings {
  programs: { place: string; damage: string[] }[];
  warnings: string[];
}

export interface Decoded {
  findings: Findings;
  bytes: Bytes;
}

export interface Job {
  name: string;
  file: Blob;
}

export type News = { progress: number } | { decoded: Decoded } | { error: string };
