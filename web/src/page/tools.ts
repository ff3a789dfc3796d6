// The requests that the page's module answers about a player, and an embed's does not.

import type { Bytes } from "../bytes";
import type { Core } from "../player/core";

export interface Tape {
  programs: { name: string; bytes: number }[];
  /** The place of the one that was started. */
  started: number | null;
}

/** The program in memory, the whole tape, or the program at that place on it. */
export type Part = "memory" | "tape" | { program: number };
export type Format = "p" | "bas" | "tzx" | "wav";

export const tape = ({ wasm }: Core): Tape => wasm.call<Tape>("tools", "tape").value;

/** The files of the ROMs that have been kept. */
export const roms = ({ wasm }: Core): string[] => wasm.call<string[]>("tools", "roms").value;

export interface Variable {
  name: string;
  value: string;
  /** Null if it has none, and empty until it is opened. */
  parts: [name: string, value: string][] | null;
  /** How many are left out of those. */
  moreParts: number;
}

/** Null if memory holds no program that can be read. */
export const variables = ({ wasm }: Core, opened: string[]): Variable[] | null =>
  wasm.call<Variable[] | null>("tools", { variables: opened }).value;

/** All in T-states. */
type LineTimes = [now: number, times: [line: number, time: number][]];

export const lineTimes = ({ wasm }: Core, since: number): LineTimes =>
  wasm.call<LineTimes>("tools", { lineTimes: since }).value;

export const snapshot = ({ wasm }: Core): Bytes => wasm.call("tools", "snapshot").bytes;

export const encode = ({ wasm }: Core, part: Part, format: Format): Bytes =>
  wasm.call("tools", { export: [part, format] }).bytes;

/** The programs of a stored file, in another format. */
export const convert = ({ wasm }: Core, file: string, format: Format): Bytes =>
  wasm.call("tools", { convert: [file, format] }).bytes;
