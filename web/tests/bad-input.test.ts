import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { deflateRawSync } from "node:zlib";
import {
  HOME,
  download,
  drop,
  editorText,
  eventually,
  link,
  press,
  runs,
  says,
  server,
  shows,
  visit,
  visitor,
  write,
} from "./harness";

const packed = (bytes: Uint8Array): string => deflateRawSync(bytes).toString("base64url");

test("a bad link or file gets a plain message, and the machine goes on", async (t) => {
  const game = packed(readFileSync("../tapes/escape.p"));
  const page = await visit(t, `#p=${game.slice(0, 1000)}`);
  await says(page, "cut short");
  await page.keyboard.type("p1234\n");
  await shows(page, /^1234/);
  const links = {
    [`#p=${game.slice(0, -3)}`]: "cut short",
    "#bas=10%20PRINT%2": "cut short",
    "#v=1&name=esc": "cut short",
    [`#p=${packed(new Uint8Array(50 << 20))}`]: "more than 1 MB",
    "#v=2&p=AAAA": "later version",
    "#game=pac-man": /pac-man: /,
    "#game=escape&ram=3k": /ram: .*3k/,
    [`#src=${server.origin}/site/gone.p`]: /gone\.p could not be fetched: the server answered 404/,
  };
  for (const [fragment, message] of Object.entries(links)) {
    await press(page, "Dismiss");
    await page.goto(HOME + fragment);
    await says(page, message);
  }
  const files = {
    "cat.png": readFileSync("dist/escape.png"),
    "empty.p": Buffer.of(),
    "cut.wav": Buffer.from("RIFF....WAVE"),
    "short.rom": Buffer.of(0),
  };
  for (const [name, bytes] of Object.entries(files)) {
    await drop(page, name, bytes);
    await says(page, `${name}: `);
  }
  await runs(page, 0.1);
  await shows(page, /^1234/);
});

test("markup in a link stays text, also in the file made from it", async (t) => {
  const markup = '"><img src=x onerror=alert(1)><!--<script>';
  const page = await visit(t, `${link(`# ${markup}\n10 PRINT 77`)}&name=${encodeURIComponent(markup)}`);
  await eventually(() => editorText(page), markup);
  await drop(page, `${markup}.p`, Buffer.of(0));
  await says(page, markup);
  assert.equal(await page.locator("img[src=x]").count(), 0);
  await press(page, "Share");
  await page.goto(pathToFileURL((await download(page, "Download as a web page")).path).href);
  await shows(page, /^77/);
  assert.equal(await page.title(), markup);
  assert.equal(await page.locator("img").count(), 0);
});

test("with full storage, work is held for the visit and can be downloaded", async (t) => {
  const page = await visit(t);
  await page.evaluate(
    `for (let size = 1 << 22, n = 0; size >= 1; ) try { localStorage[n++] = "x".repeat(size); } catch { size >>= 1; }`,
  );
  await write(page, '10 SAVE "LATE"');
  await page.keyboard.press("F9");
  await eventually(() => page.locator("#warning").textContent(), "storage is full");
  await page.getByRole("tab", { name: "Saved 1" }).click();
  assert.ok((await download(page, ".p: LATE.p")).bytes.length > 116);
});

test("damaged or forbidden storage does not stop the page", async (t) => {
  const scripts = [
    'for (const key of ["last", "page", "draft", "files/settings/settings.json"]) localStorage["zx81/1/" + key] = "{"',
    'localStorage["zx81/1/last"] = JSON.stringify({ snapshot: "AAAA", link: "", source: { name: 7 } })',
    'Object.defineProperty(window, "localStorage", { get() { throw new Error("denied"); } })',
  ];
  for (const script of scripts) {
    const page = await visitor(t);
    await page.addInitScript(script);
    await page.goto(HOME);
    await shows(page, /K$/);
    await page.getByRole("button", { name: "Escape!" }).click();
    await shows(page, "PRESS NEWLINE");
  }
});

test("with no wasm it says so, and the editor keeps its text", async (t) => {
  const page = await visitor(t);
  await page.addInitScript("delete window.WebAssembly");
  await page.goto(HOME + link("10 REM SAFE"));
  await says(page, "needs WebAssembly");
  await page.locator(".cm-content").pressSequentially("# mine");
  await page.reload();
  await eventually(() => editorText(page), "# mine");
});
