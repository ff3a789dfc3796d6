// <zx81-player>: a ZX81 with its picture, controls and keys.

import { type Bytes, bytesOf } from "../bytes";
import { h, messageOf } from "../dom";
import { Crash } from "../wasm";
import { type Command, Core, type Input, type Settings, type View } from "./core";
import { fetchFile, nameIn } from "./fetch";
import { Files } from "./files";
import { Gamepads } from "./gamepads";
import { Keyboard } from "./keyboard";
import { wasmModule } from "./module";
import { Notices } from "./notices";
import { Pad } from "./pad";
import styles from "./player.css";
import { Screen } from "./screen";
import { type Source, type Task, readFile } from "./source";
import { Speakers } from "./speakers";
import { type Keys, Toolbar } from "./toolbar";
import { takeKeys } from "./typing";

/** The player runs a ROM of this name, if there is one. */
const ROM_FILE = "settings/original.rom";
const RESUME_FILE = "the last state";
const DESCRIBE_EVERY_MS = 500;

/** Besides what docs/web.md lists, it sends `view` when its view changes. */
export class Zx81Player extends HTMLElement {
  static readonly observedAttributes = ["src", "game", "keys"];

  readonly files = new Files();
  readonly speakers = new Speakers();
  /** Set once a machine runs. */
  core?: Core;
  view?: View;
  /** What is open, if anything. */
  source?: Source;

