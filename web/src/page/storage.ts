// What the browser keeps between visits. The format is kept for good; docs/web.md describes it.

import { type Bytes, fromBase64, toBase64 } from "../bytes";
import type { Store } from "../player/files";

const PREFIX = "zx81/1/";

/**
 * localStorage, which unlike IndexedDB can still be written as the page closes. What it refuses is held in memory.
 * It sends `change` after any change, here or in another tab, and `full` when something could not be kept.
 */
export class Storage extends EventTarget {
  readonly #unkept = new Map<string, string>();

  constructor() {
    super();
    addEventListener("storage", () => this.#tell("change"));
  }

  /** Whether something under this prefix would be lost with the page. */
  isAtRisk(prefix: string): boolean {
    return [...this.#unkept.keys()].some((key) => key.startsWith(prefix));
  }

  get(key: string): string | undefined {
    return this.#unkept.get(key) ?? attempt(() => localStorage.getItem(PREFIX + key)) ?? undefined;
  }

  /** A damaged value counts as none. */
  getJson(key: string): unknown {
    return attempt(() => JSON.parse(this.get(key) ?? "") as unknown);
  }

  set(key: string, value: string): void {
    try {
      localStorage.setItem(PREFIX + key, value);
      this.#unkept.delete(key);
    } catch {
      if (!this.#unkept.has(key)) this.#tell("full");
      this.#unkept.set(key, value);
    }
    this.#tell("change");
  }

  delete(key: string): void {
    this.#unkept.delete(key);
    attempt(() => localStorage.removeItem(PREFIX + key));
    // There may be room now.
    for (const [unkept, value] of this.#unkept) this.set(unkept, value);
    this.#tell("change");
  }

  /** The keys with this prefix, less the prefix. */
  keys(prefix: string): string[] {
    const kept = (attempt(() => Object.keys(localStorage)) ?? []).filter((key) => key.startsWith(PREFIX));
    const all = new Set([...kept.map((key) => key.slice(PREFIX.length)), ...this.#unkept.keys()]);
    return [...all].filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
  }

  /** Not at once: the player's wasm may be the caller, and a listener may call it. */
  #tell(type: "change" | "full"): void {
    queueMicrotask(() => this.dispatchEvent(new Event(type)));
  }
}

/** Even reading localStorage throws, where the user has forbidden it. */
function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

export function download(name: string, content: Bytes | string, type = "application/octet-stream"): void {
  const KEEP_MS = 60_000;
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
}

/** The player's files. Pictures are downloaded instead of kept. */
export function fileStore(storage: Storage): Store {
  return {
    get: (path) => {
      const base64 = storage.get(`files/${path}`);
      return base64 === undefined ? undefined : attempt(() => fromBase64(base64));
    },
    set: (path, bytes) =>
      /\.(png|gif)$/.test(path) ? download(path, bytes) : storage.set(`files/${path}`, toBase64(bytes)),
    delete: (path) => storage.delete(`files/${path}`),
    keys: () => storage.keys("files/"),
  };
}
