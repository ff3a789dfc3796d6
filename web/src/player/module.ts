// The script's wasm, compiled once for all who use it.

import packed from "wasm:player";
import { compile } from "../compile";

let compiled: Promise<WebAssembly.Module> | undefined;

export const wasmModule = (): Promise<WebAssembly.Module> => (compiled ??= compile(packed));
