// The machine as the user left it, so that a reload carries on.

import { type Bytes, fromBase64, toBase64 } from "../bytes";
import type { Source } from "../player/source";
import type { Page } from "./context";
import * as tools from "./tools";

const KEY = "last";
const KEEP_EVERY_MS = 5000;
/** A larger file would crowd the user's programs out. The snapshot has its tape in any case. */
const LARGEST_FILE = 200_000;

interface Stored {
  snapshot: string;
  /** The fragment of the link that it came from. */
  link: string;
  source?: Omit<Source, "bytes" | "companions"> & { bytes?: string };
}

export interface LastState {
  snapshot: Bytes;
  link: string;
  source?: Source;
}

export function lastState({ storage }: Page): LastState | undefined {
  try {
    const { snapshot, link, source } = storage.getJson(KEY) as Stored;
    const bytes = source?.bytes === undefined ? undefined : fromBase64(source.bytes);
    return { snapshot: fromBase64(snapshot), link, source: source && { ...source, bytes } };
  } catch {
    return undefined;
  }
}

export function keepLastState({ player, storage }: Page): void {
  // An empty machine that has not been touched must not replace what another tab has left.
  let isUsed = false;
  player.addEventListener(
    "view",
    () => (isUsed ||= player.source !== undefined || player.view?.down.length !== 0 || player.view.messages.length > 0),
  );
  const keep = (): void => {
    const { core, source, view } = player;
    if (!core || !view || !isUsed) return;
    const stored: Stored = { snapshot: toBase64(tools.snapshot(core)), link: location.hash };
    const { started } = tools.tape(core);
    // A ROM starts no program, and is kept as a setting.
    if (source && started !== null && !source.companions?.size && (source.bytes?.length ?? 0) <= LARGEST_FILE) {
      const { name, bytes, isText, findings, joystick } = source;
      const settings = { ram: view.settings.ram, tv: view.settings.tv };
      const program = started ? `${started + 1}` : undefined;
      stored.source = { name, bytes: bytes && toBase64(bytes), isText, findings, joystick, settings, program };
    }
    storage.set(KEY, JSON.stringify(stored));
  };
  addEventListener("pagehide", keep);
  document.addEventListener("visibilitychange", keep);
  // A phone may end the page without a word.
  setInterval(() => document.hidden || keep(), KEEP_EVERY_MS);
}
