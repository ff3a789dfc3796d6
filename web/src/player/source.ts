// What a player can open.

import { type Bytes, MEGABYTE, bytesOf } from "../bytes";
import type { Findings } from "../decoding";
import type { Core, Start } from "./core";
import { decode } from "./decoder";
import { LARGEST_FILE } from "./fetch";

/** The build gives it. An embed leaves listings to the decoder. */
declare const READS_LISTINGS: boolean;
/** Enough of a file to tell its kind. */
const HEAD = 0x1_0000;
/** Past any limit of the player's, which then says which. */
const MOST_READ = 64 * MEGABYTE + 1;

export interface Source extends Omit<Start, "file" | "resume"> {
  /** A file's name or, with no bytes, a shipped game's. */
  name: string;
  bytes?: Bytes;
  /** Whether the bytes are text, as a listing is. */
  isText?: boolean;
  /** The files beside it, for `#!binary` and `LOAD "NAME"`. */
  companions?: Map<string, Bytes>;
  /** If the bytes were decoded from a recording or a zip. */
  findings?: Findings;
}

export interface Task {
  core: Core;
  signal: AbortSignal;
  /** Shows a bar, and gives the function that moves it from 0 to 1. */
  begin: (what: string) => (done: number) => void;
}

export async function readFile(name: string, file: Blob, { core, signal, begin }: Task): Promise<Source> {
  const start = (size: number): Promise<Bytes> =>
    bytesOf(file.slice(0, size)).catch((cause: unknown) => {
      throw new Error(`${name}: the browser cannot read it. If it is a folder, open the files in it.`, { cause });
    });
  if (file.size > LARGEST_FILE) throw new Error(`${name}: the file is over the limit of ${LARGEST_FILE / MEGABYTE} MB`);
  const kind = core.identify(name, await start(HEAD));
  if (kind === "binary" || (kind === "text" && READS_LISTINGS))
    return { name, bytes: await start(MOST_READ), isText: kind === "text" };
  return { name, ...(await decode({ name, file }, begin(`Reading ${name}`), signal)) };
}