  readonly #screen = new Screen();
  readonly #gamepads = new Gamepads();
  readonly #keyboard = new Keyboard((input) => this.#send(input));
  readonly #pad = new Pad(
    (input) => this.#send(input),
    () => this.core?.perform("findKeys"),
  );
  readonly #notices = new Notices(
    () => this.#send("cancel"),
    () => [true, false].forEach((rewind) => this.perform({ rewind })),
  );
  readonly #toolbar = new Toolbar({
    perform: (command) => this.perform(command),
    toggleSound: () => {
      this.speakers.muted = !this.speakers.muted;
      this.#changed();
    },
    toggleKeys: (keys) => this.setAttribute("keys", keys === this.#keys ? "none" : keys),
    toggleFullScreen: () => void (this.matches(":fullscreen") ? document.exitFullscreen() : this.requestFullscreen()),
  });
  readonly #case = h(
    "div",
    { class: "case" },
    h("div", { class: "tv" }, this.#screen.element, this.#notices.element),
    this.#toolbar.element,
    this.#keyboard.element,
    this.#pad.element,
  );
  #instance?: Promise<Core>;
  /** Ends the opening that is under way. */
  #opening?: AbortController;
  /** Ends what the element does while it is in a document. */
  #connection?: AbortController;
  #describedAt = 0;

  constructor() {
    super();
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(styles);
    const root = this.attachShadow({ mode: "open", delegatesFocus: true });
    root.adoptedStyleSheets = [sheet];
    root.append(this.#case);
    takeKeys(
      this.#screen.element,
      (input) => this.#send(input),
      (command) => this.perform(command),
    );
    // After a click on any control, typing still goes to the ZX81.
    this.#case.addEventListener("mousedown", (event) => {
      event.preventDefault();
      this.focus({ preventScroll: true });
    });
    for (const type of ["pointerup", "keydown"]) this.addEventListener(type, () => this.speakers.unlock());
  }

  /** The 24 rows, a line each. It is empty until the machine has started. */
  get screen(): string {
    return this.core?.screen() ?? "";
  }

  connectedCallback(): void {
    const { signal } = (this.#connection = new AbortController());
    const animate = (now: number): void => {
      if (signal.aborted) return;
      requestAnimationFrame(animate);
      this.#tick(now);
    };
    requestAnimationFrame(animate);
    // A hidden page gets no frames, and that time is not made up.
    document.addEventListener("visibilitychange", () => this.#run(false), { signal });
    if (!this.#opening) void this.#openAttributes();
    if (this.autofocus) this.focus();
  }

  disconnectedCallback(): void {
    this.#connection?.abort();
    this.speakers.close();
  }

  attributeChangedCallback(name: string): void {
    if (name === "keys") this.#changed();
    else if (this.#opening) void this.#openAttributes();
  }

  /**
   * Starts what `find` gives, or an empty machine, and goes on from the snapshot `resume` if there is one.
   * If that fails it says why, gives false, and the old machine carries on.
   */
  async open(find: (task: Task) => Promise<Source | undefined> | Source | undefined, resume?: Bytes): Promise<boolean> {
    this.#opening?.abort();
    const opening = (this.#opening = new AbortController());
    const { signal } = opening;
    this.#notices.end();
    try {
      const core = await (this.#instance ??= this.#instantiate());
      try {
        const source = await find({ core, signal, begin: (what) => this.#notices.begin(what, () => opening.abort()) });
        signal.throwIfAborted();
        this.#start(core, source, resume);
      } catch (error) {
        if (!this.core && !(error instanceof Crash) && this.#opening === opening) this.#start(core);
        throw error;
      }
      return true;
    } catch (error) {
      if (!signal.aborted) this.fail(error);
      return false;
    } finally {
      if (this.#opening === opening) this.#notices.end();
    }
  }

  /** Fetches a file, and gives it as a source. */
  async fetch(address: string, task: Task, name = nameIn(address)): Promise<Source> {
    task.begin(`Fetching ${name}`);
    return this.read(name, await fetchFile(address, task.signal), task);
  }

  readonly read = readFile;

  perform(command: Command): void {
    this.#notices.fail();
    this.core?.perform(command);
    if (command === "restart" || (typeof command === "object" && "program" in command)) this.#started();
    else this.#run(true);
  }

  /** Shows an error until it is dismissed. */
  fail(error: unknown): void {
    if (error instanceof Crash) this.core = this.#instance = undefined;
    this.#notices.fail(messageOf(error));
  }

  async #instantiate(): Promise<Core> {
    return Core.create(await wasmModule(), this.files, {
      microseconds: () => Math.round(performance.now() * 1000),
      picture: (rgba) => this.#screen.show(rgba),
      sound: (samples) => this.speakers.play(samples),
    });
  }

  #openAttributes(): Promise<boolean> {
    const get = (name: string): string | undefined => this.getAttribute(name) ?? undefined;
    return this.open(async (task) => {
      const [src, game, rom] = [get("src"), get("game"), get("rom")];
      if (rom) this.files.store.set(ROM_FILE, await bytesOf(await fetchFile(rom, task.signal)));
      const source = src ? await this.fetch(src, task, get("name")) : game ? { name: game } : undefined;
      const settings: Settings = { ram: get("ram"), tv: get("tv"), look: get("look"), border: get("border") };
      return source && { ...source, settings, program: get("program"), joystick: get("joystick") };
    });
  }

  #start(core: Core, source?: Source, resume?: Bytes): void {
    const { name: file, bytes, companions, program, settings, joystick } = source ?? {};
    const before = this.files.opened;
    this.files.opened = new Map(companions);
    if (file && bytes) this.files.opened.set(file, bytes);
    if (resume) this.files.opened.set(RESUME_FILE, resume);
    try {
      core.start({ file, program, settings, joystick, resume: resume && RESUME_FILE });
    } catch (error) {
      this.files.opened = before;
      throw error;
    }
    [this.core, this.source] = [core, source];
    this.#notices.fail();
    this.#started();
  }

  /** The machine has not run yet, so that a listener can set a breakpoint on its first line. */
  #started(): void {
    this.#run(false);
    this.#pad.clear();
    this.#changed();
    this.dispatchEvent(new Event("open"));
  }

  #tick(now: number): void {
    for (const input of this.#gamepads.poll(this.matches(":focus-within"))) this.#send(input);
    this.#run(true);
    if (now - this.#describedAt < DESCRIBE_EVERY_MS) return;
    this.#describedAt = now;
    this.#screen.describe(this.screen);
  }

  #run(runs: boolean): void {
    try {
      const view = this.core?.tick(runs);
      if (!view) return;
      this.view = view;
    } catch (error) {
      return this.fail(error);
    }
    this.#changed();
  }

  #send(input: Input): void {
    if (input === "cancel") this.#notices.fail();
    this.core?.input(input);
  }

  /** Unless the user has chosen, a phone gets the pad while a game runs and the keyboard otherwise. */
  get #keys(): Keys {
    const chosen = this.getAttribute("keys");
    if (chosen === "keyboard" || chosen === "pad" || chosen === "none") return chosen;
    if (!matchMedia("(pointer: coarse)").matches) return chosen === null ? "none" : "keyboard";
    return this.source && !this.view?.editing ? "pad" : "keyboard";
  }

  #changed(): void {
    const { core, view } = this;
    const keys = (this.#case.dataset.keys = this.#keys);
    if (!core || !view) return;
    this.#screen.style(view.settings.look, view.settings.border);
    this.#notices.follow(view);
    this.#toolbar.update(view, keys, this.speakers.muted);
    this.#keyboard.update(view, () => core.caps());
    this.#pad.update(view, keys === "pad");
    this.dispatchEvent(new Event("view"));
  }
}

declare global {
  interface HTMLElementTagNameMap {
    "zx81-player": Zx81Player;
  }
}

// A page may have the script twice, once for each game that was pasted into it.
if (!customElements.get("zx81-player")) customElements.define("zx81-player", Zx81Player);
