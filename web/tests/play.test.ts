import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { serve } from "../tools/serve";
import {
  HOME,
  PHONE,
  choose,
  download,
  drop,
  editorText,
  eventually,
  file,
  link,
  press,
  runs,
  says,
  scratch,
} from "./harness";
import { screen, seconds, server, shows, tab, tape, visit, visitor, zx81 } from "./harness";

const SHOW_KEY = '10 PRINT AT 0,0;"KEY ";INKEY$;" "\n20 GOTO 10';
const example = (name: string): string => readFileSync(`../tapes/examples/${name}.bas`, "utf8");

/** A digest of the canvas or of a PNG, at the picture's own size. */
function pixels(page: Page, png?: Buffer): Promise<string> {
  return page.locator("zx81-player canvas").evaluate(
    async (canvas: HTMLCanvasElement, bytes) => {
      const context = new OffscreenCanvas(352, 272).getContext("2d")!;
      context.imageSmoothingEnabled = false;
      context.drawImage(bytes ? await createImageBitmap(new Blob([new Uint8Array(bytes)])) : canvas, 0, 0, 352, 272);
      return new Uint8Array(await crypto.subtle.digest("SHA-1", context.getImageData(0, 0, 352, 272).data)).join();
    },
    png && [...png],
  );
}

test("for the same keys, the screen and the picture are those of zx81 run", async (t) => {
  const keys = "1 0 P 6 SHIFT+B 7 SHIFT+. 1 SHIFT+V 3 NEWLINE wait:1 R NEWLINE";
  const expected = zx81("run", "--keys", keys, "--seconds", "12", "--png", "expected.png");
  assert.match(expected, /^42 +0\.33333333/);
  const page = await visit(t);
  await page.keyboard.type("10p6*7,1/3\nr\n");
  await shows(page, "0/10");
  assert.equal(`${await screen(page)}\n`, expected);
  const picture = await pixels(page, readFileSync(`${scratch}/expected.png`));
  await eventually(() => pixels(page), picture);
  assert.equal(await pixels(page, (await download(page, "Download a PNG")).bytes), picture);
});

test("colour is that of zx81 run", async (t) => {
  zx81("run", file("colour.bas", example("colour")), "--seconds", "40", "--png", "colour.png");
  const page = await visit(t, link(example("colour")));
  await press(page, "Turbo");
  await eventually(() => pixels(page), await pixels(page, readFileSync(`${scratch}/colour.png`)));
});

test("the pace is real at any refresh rate", async (t) => {
  const page = await visitor(t);
  await page.addInitScript(`
    let now = 0, waiting = [];
    performance.now = () => now;
    requestAnimationFrame = (callback) => waiting.push(callback);
    refresh = (hertz) => { for (let n = 0; n < 2 * hertz; n++) { now += 1000 / hertz; waiting.splice(0).forEach((call) => call(now)); } };`);
  await page.goto(HOME + link(SHOW_KEY));
  await shows(page, /\n/);
  for (const hertz of [30, 60, 144]) {
    const before = await seconds(page);
    await page.evaluate(`refresh(${hertz})`);
    assert.ok(Math.abs((await seconds(page)) - before - 2) < 0.001, `${hertz} Hz`);
  }
});

test("pause, rewind, GIF, full screen and the TV look", async (t) => {
  const page = await visit(t, link("10 PRINT RND\n20 CLS\n30 GOTO 10"));
  await press(page, "Record a GIF");
  await runs(page, 1.5);
  assert.equal((await download(page, "Record a GIF")).bytes.toString("latin1", 0, 6), "GIF89a");

  await press(page, "Pause");
  const paused = await seconds(page);
  await page.getByRole("button", { name: "Full screen" }).click();
  await page.locator("zx81-player:fullscreen").waitFor();
  await page.getByRole("button", { name: "Full screen" }).click();
  assert.equal(await seconds(page), paused);
  await page.keyboard.down("F7");
  await eventually(async () => (await seconds(page)) < paused - 0.5, "true");
  await page.keyboard.up("F7");

  await tab(page, "Settings");
  await page.getByLabel("Look").selectOption("tv");
  await page.locator(".screen[data-look=tv]").waitFor();
});

