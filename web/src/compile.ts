// Unpacks the wasm that a script holds.

import { XzReadableStream } from "xz-decompress";
import { fromBase64, streamOf } from "./bytes";
import { toggleTables } from "./tables";

export interface Packed {
  /** In base64. xz makes a module a quarter smaller than gzip does. */
  xz: string;
  /** Where the tables of tables.ts belong. */
  places: number[];
}

/** Compiles a module that the build has packed into the script. */
export async function compile({ xz, places }: Packed): Promise<WebAssembly.Module> {
  try {
    const wasm = await new Response(new XzReadableStream(streamOf(fromBase64(xz)))).arrayBuffer();
    toggleTables(new Uint8Array(wasm), places);
    return await WebAssembly.compile(wasm);
  } catch (cause) {
    throw new Error("The ZX81 needs WebAssembly, which this browser lacks or has turned off.", { cause });
  }
}
