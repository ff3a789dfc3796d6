// Files by their address.

import { MEGABYTE, TooLarge, gather } from "../bytes";

/** A wasm module can hold no more in one piece. */
export const LARGEST_FILE = 2000 * MEGABYTE;

/** The last part of an address, as a file's name. */
export function nameIn(address: string): string {
  const last = address.startsWith("data:")
    ? ""
    : (address
        .replace(/[?#].*/s, "")
        .split("/")
        .pop() ?? "");
  try {
    return decodeURIComponent(last) || "program";
  } catch {
    return last;
  }
}

export async function fetchFile(address: string, signal?: AbortSignal): Promise<Blob> {
  const fail = (why: string, cause?: unknown): never => {
    throw new Error(`${nameIn(address)} could not be fetched: ${why}.`, { cause });
  };
  const response = await fetch(address, { signal, referrerPolicy: "no-referrer" }).catch((cause: unknown) =>
    fail("there is no connection, or its site does not let other pages read it", cause),
  );
  if (!response.ok || !response.body) return fail(`the server answered ${response.status}`);
  const tooLarge = `it is over ${LARGEST_FILE / MEGABYTE} MB`;
  if (Number(response.headers.get("Content-Length")) > LARGEST_FILE) return fail(tooLarge);
  return gather(response.body, LARGEST_FILE).catch((cause: unknown) =>
    fail(cause instanceof TooLarge ? tooLarge : "the connection was cut", cause),
  );
}
