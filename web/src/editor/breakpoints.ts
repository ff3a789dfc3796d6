// The margin's breakpoints, which move with their lines, and the line that the machine has stopped at.

import { type EditorState, type Extension, RangeSet, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, GutterMarker, gutter, keymap } from "@codemirror/view";
import { h } from "../dom";
import type { Language } from "./language";

class Dot extends GutterMarker {
  override toDOM(): HTMLElement {
    return h("div", { class: "breakpoint" });
  }
}

const DOT = new Dot();

/** Each is the offset of a line's start. */
const setDots = StateEffect.define<number[]>();
/** The line that is next to run, and then those of its GOSUBs. */
export const setStop = StateEffect.define<number[]>();

const dots = StateField.define<number[]>({
  create: () => [],
  update(old, { effects, changes, startState, newDoc }) {
    // A dot stays with what is left of its line: Enter at the start, or a new number, must not shake it off.
    const follow = (at: number): number[] => {
      const [from, to] = [changes.mapPos(at, 1), changes.mapPos(startState.doc.lineAt(at).to, -1)];
      return from < to ? [newDoc.lineAt(from).from] : [];
    };
    return effects.find((it) => it.is(setDots))?.value ?? (changes.empty ? old : [...new Set(old.flatMap(follow))]);
  },
});

const stop = StateField.define<number[]>({
  create: () => [],
  update: (old, { effects, docChanged }) => effects.find((it) => it.is(setStop))?.value ?? (docChanged ? [] : old),
});

/** The numbers of the BASIC lines that have a breakpoint. */
export function breakpointLines(state: EditorState, language: Language): number[] {
  const set = new Set(state.field(dots));
  return [...language.starts(state.doc)].flatMap(([line, at]) => (set.has(at) ? line : []));
}

/** Sets or clears the breakpoint of the text at this offset or, if that is no BASIC line, of the next that is. */
export function toggleBreakpoint(view: EditorView, language: Language, offset = view.state.selection.main.head): true {
  const [{ doc }, old] = [view.state, view.state.field(dots)];
  const { from } = doc.lineAt(offset);
  const at = old.includes(from) ? from : Math.min(...[...language.starts(doc).values()].filter((at) => at >= from));
  if (at === Infinity) return true;
  const isSet = old.includes(at);
  const news = EditorView.announce.of(`Breakpoint ${isSet ? "cleared" : "set"}: ${doc.lineAt(at).text}`);
  view.dispatch({ effects: [setDots.of(isSet ? old.filter((it) => it !== at) : [...old, at]), news] });
  return true;
}

/** `changed` is called when one is set or cleared. */
export function breakpoints(language: Language, changed: () => void): Extension {
  return [
    dots,
    stop,
    gutter({
      class: "breakpoints",
      renderEmptyElements: true,
      markers: ({ state }) =>
        RangeSet.of(
          state.field(dots).map((at) => DOT.range(at)),
          true,
        ),
      domEventHandlers: { click: (view, { from }) => toggleBreakpoint(view, language, from) },
    }),
    keymap.of([{ key: "Mod-b", run: (view) => toggleBreakpoint(view, language) }]),
    EditorView.decorations.compute([stop], (state) => {
      const mark = (at: number, depth: number) => Decoration.line({ class: depth ? "caller-line" : "stop-line" });
      return Decoration.set(
        [...new Set(state.field(stop))].map((at, depth) => mark(at, depth).range(at)),
        true,
      );
    }),
    EditorView.updateListener.of(
      ({ transactions }) => transactions.some(({ effects }) => effects.some((it) => it.is(setDots))) && changed(),
    ),
  ];
}
