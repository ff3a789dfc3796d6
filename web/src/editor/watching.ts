// Follows the machine for the editor: its variables and, while it runs the editor's text, its report and times.

import type { Text } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import { fromUtf8 } from "../bytes";
import { h } from "../dom";
import { element, onView } from "../page/context";
import type { Core } from "../player/core";
import type { Zx81Player } from "../player/element";
import type { Editor } from "./editor";
import { type Language, offsets } from "./language";
import { type Marks, setMarks } from "./marks";
import * as tools from "../page/tools";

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
  const starts = new Map(
    language.analyse(doc).lines.map(({ number, range }) => [number, doc.lineAt(offsets(doc, range).from).from]),
  );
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

function showVariables({ core }: Zx81Player): void {
  const list = element("variables");
  const variables = core && tools.variables(core);
  if (!variables) return;
  const rows = variables.flatMap(([name, value]) => [h("dt", {}, name), h("dd", {}, value)]);
  if (list.textContent !== variables.flat().join("")) list.replaceChildren(...rows);
}

export function watchMachine(player: Zx81Player, editor: Editor, language: Language): void {
  const isRunningText = (): boolean => {
    const { source } = player;
    return (
      source?.isText === true &&
      source.bytes !== undefined &&
      editor.doc.eq(editor.view.state.toText(fromUtf8(source.bytes)))
    );
  };
  const tally = new Tally();
  player.addEventListener("open", () => tally.clear());
  let shown: { marks: string; doc?: Text; report?: number } = { marks: "" };
  const refresh = (): void => {
    if (element("write").hidden || document.hidden) return;
    if (element<HTMLDetailsElement>("inspector").open) showVariables(player);
    const marks: Marks = isRunningText() ? marksOf(player, tally, language, editor.doc) : { shares: [] };
    const report = marks.report?.at;
    if (shown.doc === editor.doc && shown.marks === JSON.stringify(marks)) return;
    editor.view.dispatch({ effects: setMarks.of(marks) });
    // Only the editor scrolls: on a phone the machine must stay in view.
    if (report !== undefined && report !== shown.report) centre(editor.view, report);
    shown = { marks: JSON.stringify(marks), doc: editor.doc, report };
  };
  setInterval(refresh, REFRESH_MS);
  onView(player, () => player.view?.report, refresh);
  element("inspector").addEventListener("toggle", refresh);
}

function centre(view: EditorView, offset: number): void {
  view.scrollDOM.scrollTop = view.lineBlockAt(offset).top - view.scrollDOM.clientHeight / 2;
}
