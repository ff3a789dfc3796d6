// Follows the machine for the editor: its variables and, while it runs the editor's text, its report and times.

import type { Text } from "@codemirror/state";
import { element, onView } from "../page/context";
import * as tools from "../page/tools";
import type { Core } from "../player/core";
import type { Zx81Player } from "../player/element";
import type { Editor } from "./editor";
import type { Language } from "./language";
import { type Marks, setMarks } from "./marks";
import { listVariables } from "./variables";

const REFRESH_MS = 400;

/** Each line's time since the program started. */
class Tally {
  readonly times = new Map<number, number>();
  #until = 0;

  clear(): void {
    this.times.clear();
    this.#until = 0;
  }

  catchUp(core: Core): void {
    const [now, times] = tools.lineTimes(core, this.#until);
    for (const [line, time] of times) this.times.set(line, (this.times.get(line) ?? 0) + time);
    this.#until = now;
  }
}

function marksOf({ core, view }: Zx81Player, tally: Tally, language: Language, doc: Text): Marks {
  const starts = language.starts(doc);
  if (core) tally.catchUp(core);
  const times = [...tally.times].filter(([line]) => starts.has(line));
  const total = times.reduce((sum, [, time]) => sum + time, 0);
  const shares = times.flatMap(([line, time]) => {
    const at = starts.get(line);
    return at === undefined || total === 0 ? [] : { at, share: time / total };
  });
  const report = view?.report;
  const at = report && report.code !== "0" ? starts.get(report.line) : undefined;
  return {
    shares,
    report: report && at !== undefined ? { at, text: `${report.code}/${report.line}: ${report.meaning}` } : undefined,
  };
}

export function watchMachine(player: Zx81Player, editor: Editor, language: Language): void {
  const showVariables = listVariables(player);
  const tally = new Tally();
  player.addEventListener("open", () => tally.clear());
  let shown: { marks: string; doc?: Text; report?: number } = { marks: "" };
  const refresh = (): void => {
    if (element("write").hidden || document.hidden) return;
    if (element<HTMLDetailsElement>("inspector").open) showVariables();
    const marks: Marks = editor.isOpenIn(player) ? marksOf(player, tally, language, editor.doc) : { shares: [] };
    const report = marks.report?.at;
    if (shown.doc === editor.doc && shown.marks === JSON.stringify(marks)) return;
    editor.view.dispatch({ effects: setMarks.of(marks) });
    if (report !== undefined && report !== shown.report) editor.reveal(report);
    shown = { marks: JSON.stringify(marks), doc: editor.doc, report };
  };
  setInterval(refresh, REFRESH_MS);
  onView(player, () => [player.view?.report, player.view?.stop?.at], refresh);
  element("inspector").addEventListener("toggle", refresh);
}
