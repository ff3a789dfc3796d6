// What a run shows in the text: the line of its report, and each line's share of the time.

import { type Extension, RangeSet, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, GutterMarker, WidgetType, gutter } from "@codemirror/view";
import { h } from "../dom";

/** Each `at` is the offset of a line's start. */
export interface Marks {
  report?: { at: number; text: string };
  shares: { at: number; share: number }[];
}

export const setMarks = StateEffect.define<Marks>();

/** They are of the text that was run, so an edit clears them. */
const marks = StateField.define<Marks>({
  create: () => ({ shares: [] }),
  update: (old, { effects, docChanged }) =>
    effects.find((effect) => effect.is(setMarks))?.value ?? (docChanged ? { shares: [] } : old),
});

class ReportNote extends WidgetType {
  constructor(readonly text: string) {
    super();
  }

  override eq(other: ReportNote): boolean {
    return other.text === this.text;
  }

  toDOM(): HTMLElement {
    return h("div", { class: "report-note" }, this.text);
  }
}

class Share extends GutterMarker {
  constructor(readonly percent: number) {
    super();
  }

  override eq(other: Share): boolean {
    return other.percent === this.percent;
  }

  override toDOM(): HTMLElement {
    const bar = h("div", { class: "share", title: "This line's share of the time" }, `${this.percent || "<1"}%`);
    bar.style.setProperty("--share", `${this.percent}%`);
    return bar;
  }
}

export const runMarks: Extension = [
  marks,
  EditorView.decorations.compute([marks], (state) => {
    const { report } = state.field(marks);
    if (!report) return Decoration.none;
    const note = Decoration.widget({ widget: new ReportNote(report.text), block: true, side: 1 });
    return Decoration.set(
      [Decoration.line({ class: "report-line" }).range(report.at), note.range(state.doc.lineAt(report.at).to)],
      true,
    );
  }),
  gutter({
    class: "shares",
    markers: ({ state }) =>
      RangeSet.of(
        state.field(marks).shares.map(({ at, share }) => new Share(Math.round(100 * share)).range(at)),
        true,
      ),
  }),
];
