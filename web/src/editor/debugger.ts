// The debugger's buttons and keys, and what it shows at a stop. wasm/page/src/debugger.rs does the debugging.

import type { Extension } from "@codemirror/state";
import { button, h, shape } from "../dom";
import { element, guarded, onView } from "../page/context";
import type { Stop } from "../player/core";
import type { Zx81Player } from "../player/element";
import { breakpointLines, breakpoints, setStop, toggleBreakpoint } from "./breakpoints";
import type { Editor } from "./editor";
import type { Language } from "./language";

type Move = "enter" | "continue" | "over" | "into" | "out" | "back" | "reverse";
type Request = "leave" | { breakpoints: number[] } | { go: Move };

interface Control {
  move: Move;
  label: string;
  help: string;
  keys: string;
  /** It is of use only at a stop, or only once the editor's text has been run. */
  needs?: "stop" | "run";
  icon: string;
}

const CONTROLS: Control[] = [
  {
    move: "reverse",
    label: "Reverse",
    help: "Go back to the last breakpoint",
    keys: "Shift+F4",
    needs: "run",
    icon: "M19 5h-3v14h3zM13.5 5v14L4 12z",
  },
  {
    move: "back",
    label: "Back",
    help: "Step back by a line",
    keys: "F2",
    needs: "run",
    icon: "M22 13A10.5 10.5 0 0 0 5 7.5L2.5 5v8h8L7 9.5A7.7 7.7 0 0 1 19.3 13.7zM12 15a3 3 0 1 1 0 6a3 3 0 0 1 0-6z",
  },
  {
    move: "over",
    label: "Step",
    help: "Run one line, with all of a GOSUB",
    keys: "F10",
    icon: "M2 13A10.5 10.5 0 0 1 19 7.5L21.5 5v8h-8L17 9.5A7.7 7.7 0 0 0 4.7 13.7zM12 15a3 3 0 1 0 0 6a3 3 0 0 0 0-6z",
  },
  {
    move: "into",
    label: "Into",
    help: "Step into a GOSUB or USR",
    keys: "F11",
    needs: "stop",
    icon: "M10.5 2h3v6H18l-6 6-6-6h4.5zM12 16a3 3 0 1 0 0 6a3 3 0 0 0 0-6z",
  },
  {
    move: "out",
    label: "Out",
    help: "Run until this subroutine has returned",
    keys: "Shift+F11",
    needs: "stop",
    icon: "M10.5 14h3V8H18l-6-6-6 6h4.5zM12 16a3 3 0 1 0 0 6a3 3 0 0 0 0-6z",
  },
  {
    move: "continue",
    label: "Continue",
    help: "Run to the next breakpoint",
    keys: "F4",
    needs: "stop",
    icon: "M5 5h3v14H5zM10.5 5v14L20 12z",
  },
];
const DOT = "M12 6a6 6 0 1 0 0 12a6 6 0 0 0 0-12z";

function inWords({ lines, addresses, detail }: Stop): string {
  const hex = (address: number): string => `$${address.toString(16).toUpperCase().padStart(4, "0")}`;
  const places = [...addresses.map(hex), ...lines.map((line) => `line ${line}`)];
  return `Stopped at ${places.join(", from ")}${detail ? `: ${detail}` : ""}`;
}

function control(label: string, title: string, icon: string, act: () => unknown, keys: string): HTMLButtonElement {
  const made = button(shape(icon, 24, "icon"), act, {
    "aria-label": label,
    "aria-keyshortcuts": keys.replace("Ctrl", "Control"),
    title: `${title} (${keys})`,
  });
  made.append(h("span", {}, label));
  return made;
}

/** `run` starts the editor's text. It gives the editor's part of the debugger. */
export function setUpDebugger(
  player: Zx81Player,
  editor: Editor,
  language: Language,
  run: () => Promise<void>,
): Extension {
  let stopsOnEntry = false;
  let isStepping = false;
  const ask = (request: Request): unknown => player.core?.wasm.call("debugger", request).value;
  const stop = (): Stop | undefined => (editor.isOpenIn(player) && player.view?.stop) || undefined;
  const can = ({ needs }: Control): boolean => (needs === "stop" ? !!stop() : !needs || editor.isOpenIn(player));

  /** Lines mean nothing in another program, or in text that has changed. */
  const tell = (): void =>
    void ask(editor.isOpenIn(player) ? { breakpoints: breakpointLines(editor.view.state, language) } : "leave");

  const go = async (move: Move): Promise<void> => {
    if (!editor.isOpenIn(player) || !ask({ go: move })) {
      stopsOnEntry = true;
      await run();
      stopsOnEntry = false;
    } else if (move === "continue") {
      player.focus({ preventScroll: true });
    } else {
      isStepping = true;
    }
  };
  const buttons = new Map(
    CONTROLS.map((it) => {
      const act = guarded(player, () => can(it) && go(it.move));
      return [it, control(it.label, it.help, it.icon, act, it.keys)];
    }),
  );
  const toggle = (): true => toggleBreakpoint(editor.view, language);
  element("debugger").append(
    control("Breakpoint", "Set or clear a breakpoint on the cursor's line", DOT, toggle, "Ctrl+B"),
    ...buttons.values(),
  );

  const show = (): void => {
    // A button that was really disabled would lose the focus in the middle of each step.
    for (const [it, button] of buttons) button.ariaDisabled = `${!can(it)}`;
    const now = stop();
    element("stop").textContent = now ? inWords(now) : "";
  };
  let hasStopped = false;
  const mark = (): void => {
    const [now, starts] = [stop(), language.starts(editor.doc)];
    isStepping &&= !now;
    const places = (now?.lines ?? []).flatMap((line) => starts.get(line) ?? []);
    editor.view.dispatch({ effects: setStop.of(places) });
    if (now && !hasStopped) hasStopped = element<HTMLDetailsElement>("inspector").open = true;
    if (places[0] !== undefined) editor.reveal(places[0]);
    show();
  };

  player.addEventListener("open", () => {
    isStepping = false;
    ask("leave");
    tell();
    if (stopsOnEntry && editor.isOpenIn(player)) ask({ go: "enter" });
    show();
  });
  editor.addEventListener("change", () => {
    tell();
    show();
  });
  onView(player, () => player.view?.stop, mark);
  // A step that comes to an INPUT cannot end until something is typed.
  onView(
    player,
    () => player.view?.editing,
    () => isStepping && player.view?.editing && player.focus({ preventScroll: true }),
  );
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.altKey || event.metaKey || element("write").hidden) return;
    const keys = `${event.shiftKey ? "Shift+" : ""}${event.key}`;
    // The browser keeps a key, such as F11, while it is of no use here.
    const found = CONTROLS.find((it) => it.keys === keys && can(it));
    if (!found) return;
    event.preventDefault();
    buttons.get(found)?.click();
  });
  return breakpoints(language, tell);
}
