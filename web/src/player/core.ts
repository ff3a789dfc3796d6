// The requests that wasm/player answers, with their types. Nothing here needs a document.

import type { Bytes } from "../bytes";
import { Wasm } from "../wasm";
import type { Files } from "./files";

export const PICTURE = { width: 352, height: 272, paper: { left: 48, top: 40, width: 256, height: 192 } };
export const SAMPLE_RATE = 48_000;

/** By the names and values of docs/settings.md. */
export type Settings = Partial<Record<"ram" | "tv" | "rom" | "tape_speed" | "look" | "border", string>>;

export interface Start {
  /** A file or a shipped game. With none, the machine is empty. */
  file?: string;
  /** A name, or a number from 1. */
  program?: string;
  /** They hold for this start alone. */
  settings?: Settings;
  joystick?: string;
  /** A snapshot to go on from, once the file is open. */
  resume?: string;
}

export interface Message {
  text: string;
  isError: boolean;
}

export interface Report {
  code: string;
  line: number;
  meaning: string;
}

/** Where the page's debugger has stopped the machine. */
export interface Stop {
  /** In T-states. */
  at: number;
  /** The calls of machine code and then the BASIC lines that are under way, the innermost first. */
  addresses: number[];
  lines: number[];
  /** They are given only in machine code. */
  registers: [name: string, value: string][];
  detail: string | null;
}

/** All that the controls show. */
export interface View {
  status: string;
  messages: Message[];
  /** While it holds, rewinding puts the error away and goes back to before its cause. */
  hasCrashed: boolean;
  stop: Stop | null;
  paused: boolean;
  turbo: boolean;
  recording: boolean;
  /** Whether the ROM's editor or INPUT has the keyboard. */
  editing: boolean;
  /** It changes when the keys give other things. */
  cursor: number;
  shift: boolean;
  down: string[];
  /** The keys for left, down, up, right and fire. */
  joystick: (string | null)[];
  /** Whether those were chosen for this game. */
  isMapped: boolean;
  /** Whether the program reads a joystick port. */
  hasJoystickPort: boolean;
  /** Those that the last search found. */
  gameKeys: string[];
  isFindingKeys: boolean;
  report: Report | null;
  hasSnapshot: boolean;
  hasPaper: boolean;
  /** Whether there are BASIC lines in memory. */
  hasProgram: boolean;
  /** How many programs the tape holds. */
  programs: number;
  settings: Required<Settings>;
}

/** A key of the drawn keyboard, at the present cursor. */
export interface Cap {
  key: string;
  gives: string;
  /** Its pixels, if it gives a graphic or an inverse character. */
  glyph: number[] | null;
  shifted: string;
}

export interface KeyEvent {
  code: string;
  key: string;
  shift: boolean;
  repeat: boolean;
}

/** The decoder alone reads what is "packed": recordings and zips. */
export type Kind = "packed" | "text" | "binary";

export type Command =
  | "restart"
  | "pause"
  | "turbo"
  | "saveSnapshot"
  | "restoreSnapshot"
  | "screenshot"
  | "savePaper"
  | "recordGif"
  | "findKeys"
  | { rewind: boolean }
  | { program: number }
  | { paste: string }
  | { map: string }
  | { set: Settings };

export type Input =
  | "releaseAll"
  | "cancel"
  | { press: KeyEvent }
  | { release: string }
  | { touch: { key: string; pointer: number } }
  | { lift: number }
  | { joystick: { control: number; down: boolean } };

export interface Devices {
  microseconds: () => number;
  picture: (rgba: Bytes) => void;
  /** Signed samples of 16 bits, low byte first. */
  sound: (samples: Bytes) => void;
}

export class Core {
  readonly wasm: Wasm;

  private constructor(wasm: Wasm) {
    this.wasm = wasm;
  }

  static async create(module: WebAssembly.Module, files: Files, devices: Devices): Promise<Core> {
    const wasm = await Wasm.create(module, {
      ...files.imports,
      microseconds: devices.microseconds,
      sampleRate: () => SAMPLE_RATE,
      picture: (_, bytes) => devices.picture(bytes),
      sound: (_, bytes) => devices.sound(bytes),
    });
    return new Core(wasm);
  }

  /** What sort of file has this name and these first bytes. */
  identify(name: string, start: Bytes): Kind {
    return this.wasm.call<Kind>("player", { identify: { name, start: [...start] } }).value;
  }

  /** The pixels of a character of the built-in ROM. */
  glyph(code: number): number[] {
    return this.wasm.call<number[]>("player", { glyph: code }).value;
  }

  /** If this fails, the old machine carries on. */
  start(start: Start): void {
    this.wasm.call("player", { start });
  }

  /** Runs up to the present, or lets the time go by. Gives the view if it has changed. */
  tick(runs: boolean): View | null {
    return this.#ask({ tick: runs });
  }

  /** Runs and draws this many frames, at once. */
  frames(count: number): void {
    this.#ask({ frames: count });
  }

  input(input: Input): void {
    this.#ask({ input });
  }

  perform(command: Command): void {
    this.#ask({ perform: command });
  }

  screen(): string {
    return this.#ask("screen");
  }

  /** The time since the machine was switched on. */
  seconds(): number {
    return this.#ask("seconds");
  }

  caps(): Cap[] {
    return this.#ask("caps");
  }

  #ask<T>(session: unknown): T {
    return this.wasm.call<T>("player", { session }).value;
  }
}
