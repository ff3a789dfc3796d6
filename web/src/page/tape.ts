// The Tape tab: the programs of the open tape, their damage, and their cassette signal.

import type { Bytes } from "../bytes";
import { button, h } from "../dom";
import type { Core } from "../player/core";
import { type Page, element, guarded, onView } from "./context";
import { stemOf } from "./links";
import { download } from "./storage";
import { showTab } from "./tabs";
import * as tools from "./tools";

const MOST_DAMAGE_SHOWN = 20;

export function playSignal(name: string, wav: Bytes): Promise<void> {
  const audio = element<HTMLAudioElement>("signal");
  URL.revokeObjectURL(audio.src);
  audio.src = URL.createObjectURL(new Blob([wav], { type: "audio/wav" }));
  element("signal-name").textContent = name;
  element("signal-box").hidden = false;
  audio.scrollIntoView({ block: "nearest" });
  return audio.play();
}

/** A row of a list, with what can be done to it. */
export function row(
  { player }: Page,
  title: string,
  details: (Node | string)[],
  actions: Record<string, () => unknown>,
): HTMLElement {
  const buttons = Object.entries(actions).map(([label, action]) =>
    button(label, guarded(player, action), { "aria-label": `${label}: ${title}` }),
  );
  return h(
    "li",
    {},
    h("div", { class: "about" }, h("strong", {}, title), ...details),
    h("div", { class: "buttons" }, ...buttons),
  );
}

export const detail = (text: string): HTMLElement => h("span", { class: "quiet" }, text);

function exports(page: Page, core: Core, part: tools.Part, name: string): Record<string, () => unknown> {
  return {
    List: () => page.edit(`${name}.bas`, tools.encode(core, part, "bas")),
    ".p": () => download(`${name}.p`, tools.encode(core, part, "p")),
    ".wav": () => download(`${name}.wav`, tools.encode(core, part, "wav")),
    "Play signal": () => playSignal(name, tools.encode(core, part, "wav")),
  };
}

function damageList(damage: string[]): HTMLElement[] {
  if (damage.length === 0) return [];
  const rest = damage.length > MOST_DAMAGE_SHOWN ? [`in ${damage.length} places in all`] : [];
  const places = [...damage.slice(0, MOST_DAMAGE_SHOWN), ...rest];
  return [h("ul", { class: "damage" }, ...places.map((place) => h("li", {}, `Damaged ${place}`)))];
}

function show(page: Page): void {
  const { player } = page;
  const { core, source } = player;
  if (!core) return;
  const stem = stemOf(source?.name ?? "program");
  const { programs } = tools.tape(core);
  const rows = programs.map(({ name, bytes }, program) => {
    const { place = "", damage = [] } = source?.findings?.programs[program] ?? {};
    const run = (): void => {
      player.perform({ program });
      player.focus();
    };
    const about = detail([`${bytes} bytes`, place].filter(Boolean).join(", "));
    const title = name.trim() || `${stem}-${program + 1}`;
    return row(page, title, [about, ...damageList(damage)], { Run: run, ...exports(page, core, { program }, title) });
  });
  if (programs.length > 1) {
    const whole = (format: "tzx" | "wav") => () => download(`${stem}.${format}`, tools.encode(core, "tape", format));
    rows.push(row(page, "The whole tape", [], { ".tzx": whole("tzx"), ".wav": whole("wav") }));
  }
  const snapshot = (): void => download(`${stem}.z81s`, tools.snapshot(core));
  rows.push(row(page, "In memory now", [], { ...exports(page, core, "memory", stem), ".z81s": snapshot }));
  element("tape-name").textContent = source?.name ?? "No tape is open";
  element("programs").replaceChildren(...rows);
  element("tape-warnings").replaceChildren(...(source?.findings?.warnings ?? []).map((text) => h("li", {}, text)));
}

export function setUpTape(page: Page): void {
  const { player } = page;
  onView(
    player,
    () => player.view?.programs,
    () => show(page),
  );
  player.addEventListener("open", () => {
    show(page);
    const hasSeveral = !player.source?.isText && (player.view?.programs ?? 0) > 1;
    if (player.source?.findings || hasSeveral) showTab("tape");
  });
}
