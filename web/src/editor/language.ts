// What `zx81-language` knows of a listing, in the editor's own offsets.

import type { ChangeSpec, Text } from "@codemirror/state";
import type { Bytes } from "../bytes";
import { wasmModule } from "../player/module";
import { Wasm } from "../wasm";

interface Position {
  line: number;
  column: number;
}

export interface Range {
  start: Position;
  end: Position;
}

export interface Fix {
  title: string;
  edits: { range: Range; text: string }[];
}

export interface Analysis {
  colours: { range: Range; colour: string }[];
  problems: { range: Range; severity: "error" | "warning" | "finding"; message: string; fix: Fix | null }[];
  lines: { number: number; range: Range }[];
  size: { bytes: number; leftIn1k: number; leftIn16k: number } | null;
  /** Whether it names a file, as `#!binary` does. */
  hasFiles: boolean;
}

interface Completions {
  range: Range;
  items: { label: string; insert: string; detail: string; kind: string }[];
}

interface Hover {
  range: Range;
  title: string;
  text: string;
}

export interface Graphic {
  code: number;
  text: string;
  keys: string;
}

export function offsets(doc: Text, { start, end }: Range): { from: number; to: number } {
  const offset = ({ line, column }: Position): number => {
    if (line >= doc.lines) return doc.length;
    const { from, to } = doc.line(line + 1);
    return Math.min(from + column, to);
  };
  return { from: offset(start), to: offset(end) };
}

export function changes(doc: Text, { edits }: Fix): ChangeSpec {
  return edits.map(({ range, text }) => ({ ...offsets(doc, range), insert: text }));
}

function position(doc: Text, offset: number): Position {
  const { number, from } = doc.lineAt(offset);
  return { line: number - 1, column: offset - from };
}

export class Language {
  readonly #wasm: Wasm;
  /** The text that the module holds. */
  #last?: { doc: Text; analysis: Analysis };

  private constructor(wasm: Wasm) {
    this.#wasm = wasm;
  }

  /** `read` gives the files that a listing names. */
  static async create(read: (path: string) => Bytes | undefined): Promise<Language> {
    return new Language(await Wasm.create(await wasmModule(), { read }));
  }

  analyse(doc: Text): Analysis {
    if (this.#last?.doc !== doc)
      this.#last = { doc, analysis: this.#wasm.call<Analysis>("language", { analyse: doc.toString() }).value };
    return this.#last.analysis;
  }

  /** By each BASIC line's number, the offset of the line of text that it starts on. */
  starts(doc: Text): Map<number, number> {
    const { lines } = this.analyse(doc);
    return new Map(lines.map(({ number, range }) => [number, doc.lineAt(offsets(doc, range).from).from]));
  }

  complete(doc: Text, offset: number): Completions {
    return this.#ask<Completions>(doc, { complete: position(doc, offset) }).value;
  }

  hover(doc: Text, offset: number): Hover | null {
    return this.#ask<Hover | null>(doc, { hover: position(doc, offset) }).value;
  }

  renumber(doc: Text): Fix {
    return this.#ask<Fix>(doc, "renumber").value;
  }

  /** The program as a .p file. */
  image(doc: Text): Bytes {
    return this.#ask(doc, "image").bytes;
  }

  palette(): Graphic[] {
    return this.#wasm.call<Graphic[]>("language", "palette").value;
  }

  decode(file: Bytes): string {
    return this.#wasm.call<string>("language", { decode: [...file] }).value;
  }

  #ask<T>(doc: Text, request: unknown): { value: T; bytes: Bytes } {
    this.analyse(doc);
    return this.#wasm.call<T>("language", request);
  }
}
