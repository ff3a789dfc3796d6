// The editor's text, and which of the user's listings or of the examples it is.

import { history, historyKeymap, standardKeymap } from "@codemirror/commands";
import { Compartment, EditorState, type Extension, type Text } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, placeholder } from "@codemirror/view";
import { fromUtf8 } from "../bytes";
import { h } from "../dom";
import { element } from "../page/context";
import type { Storage } from "../page/storage";
import type { Zx81Player } from "../player/element";
import { Drafts } from "./drafts";
import { EXAMPLES } from "./examples";
import { runMarks } from "./marks";
import { theme } from "./theme";

/** An example is not stored until it is changed. */
interface Choice {
  name: string;
  isExample: boolean;
}

const FIRST_EXAMPLE: Choice = { name: "hello", isExample: true };

/** It sends `change` when its text does. */
export class Editor extends EventTarget {
  readonly view = new EditorView({ parent: element("editor") });
  readonly #drafts: Drafts;
  readonly #menu = element<HTMLSelectElement>("drafts");
  readonly #added = new Compartment();
  #extra: Extension = [];
  #choice = FIRST_EXAMPLE;
  #listed = "";

  constructor(storage: Storage) {
    super();
    this.#drafts = new Drafts(storage);
    const name = this.#drafts.current ?? "";
    this.#show(this.#drafts.text(name) === undefined ? FIRST_EXAMPLE : { name, isExample: false });
    this.#menu.addEventListener("change", () => this.#show(JSON.parse(this.#menu.value) as Choice));
    storage.addEventListener("change", () => {
      // Another tab has changed it. To write over that would lose the change.
      const stored = this.#choice.isExample ? undefined : this.#drafts.text(this.name);
      if (stored !== undefined && stored !== this.doc.toString()) this.#setText(stored);
      this.#list();
    });
  }

  get name(): string {
    return this.#choice.name;
  }

  get doc(): Text {
    return this.view.state.doc;
  }

  get isExample(): boolean {
    return this.#choice.isExample;
  }

  /** Whether the player's program was opened from this very text. */
  isOpenIn({ source }: Zx81Player): boolean {
    return !!source?.isText && !!source.bytes && this.doc.eq(this.view.state.toText(fromUtf8(source.bytes)));
  }

  /** Brings a line that is out of sight to the middle. Only the editor scrolls: on a phone the machine must stay. */
  reveal(offset: number): void {
    const { scrollDOM: scroller, documentPadding } = this.view;
    const { top, height } = this.view.lineBlockAt(offset);
    const y = documentPadding.top + top - scroller.scrollTop;
    if (y < 0 || y + height > scroller.clientHeight) scroller.scrollTop = top - scroller.clientHeight / 2;
  }

  extend(extension: Extension): void {
    this.#extra = extension;
    this.view.dispatch({ effects: this.#added.reconfigure(extension) });
    this.dispatchEvent(new Event("change"));
  }

  /** Adds a listing to the user's, and shows it. */
  add(name: string, text: string): void {
    this.#show({ name: this.#drafts.add(name, this.view.state.toText(text).toString()), isExample: false });
  }

  delete(): void {
    if (!this.isExample) this.#drafts.delete(this.name);
    const [name] = this.#drafts.names();
    this.#show(name === undefined ? FIRST_EXAMPLE : { name, isExample: false });
  }

  #show(choice: Choice): void {
    this.#choice = choice;
    const text = (choice.isExample ? EXAMPLES.get(choice.name) : this.#drafts.text(choice.name)) ?? "";
    if (!choice.isExample) this.#drafts.keep(choice.name, text);
    this.#setText(text);
    this.#list();
  }

  /** With a new history, so that Undo cannot bring one listing into another. */
  #setText(doc: string): void {
    const extensions = [
      this.#added.of(this.#extra),
      history(),
      keymap.of([...standardKeymap, ...historyKeymap]),
      highlightActiveLine(),
      placeholder('10 PRINT "HELLO"'),
      runMarks,
      theme,
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "BASIC listing", tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged }) => docChanged && this.#keep()),
    ];
    this.view.setState(EditorState.create({ doc, extensions }));
    this.dispatchEvent(new Event("change"));
  }

  #keep(): void {
    const text = this.doc.toString();
    if (this.isExample) this.#choice = { name: this.#drafts.add(`my-${this.name}`, text), isExample: false };
    else this.#drafts.keep(this.name, text);
    this.dispatchEvent(new Event("change"));
  }

  #list(): void {
    const names = this.#drafts.names();
    const group = (label: string, members: string[], isExample: boolean): HTMLElement =>
      h(
        "optgroup",
        { label, hidden: members.length === 0 },
        ...members.map((name) => h("option", { value: JSON.stringify({ name, isExample }) }, name)),
      );
    if (this.#listed !== JSON.stringify(names)) {
      this.#listed = JSON.stringify(names);
      this.#menu.replaceChildren(group("Your programs", names, false), group("Examples", [...EXAMPLES.keys()], true));
    }
    this.#menu.value = JSON.stringify(this.#choice);
    element("delete-draft").hidden = this.isExample;
  }
}
