// The page: a <zx81-player>, and the editor and tabs around it.

import { setUpWriting } from "../editor/writing";
import "../player/element";
import { type Page, element, onClick } from "./context";
import { keepLastState } from "./last-state";
import { openFirst, setUpOpening } from "./opening";
import { setUpSaved } from "./saved";
import { setUpSettings } from "./settings";
import { setUpShare } from "./share";
import { Storage, fileStore } from "./storage";
import { setUpTabs } from "./tabs";
import { setUpTape } from "./tape";

const storage = new Storage();
const player = document.createElement("zx81-player");
player.files.store = fileStore(storage);

const page: Page = {
  player,
  storage,
  open(find, resume) {
    history.replaceState(null, "", location.pathname + location.search);
    player.focus({ preventScroll: true });
    player.scrollIntoView({ block: "nearest" });
    return player.open(find, resume);
  },
  edit: (name, listing) => writing.edit(name, listing),
};

// The first opening begins before the element is added, or it would start an empty machine.
setUpSettings(page);
setUpTape(page);
keepLastState(page);
const started = openFirst(page);
element("machine").prepend(player);
player.focus({ preventScroll: true });

const writing = setUpWriting(page);
setUpTabs();
setUpOpening(page);
setUpSaved(page);
setUpShare(page, writing.toShare);

for (const command of ["screenshot", "recordGif", "saveSnapshot", "restoreSnapshot", "savePaper"] as const) {
  onClick(player, command, () => {
    player.perform(command);
    player.focus({ preventScroll: true });
  });
}
onClick(player, "new-machine", () => page.open(() => undefined));
player.addEventListener("view", () => {
  element("recordGif").ariaPressed = `${player.view?.recording}`;
  element("restoreSnapshot").hidden = !player.view?.hasSnapshot;
  element("savePaper").hidden = !player.view?.hasPaper;
});

// An element that cannot be edited is not sent this event, but the document is.
document.addEventListener("paste", (event) => {
  const text = event.clipboardData?.getData("text/plain");
  if (!text || !player.matches(":focus-within")) return;
  event.preventDefault();
  player.perform({ paste: text });
});

storage.addEventListener("full", () => {
  element("warning").textContent =
    "This browser's storage is full or turned off, so new work will go when the page closes. Download it, or delete something under Saved.";
});
storage.addEventListener("change", () => storage.isAtRisk("") || element("warning").replaceChildren());
addEventListener("beforeunload", (event) => {
  if (storage.isAtRisk("drafts/") || storage.isAtRisk("files/")) event.preventDefault();
});

// The worker fetches every file again, which must not delay the first picture. Plain HTTP has no service workers,
// and the page works without one.
if ("serviceWorker" in navigator)
  started.finally(() => navigator.serviceWorker.register("offline.js")).catch(() => undefined);
