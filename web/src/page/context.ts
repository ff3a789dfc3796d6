// What the parts of the page share.

import type { Bytes } from "../bytes";
import type { Zx81Player } from "../player/element";
import type { Storage } from "./storage";

export interface Page {
  player: Zx81Player;
  storage: Storage;
  /** As the player's own, and then it brings the player into view with the focus. */
  open: Zx81Player["open"];
  /** Puts a listing in the editor. What was there stays among the user's programs. */
  edit: (name: string, listing: Bytes) => Promise<void>;
}

export function element<E extends HTMLElement = HTMLElement>(id: string): E {
  const found = document.getElementById(id);
  if (!found) throw new Error(`index.html has no #${id}`);
  return found as E;
}

/** An action whose failure the player shows. */
export function guarded(player: Zx81Player, action: () => unknown): () => Promise<void> {
  return async () => {
    try {
      await action();
    } catch (error) {
      player.fail(error);
      player.scrollIntoView({ block: "nearest" });
    }
  };
}

export function onClick(player: Zx81Player, id: string, action: () => unknown): void {
  const act = guarded(player, action);
  element(id).addEventListener("click", () => void act());
}

/** Calls `show` now and whenever what `watched` gives has changed. */
export function onView(player: Zx81Player, watched: () => unknown, show: () => void): void {
  let last: string | undefined;
  player.addEventListener("view", () => {
    const now = JSON.stringify(watched());
    if (now !== last) show();
    last = now;
  });
}
