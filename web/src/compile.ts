// Unpacks the wasm that a script holds.

import { XzReadableStream } from "xz-decompress";
import type { Bytes } from "./bytes";

/** Compiles a module that the build has packed into the script. xz makes it a quarter smaller than gzip does. */
export async function compile(packed: Bytes): Promise<WebAssembly.Module> {
  try {
    return await WebAssembly.compile(
      await new Response(new XzReadableStream(new Blob([packed]).stream())).arrayBuffer(),
    );
  } catch (cause) {
    throw new Error("The ZX81 needs WebAssembly, which this browser lacks or has turned off.", { cause });
  }
}
