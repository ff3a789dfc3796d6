// The ways in which a program comes to the page: a card, a file, an address, a link, or the last visit.

import { type Bytes, MEGABYTE, bytesOf } from "../bytes";
import type { Source, Task } from "../player/source";
import { type Page, element, onClick } from "./context";
import { lastState } from "./last-state";
import { isLink, readLink } from "./links";

/** A file that a listing or LOAD takes is far smaller. */
const LARGEST_COMPANION = MEGABYTE;
const LISTING = /\.(bas|b81|txt)$/i;

/** A listing goes to the editor too, where any errors can be mended. */
function alsoEdit(page: Page, source: Source): Source {
  if (source.isText && source.bytes && LISTING.test(source.name)) void page.edit(source.name, source.bytes);
  return source;
}

/** Of several files one is opened, a listing if there is one, and the rest lie beside it. */
export function openFiles(page: Page, files: File[]): void {
  const first =
    files.find(({ name }) => /\.(bas|b81)$/i.test(name)) ??
    files.find(({ name }) => !/\.(bin|txt)$/i.test(name)) ??
    files[0];
  if (!first) return;
  void page.open(async (task) => {
    const others = files.filter((file) => file !== first && file.size <= LARGEST_COMPANION);
    const companions = await Promise.all(
      others.map(async (file): Promise<[string, Bytes]> => [file.name, await bytesOf(file)]),
    );
    return alsoEdit(page, { ...(await page.player.read(first.name, first, task)), companions: new Map(companions) });
  });
}

async function follow(page: Page, fragment: string, task: Task): Promise<Source> {
  const { address, ...source } = await readLink(fragment);
  return alsoEdit(page, address ? { ...source, ...(await page.player.fetch(address, task)) } : source);
}

async function openLink(page: Page): Promise<void> {
  const fragment = location.hash;
  const opened = page.open((task) => follow(page, fragment, task));
  // `open` has taken the link out of the address, as it does for any other program.
  history.replaceState(null, "", fragment);
  await opened;
}

/** A link runs afresh, except that a reload carries on with it. */
export async function openFirst(page: Page): Promise<void> {
  const last = lastState(page);
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  if (isLink(location.hash) && !(navigation?.type === "reload" && last?.link === location.hash)) return openLink(page);
  await page.player.open(() => last?.source, last?.snapshot);
}

export function setUpOpening(page: Page): void {
  addEventListener("hashchange", () => isLink(location.hash) && void openLink(page));
  for (const card of document.querySelectorAll<HTMLElement>("[data-game]")) {
    card.addEventListener("click", () => void page.open(() => ({ name: card.dataset.game ?? "" })));
  }

  const chooser = element<HTMLInputElement>("chooser");
  onClick(page.player, "open", () => chooser.click());
  chooser.addEventListener("change", () => {
    openFiles(page, [...(chooser.files ?? [])]);
    chooser.value = "";
  });

  element("fetch").addEventListener("submit", (event) => {
    event.preventDefault();
    history.replaceState(null, "", `#src=${encodeURIComponent(element<HTMLInputElement>("address").value.trim())}`);
    void openLink(page);
  });

  // These listen on the way down, ahead of the editor, which would insert a file's bytes as text.
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    const listener = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") openFiles(page, [...event.dataTransfer.files]);
    };
    addEventListener(type, listener, { capture: true });
  }
}
