import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { deflateRawSync } from "node:zlib";
import {
  HOME,
  choose,
  download,
  editorText,
  eventually,
  file,
  link,
  press,
  runs,
  scratch,
  screen,
  server,
} from "./harness";
import { shows, tab, tape, visit, visitor, zx81 } from "./harness";

const RAMTOP = '10 PRINT "TOP ";PEEK 16389;" MARGIN ";PEEK 16424';

test("each form of version 1 of links runs at once", async (t) => {
  const packed = (path: string): string => deflateRawSync(readFileSync(path)).toString("base64url");
  const programs = [tape("one.p81", '10 PRINT "FIRST"'), tape("two.p81", '10 PRINT "SECOND"')];
  zx81("convert", file("both.p81", Buffer.concat(programs.map((path) => readFileSync(path)))), "both.tzx");
  const forms = {
    "#game=death-valley": "PRESS NEWLINE TO START",
    "#bas=10%20PRINT%2020+22": /^42\n/,
    [`#p=${packed(tape("p.p", '10 PRINT "PACKED"'))}`]: "PACKED",
    "#v=1&ram=1k&tv=ntsc&name=top&basz=MzRQCAjy9AtRUArxD1BQsg5wdfVWMDQztrC0VlLwdQxy9_RDiJoYmQAA": "TOP 68 MARGIN 31",
    [`#v=1&program=2&tzx=${packed(`${scratch}/both.tzx`)}`]: "SECOND",
    [`#src=${encodeURIComponent(`${server.origin}/site/one.p81`)}`]: "FIRST",
  };
  const page = await visit(t);
  for (const [fragment, expected] of Object.entries(forms)) {
    await page.goto(HOME + fragment);
    await shows(page, expected);
  }
});

test("version 1 of the stored data opens", async (t) => {
  const stored = JSON.parse(readFileSync("tests/storage-1.json", "utf8")) as Record<string, string>;
  const localStorage = Object.entries(stored).map(([name, value]) => ({ name, value }));
  const page = await visit(t, "", {
    storageState: { cookies: [], origins: [{ origin: server.origin, localStorage }] },
  });
  await shows(page, "A IS 1234");
  assert.match(await editorText(page), /SAVE "KEPT"/);
  await page.locator("html[data-theme=dark] .screen[data-border=hidden]").waitFor();
  await tab(page, "Saved");
  assert.match(zx81("run", (await download(page, ".p: KEPT.p")).path), /^A IS 1234/);
});

test("a link, the HTML and the single file each hold the program and its machine", async (t) => {
  const page = await visit(t);
  await choose(page, tape("top.p", RAMTOP));
  await shows(page, "TOP 128 MARGIN 55");
  await tab(page, "Settings");
  await page.getByLabel(/^RAM/).selectOption("1k");
  await page.getByLabel(/^TV/).selectOption("ntsc");
  await press(page, "Share");
  const { path } = await download(page, "Download as a web page");
  file("pasted.html", await page.locator("#share-embed").inputValue());
  for (const address of [
    await page.locator("#share-link").inputValue(),
    `${server.origin}/site/pasted.html`,
    pathToFileURL(path).href,
  ]) {
    const friend = await visitor(t, { offline: address.startsWith("file:") });
    await friend.goto(address);
    await shows(friend, "TOP 68 MARGIN 31");
  }
});

test("the single file takes keys at once", async (t) => {
  const page = await visit(t, link("10 INPUT A\n20 PRINT A*2"));
  await press(page, "Share");
  await page.goto(pathToFileURL((await download(page, "Download as a web page")).path).href);
  await shows(page, /^\n+L/);
  await page.keyboard.type("21\n");
  await shows(page, /^42/);
});

test("several embeds share a page, and each takes keys only with the focus", async (t) => {
  tape("echo.p", '10 PRINT "READY"\n20 IF INKEY$="" THEN GOTO 20\n30 PRINT INKEY$');
  const player = '<zx81-player src="echo.p" style="width:300px"></zx81-player>';
  file(
    "embeds.html",
    `<!doctype html><script src="${HOME}zx81-player.js"></script>${player}${player}<input><div style="height:300vh"></div>`,
  );
  const page = await visitor(t);
  await page.goto(`${server.origin}/site/embeds.html`);
  const [first, second] = [page.locator("zx81-player").first(), page.locator("zx81-player").last()];
  await shows(first, "READY");
  await shows(second, "READY");
  await page.keyboard.press("Space");
  await eventually(() => page.evaluate("scrollY > 0"), "true");
  await second.locator(".screen").click();
  await page.keyboard.down("b");
  await shows(second, "READY\nB");
  await page.keyboard.up("b");
  await page.locator("input").pressSequentially("a b");
  await runs(first, 0.5);
  assert.equal(await page.locator("input").inputValue(), "a b");
  assert.equal((await screen(first)).trim(), "READY");
  assert.equal(await page.evaluate("localStorage.length"), 0);
});