test("a crash is told, with a button that goes back to before it", async (t) => {
  const page = await visit(t, link('1 REM \\{211}\\{253}\\{243}\\{118}\n2 PRINT "WELL"\n3 PAUSE 75\n4 RAND USR 16514'));
  await says(page, "the program crashed");
  const toldAt = await seconds(page);
  // The machine would crash again a second later, so the click and the look are one step.
  const [backAt, notices] = await page.getByRole("button", { name: "Rewind", exact: true }).evaluate((button) => {
    const { core, shadowRoot } = document.querySelector("zx81-player")!;
    button.dispatchEvent(new MouseEvent("click"));
    return [core!.seconds(), shadowRoot!.querySelector(".notices")!.textContent] as const;
  });
  assert.ok(backAt < toldAt - 1);
  assert.equal(notices, "");
});

test("the tape's position shows while it plays, on a phone too", async (t) => {
  const page = await visit(t, link("10 REM"), PHONE);
  await tab(page, "Settings");
  await page.getByLabel("Tape speed").selectOption("real");
  await page.getByRole("button", { name: "Escape!" }).click();
  await page.getByText(/^TAPE 0:0[1-9]\/\d:\d\d$/).waitFor();
});

test("a program that needs Sinclair's ROM says so for as long as its picture is wrong", async (t) => {
  const page = await visit(t, link("1 REM \\{62}\\{12}\\{237}\\{71}\\{201}\n2 RAND USR 16514\n3 PAUSE 40000"));
  await says(page, "needs the original ROM");
  // Mere news has faded by then.
  await page.evaluate("{ const now = performance.now.bind(performance); performance.now = () => now() + 60_000; }");
  await runs(page, 0.5);
  assert.match(await page.locator(".notices").innerText(), /^.*needs the original ROM.*$/);
});

test("a gamepad is the joystick, and sound reaches the speakers", async (t) => {
  const page = await visitor(t);
  await page.addInitScript(`
    window.pad = { axes: [0, 0], buttons: [] };
    navigator.getGamepads = () => [null, pad];
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (at) {
      window.heard ||= this.buffer.getChannelData(0).some((sample) => Math.abs(sample) > 0.05);
      start.call(this, at);
    };`);
  await page.goto(`${HOME}${link(SHOW_KEY)}&joystick=O,A,Q,P,M`);
  await shows(page, "KEY");
  await page.evaluate("pad.axes[0] = -1");
  await shows(page, "KEY O");
  await page.evaluate("pad.axes[0] = 0; pad.buttons[0] = { pressed: true }");
  await shows(page, "KEY M");

  await page.getByLabel("Your programs").selectOption({ label: "sound" });
  await page.locator("#run").click();
  await page.waitForFunction("window.heard");
});

test("a SAVE, the settings and the state survive a reload, and can be downloaded", async (t) => {
  const page = await visit(t, link('10 LET A=1234\n20 SAVE "KEPT"\n30 PRINT "A IS ";A'));
  await shows(page, "0/30");
  await tab(page, "Settings");
  await page.getByLabel("Border").selectOption("hidden");
  await page.getByLabel("Colours").selectOption("dark");
  await press(page, "Snapshot");
  await page.reload();
  await shows(page, "A IS 1234");
  await page.locator("html[data-theme=dark] .screen[data-border=hidden]").waitFor();

  await tab(page, "Saved");
  for (const button of [".p: KEPT.p", ".wav: KEPT.p", ".z81s: link.z81s"]) {
    assert.match(zx81("run", (await download(page, button)).path), /^A IS 1234/, button);
  }
  await press(page, "Play signal: KEPT.p");
  await page.waitForFunction("signal.currentTime > 0 && signal.duration > 5");

  await press(page, "Empty ZX81");
  await shows(page, /^\s+K$/);
  await page.keyboard.type('j"kept"\n');
  await shows(page, "A IS 1234");
});

