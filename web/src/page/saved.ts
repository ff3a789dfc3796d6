// The Saved tab: what SAVE and the Snapshot button have stored, and programs that were typed and not saved.

import type { Bytes } from "../bytes";
import { type Page, element } from "./context";
import { stemOf } from "./links";
import { openFiles } from "./opening";
import { download } from "./storage";
import { detail, playSignal, row } from "./tape";
import * as tools from "./tools";

function describe(path: string): string {
  if (path.startsWith("unsaved/")) return "typed on the ZX81, and not saved";
  return path.endsWith(".z81s") ? "a snapshot" : "from SAVE";
}

function savedRow(page: Page, path: string): HTMLElement {
  const { player } = page;
  const name = path.replace(/.*\//, "");
  const bytes = (): Bytes => player.files.store.get(path) ?? new Uint8Array();
  const wav = (): Bytes => (player.core ? tools.convert(player.core, path, "wav") : new Uint8Array());
  const signal = { ".wav": () => download(`${stemOf(name)}.wav`, wav()), "Play signal": () => playSignal(name, wav()) };
  return row(page, name, [detail(describe(path))], {
    Open: () => openFiles(page, [new File([bytes()], name)]),
    [name.slice(stemOf(name).length)]: () => download(name, bytes()),
    ...(name.endsWith(".p") ? signal : {}),
    Delete: () => confirm(`Delete ${name} from this browser?`) && player.files.store.delete(path),
  });
}

export function setUpSaved(page: Page): void {
  let shown: string | undefined;
  const show = (): void => {
    const paths = [...page.player.files.store.keys()].filter((path) => !path.startsWith("settings/"));
    paths.sort(new Intl.Collator("en", { numeric: true }).compare);
    if (shown === paths.join("\n")) return;
    shown = paths.join("\n");
    element("saved-files").replaceChildren(...paths.map((path) => savedRow(page, path)));
    element("saved-count").textContent = paths.length > 0 ? `${paths.length}` : "";
  };
  page.storage.addEventListener("change", show);
  show();
}
