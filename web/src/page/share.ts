// The Share dialog: a link, the lines that embed a game, and a single file that plays it.

import { toBase64 } from "../bytes";
import { h, messageOf } from "../dom";
import { fetchFile } from "../player/fetch";
import type { Source } from "../player/source";
import { type Page, element, onClick } from "./context";
import { stemOf, writeLink } from "./links";
import { download } from "./storage";
import * as tools from "./tools";

const SCRIPT = new URL("zx81-player.js", location.href).href;
const PAGE_STYLE =
  "body{margin:0;min-height:100vh;display:grid;place-items:center;background:#0d0d0f}zx81-player{width:min(100vw,100vh);max-width:none}";

/** An embed cannot read a listing by itself, so one that is `forEmbed` is a tape. */
export type Choice = (forEmbed: boolean) => Source;
/** What could be shared, by its label. */
type Choices = Map<string, Choice>;

function playersChoices({ player: { core, source, view } }: Page): Choices {
  const choices: Choices = new Map();
  if (!core || !view) return choices;
  const stem = stemOf(source?.name ?? "program");
  const joystick = view.isMapped ? view.joystick.join(",") : undefined;
  const { programs, started } = tools.tape(core);
  if (source && started !== null) {
    choices.set(source.name, () => {
      if (!source.bytes) return { name: source.name };
      if (programs.length > 1)
        return { name: `${stem}.tzx`, bytes: tools.encode(core, "tape", "tzx"), program: `${started + 1}`, joystick };
      return { name: `${stem}.p`, bytes: tools.encode(core, { program: started }, "p"), joystick };
    });
  }
  return choices.set("The program in memory now", () => ({
    name: `${stem}.p`,
    bytes: tools.encode(core, "memory", "p"),
    joystick,
  }));
}

/** The element's markup. The browser writes it, so every value is escaped. */
function tag({ name, bytes, settings, program, joystick }: Source, autofocus: boolean): string {
  const file = bytes ? { name, src: `data:application/octet-stream;base64,${toBase64(bytes)}` } : { game: name };
  const attributes = { ram: settings?.ram, tv: settings?.tv, program, joystick, ...file };
  // In a document with no window, the element is not upgraded and starts no machine.
  const inert = document.implementation.createHTMLDocument().createElement("zx81-player");
  for (const [attribute, value] of Object.entries(attributes)) if (value) inert.setAttribute(attribute, value);
  inert.toggleAttribute("autofocus", autofocus);
  return inert.outerHTML;
}

async function webPage(source: Source): Promise<string> {
  const script = await (await fetchFile(SCRIPT)).text();
  return [
    "<!doctype html>",
    '<html lang="en">',
    '<meta charset="utf-8">',
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    h("title", {}, stemOf(source.name)).outerHTML,
    `<style>${PAGE_STYLE}</style>`,
    tag(source, true),
    `<script>${script}</script>`,
  ].join("\n");
}

/** `editorsChoice` gives the editor's text, and whether it is the likeliest thing to share. */
export function setUpShare(page: Page, editorsChoice: () => [choice: Choice, comesFirst: boolean]): void {
  const { player } = page;
  const what = element<HTMLSelectElement>("share-what");
  const link = element<HTMLInputElement>("share-link");
  const embed = element<HTMLInputElement>("share-embed");
  const note = element("share-note");
  let choices: Choices = new Map();

  const chosen: Choice = (forEmbed) => {
    const { ram, tv } = player.view?.settings ?? {};
    const source = choices.get(what.value)?.(forEmbed);
    if (!source) throw new Error("There is nothing to share.");
    return { ...source, settings: { ram, tv } };
  };
  const noting = (action: () => Promise<string>) => async (): Promise<void> => {
    note.textContent = await action().catch(messageOf);
  };
  const show = noting(async () => {
    link.value = embed.value = "";
    link.value = new URL(await writeLink(chosen(false)), location.href).href;
    embed.value = h("script", { src: SCRIPT, defer: true }).outerHTML + tag(chosen(true), false);
    const rom =
      player.view?.settings.rom === "built-in" ? "" : " Your ROM is not in it: others will run the built-in one.";
    return `The link has ${link.value.length} characters, and the program never reaches a server.${rom}`;
  });

  what.addEventListener("change", () => void show());
  onClick(player, "share", async () => {
    const [text, comesFirst] = editorsChoice();
    const editors: Choices = new Map([["The editor's text", text]]);
    choices = new Map(comesFirst ? [...editors, ...playersChoices(page)] : [...playersChoices(page), ...editors]);
    what.replaceChildren(...[...choices.keys()].map((label) => h("option", { value: label }, label)));
    await show();
    element<HTMLDialogElement>("share-dialog").showModal();
  });
  for (const [id, field] of Object.entries({ "copy-link": link, "copy-embed": embed })) {
    field.addEventListener("focus", () => field.select());
    const copy = async (): Promise<string> => {
      field.select();
      // Plain HTTP has no clipboard, and a browser may refuse it.
      const write = async (): Promise<void> => navigator.clipboard.writeText(field.value);
      return write().then(
        () => "Copied.",
        () => "The browser would not copy it. It is selected for you to copy.",
      );
    };
    onClick(player, id, noting(copy));
  }
  const save = async (): Promise<string> => {
    const source = chosen(true);
    download(`${stemOf(source.name)}.html`, await webPage(source), "text/html");
    return "That one file plays from a disk, or from any site.";
  };
  onClick(player, "share-page", noting(save));
}
