// The files that a player reads and writes.

import type { Bytes } from "../bytes";

/** Where SAVEs, snapshots and settings go. A `Map` is one that lasts until the page is left. */
export interface Store {
  get(path: string): Bytes | undefined;
  set(path: string, bytes: Bytes): unknown;
  delete(path: string): unknown;
  keys(): Iterable<string>;
}

/** The files that the user has opened, in front of a store. */
export class Files {
  opened = new Map<string, Bytes>();
  store: Store = new Map<string, Bytes>();

  /** The functions that wasm/player/src/host.rs asks for. */
  readonly imports = {
    read: (path: string): Bytes | undefined => this.opened.get(path) ?? this.store.get(path),
    paths: (): string[] => [...new Set([...this.opened.keys(), ...this.store.keys()])],
    write: (path: string, bytes: Bytes): void => void this.store.set(path, bytes.slice()),
    remove: (path: string): void => void this.store.delete(path),
  };
}
