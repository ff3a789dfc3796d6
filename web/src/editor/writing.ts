// The Write tab: the editor, its buttons, and the figures under it.

import { openLintPanel } from "@codemirror/lint";
import { type Bytes, MEGABYTE, fromUtf8, toUtf8 } from "../bytes";
import { button, glyph } from "../dom";
import { type Page, element, onClick } from "../page/context";
import { stemOf } from "../page/links";
import type { Choice } from "../page/share";
import { download } from "../page/storage";
import { showTab } from "../page/tabs";
import type { Source } from "../player/source";
import { assistance } from "./assistance";
import { setUpDebugger } from "./debugger";
import { Editor } from "./editor";
import { type Analysis, Language, changes, offsets } from "./language";
import { watchMachine } from "./watching";

/** No program's listing comes near it. */
const LARGEST_LISTING = MEGABYTE;

export interface Writing {
  edit: Page["edit"];
  /** The editor's text as a source, and whether it is the likeliest thing to share. */
  toShare: () => [choice: Choice, comesFirst: boolean];
}

function showFigures({ problems, size }: Analysis): void {
  const errors = problems.filter(({ severity }) => severity === "error").length;
  const counts = Object.entries({ error: errors, warning: problems.length - errors }).filter(([, count]) => count > 0);
  element("problems").textContent =
    counts.map(([word, count]) => `${count} ${word}${count > 1 ? "s" : ""}`).join(", ") || "No problems";
  element("problems").classList.toggle("over", errors > 0);
  const left = (bytes: number, ram: string): string =>
    bytes < 0 ? `${-bytes} over ${ram}` : `${bytes} left in ${ram}`;
  element("size").textContent = size
    ? `${size.bytes} bytes · ${left(size.leftIn1k, "1K")} · ${left(size.leftIn16k, "16K")}`
    : "";
}

function showPalette({ player }: Page, { view }: Editor, language: Language): void {
  const buttons = language.palette().map(({ code, text, keys }) => {
    const insert = (): void => {
      view.dispatch(view.state.replaceSelection(text), { scrollIntoView: true });
      view.focus();
    };
    const label = `Graphic ${code}: ${keys}`;
    return button(player.core ? glyph(player.core.glyph(code)) : text, insert, { "aria-label": label, title: label });
  });
  element("palette").replaceChildren(...buttons);
}

export function setUpWriting(page: Page): Writing {
  const { player } = page;
  const editor = new Editor(page.storage);
  /** The files that were opened beside a listing. They stay at hand for this visit. */
  const companions = new Map<string, Bytes>();
  let language: Language | undefined;
  let isLatest = false;

  const equip = (known: Language): void => {
    language = known;
    editor.addEventListener("change", () => showFigures(known.analyse(editor.doc)));
    editor.extend([assistance(known), setUpDebugger(player, editor, known, run)]);
    watchMachine(player, editor, known);
    element("graphics").addEventListener("toggle", () => showPalette(page, editor, known));
  };
  // Without wasm it is a plain editor, and the player says why.
  const ready = Language.create((path) => companions.get(path)).then(equip, () => undefined);

  const source = (): Source => ({
    name: `${editor.name}.bas`,
    bytes: toUtf8(editor.doc.toString()),
    isText: true,
    companions,
  });
  const run = async (): Promise<void> => {
    const { ram, tv } = player.view?.settings ?? {};
    if (await page.open(() => ({ ...source(), settings: { ram, tv } }))) return;
    const error = language?.analyse(editor.doc).problems.find(({ severity }) => severity === "error");
    if (!error) return;
    editor.view.dispatch({ selection: { anchor: offsets(editor.doc, error.range).from }, scrollIntoView: true });
    editor.view.focus();
  };

  onClick(player, "run", run);
  const runOnKey = (event: KeyboardEvent): void => {
    if (event.key !== "F9" && !(event.key === "Enter" && (event.ctrlKey || event.metaKey))) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) void run();
  };
  addEventListener("keydown", runOnKey, { capture: true });
  player.addEventListener("keydown", ({ key }) => key === "Escape" && player.source?.isText && editor.view.focus());

  onClick(player, "new-draft", () => {
    editor.add("program", "");
    editor.view.focus();
  });
  onClick(player, "renumber", () => {
    const fix = language?.renumber(editor.doc);
    if (!fix) return;
    editor.view.dispatch({ changes: changes(editor.doc, fix) });
    element("size").textContent = fix.title;
  });
  onClick(player, "download-draft", () => download(`${editor.name}.bas`, editor.doc.toString(), "text/plain"));
  onClick(
    player,
    "delete-draft",
    () => (editor.doc.length === 0 || confirm(`Delete ${editor.name} from this browser?`)) && editor.delete(),
  );
  onClick(player, "problems", () => openLintPanel(editor.view));

  editor.view.dom.addEventListener("focusin", () => (isLatest = true));
  element("drafts").addEventListener("change", () => (isLatest = true));
  player.addEventListener("open", () => {
    isLatest = player.source?.isText === true;
    player.source?.companions?.forEach((bytes, name) => companions.set(name, bytes));
  });

  return {
    async edit(name, listing) {
      await ready;
      if (listing.length > LARGEST_LISTING) return;
      editor.add(stemOf(name), language?.decode(listing) ?? fromUtf8(listing));
      isLatest = true;
      showTab("write");
    },
    toShare() {
      // A link has no room for a listing's files, but the program has their bytes.
      const whole: Choice = (forEmbed) =>
        language && (forEmbed || language.analyse(editor.doc).hasFiles)
          ? { name: `${editor.name}.p`, bytes: language.image(editor.doc) }
          : source();
      return [whole, isLatest || (!player.source && !player.view?.hasProgram)];
    },
  };
}
