// Talks to a wasm module. wasm/bridge is the other side.

import { type Bytes, fromJson, toJson } from "./bytes";

/** What a module may call, by name. `bytes` lies in the module's memory, and is good only during the call. */
export type Imports = Record<string, (argument: never, bytes: Bytes) => unknown>;

/** The functions that a module may export. */
type Service = "player" | "tools" | "debugger" | "language" | "decoder";

export interface Reply<T> {
  value: T;
  bytes: Bytes;
}

/** The module has panicked, and cannot be called again. */
export class Crash extends Error {}

export class Wasm {
  #exports!: { memory: WebAssembly.Memory } & Record<Service, () => void>;
  /** Those of the bridge itself, for the request that is under way. */
  #exchange: Imports = {};

  static async create(module: WebAssembly.Module, imports: Imports): Promise<Wasm> {
    const wasm = new Wasm();
    // Memory that grows leaves old views empty. Addresses over 2 GB arrive as negative numbers.
    const view = (at: number, length: number): Bytes => new Uint8Array(wasm.#exports.memory.buffer, at >>> 0, length);
    let answer = new Uint8Array();
    const script = {
      call(json: number, jsonLength: number, bytes: number, length: number): number {
        const [name, argument] = fromJson(view(json, jsonLength)) as [string, never];
        const result = (wasm.#exchange[name] ?? imports[name])?.(argument, view(bytes, length));
        if (result === undefined) return -1;
        answer = result instanceof Uint8Array ? (result as Bytes) : toJson(result);
        return answer.length;
      },
      copy_answer(to: number): void {
        view(to, answer.length).set(answer);
      },
    };
    // The zip crate links wasm-bindgen's hooks, which reading a zip never calls.
    const unused = new Proxy({}, { get: () => () => undefined });
    const modules = Object.fromEntries(WebAssembly.Module.imports(module).map((it) => [it.module, unused]));
    wasm.#exports = (await WebAssembly.instantiate(module, { ...modules, script })).exports as never;
    return wasm;
  }

  /** Throws the module's own message if the request fails. */
  call<T>(service: Service, request: unknown): Reply<T> {
    const outcome: { reply?: Reply<T>; failure?: string } = {};
    this.#exchange = {
      request: () => request,
      reply: (value: T, bytes) => void (outcome.reply = { value, bytes: bytes.slice() }),
      fail: (message: string) => void (outcome.failure = message),
    };
    try {
      this.#exports[service]();
    } catch (cause) {
      throw new Crash(`The emulator has failed: ${outcome.failure ?? String(cause)}`, { cause });
    }
    if (!outcome.reply) throw new Error(outcome.failure);
    return outcome.reply;
  }
}