test("each kind of file opens, and only a recording or a zip fetches the decoder", async (t) => {
  const page = await visit(t);
  const hasFetchedDecoder = (): boolean => server.requests.some((path) => path.includes("decoder"));
  server.requests.length = 0;
  for (const kind of ["p", "p81", "t81", "tzx"]) {
    await drop(page, `a.${kind}`, readFileSync(tape(`a.${kind}`, `10 PRINT "FROM ${kind.toUpperCase()}."`)));
    await shows(page, `FROM ${kind.toUpperCase()}.`);
  }
  await drop(page, "notepad.bas", Buffer.from('\uFEFF10 print "£5"\r\n', "utf16le"));
  await shows(page, "£5");
  await eventually(() => editorText(page), '10 print "£5"');
  zx81("run", "a.p", "--snapshot", "a.z81s");
  await choose(page, `${scratch}/a.z81s`);
  await shows(page, "FROM P.");
  await choose(
    page,
    file("code.bin", new Uint8Array([1, 42, 0, 201])),
    file("usr.bas", "#!binary 1 code.bin\n10 PRINT USR 16514"),
  );
  await shows(page, /^42\n/);
  assert.ok(!hasFetchedDecoder());

  execFileSync("zip", ["-q", "both.zip", "a.p81", "a.tzx"], { cwd: scratch });
  await choose(page, `${scratch}/both.zip`);
  await shows(page, "FROM P81.");
  await page
    .getByRole("button", { name: /^Run: / })
    .last()
    .click();
  await shows(page, "FROM TZX.");
  assert.ok(hasFetchedDecoder());
  await choose(page, tape("a.csw", '10 PRINT "FROM CSW."'));
  await shows(page, "FROM CSW.");
});

test("a SAVE at real speed is read from its signal", async (t) => {
  const page = await visit(t);
  await tab(page, "Settings");
  await page.getByLabel("Tape speed").selectOption("real");
  await press(page, "Empty ZX81");
  await press(page, "Turbo");
  await page.keyboard.type('1p77\ns"slow"\n');
  await tab(page, "Saved");
  assert.match(zx81("run", (await download(page, ".p: SLOW.p")).path), /^77\n/);
});

test("a ROM is kept", async (t) => {
  const rom = readFileSync("../roms/zx81.rom");
  const [lastByte, mark] = [0x1fff, 129];
  const page = await visit(t);
  await choose(page, file("mine.rom", rom.fill(mark, lastByte)));
  await says(page, "the ROM is kept");
  await page.goto(HOME + link(`10 PRINT PEEK ${lastByte}`));
  await page.reload();
  await shows(page, `${mark}`);
});

test("a damaged cassette is listed with its damage, and into the editor", async (t) => {
  const listing = Array.from({ length: 12 }, (_, n) => `${n + 1} PRINT "LINE ${n + 1} OF THE CASSETTE"`).join("\n");
  const wav = readFileSync(tape("worn.wav", listing));
  const page = await visit(t);
  await choose(page, file("worn.wav", wav.fill(0, wav.length >> 1, (wav.length >> 1) + 4000)));
  await page.getByRole("progressbar").or(page.locator("#programs .damage")).first().waitFor();
  await eventually(() => page.locator("#programs").innerText(), /WORN\n.*0:\d\d to 0:\d\d\nDamaged at /);
  await press(page, "List: WORN");
  await eventually(() => editorText(page), '1 PRINT "LINE 1 OF THE CASSETTE"');
});

test("it works offline after one visit", async (t) => {
  const own = await serve({ "/": "dist" });
  const page = await visitor(t, {}, own.origin);
  await page.goto(own.origin);
  await page.evaluate("navigator.serviceWorker.ready.then(() => {})");
  own.close();
  await page.goto(`${own.origin}/index.html#game=escape`);
  await shows(page, "PRESS NEWLINE");
  await drop(page, "a.wav", readFileSync(tape("offline.wav", "10 CLS")));
  await says(page, "It needs the network once");
});
