// Colour, problems, completion and help, as CodeMirror extensions.

import {
  acceptCompletion,
  autocompletion,
  moveCompletionSelection,
  selectedCompletion,
} from "@codemirror/autocomplete";
import { type Diagnostic, linter } from "@codemirror/lint";
import type { Extension, Text } from "@codemirror/state";
import { Decoration, EditorView, hoverTooltip, keymap } from "@codemirror/view";
import { h } from "../dom";
import { type Language, changes, offsets } from "./language";

const SEVERITIES = { error: "error", warning: "warning", finding: "warning" } as const;
/** Long enough that a line is not called wrong between two keys. */
const LINT_DELAY_MS = 300;

function colours(language: Language): Extension {
  return EditorView.decorations.compute(["doc"], ({ doc }) => {
    const marks = language.analyse(doc).colours.flatMap(({ range, colour }) => {
      const { from, to } = offsets(doc, range);
      return from < to ? Decoration.mark({ class: `basic-${colour}` }).range(from, to) : [];
    });
    return Decoration.set(marks, true);
  });
}

function diagnostics(language: Language, doc: Text): Diagnostic[] {
  return language.analyse(doc).problems.map(({ range, severity, message, fix }) => ({
    ...offsets(doc, range),
    severity: SEVERITIES[severity],
    message,
    // A fix holds only for the text that it was made for.
    actions: fix
      ? [{ name: fix.title, apply: (view) => view.state.doc === doc && view.dispatch({ changes: changes(doc, fix) }) }]
      : [],
  }));
}

function completion(language: Language): Extension {
  const acceptFirst = (view: EditorView): boolean =>
    (selectedCompletion(view.state) !== null || moveCompletionSelection(true)(view)) && acceptCompletion(view);
  return [
    autocompletion({
      // Enter after `PRINT A` must end the line, and not make it `PRINT ABS`. Tab completes.
      selectOnOpen: false,
      interactionDelay: 0,
      icons: false,
      override: [
        ({ state: { doc }, pos, explicit }) => {
          const { range, items } = language.complete(doc, pos);
          const { from, to } = offsets(doc, range);
          const options = items.map(({ label, insert, detail }) => ({ label, apply: insert, detail }));
          return explicit || from < pos ? { from, to, options } : null;
        },
      ],
    }),
    keymap.of([{ key: "Tab", run: acceptFirst }]),
  ];
}

function help(language: Language): Extension {
  return hoverTooltip(({ state: { doc } }, offset) => {
    const hover = language.hover(doc, offset);
    if (!hover) return null;
    const { from, to } = offsets(doc, hover.range);
    return {
      pos: from,
      end: to,
      create: () => ({ dom: h("div", { class: "help" }, h("code", {}, hover.title), h("p", {}, hover.text)) }),
    };
  });
}

export function assistance(language: Language): Extension {
  const problems = linter(({ state }) => diagnostics(language, state.doc), { delay: LINT_DELAY_MS });
  return [colours(language), problems, completion(language), help(language)];
}
