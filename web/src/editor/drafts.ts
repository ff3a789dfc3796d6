// The user's listings. Each has its own key, so nothing that is opened replaces another.

import type { Storage } from "../page/storage";

const FOLDER = "drafts/";
/** The name of the one in the editor. */
const CURRENT = "draft";

export class Drafts {
  readonly #storage: Storage;

  constructor(storage: Storage) {
    this.#storage = storage;
  }

  get current(): string | undefined {
    return this.#storage.get(CURRENT);
  }

  names(): string[] {
    return this.#storage.keys(FOLDER).sort(new Intl.Collator("en", { numeric: true }).compare);
  }

  text(name: string): string | undefined {
    return this.#storage.get(FOLDER + name);
  }

  /** Stores a text, and makes it the current one. */
  keep(name: string, text: string): void {
    this.#storage.set(FOLDER + name, text);
    this.#storage.set(CURRENT, name);
  }

  /** Stores a text under a name like this, unless it is there already. Gives its name. */
  add(like: string, text: string): string {
    let name = this.names().find((name) => this.text(name) === text);
    for (let number = 1; name === undefined; number++) {
      const next = number === 1 ? like : `${like}-${number}`;
      if (this.text(next) === undefined) name = next;
    }
    this.keep(name, text);
    return name;
  }

  delete(name: string): void {
    this.#storage.delete(FOLDER + name);
  }
}
