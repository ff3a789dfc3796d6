// A browser on the built page, which is served under a path of its own.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type TestContext, after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import type { BrowserContextOptions, Locator, Page } from "playwright-core";
import type { Zx81Player } from "../src/player/element";
import { launch } from "../tools/browser";
import { serve } from "../tools/serve";

/** Only a failure waits this long. */
const PATIENCE_MS = 90_000;
export const PHONE: BrowserContextOptions = {
  viewport: { width: 360, height: 740 },
  deviceScaleFactor: 2,
  hasTouch: true,
  isMobile: true,
};

/** Its files are served at /site/. */
export const scratch = mkdtempSync(join(tmpdir(), "zx81-web-"));
export const server = await serve({ "/some/path/": "dist", "/site/": scratch });
export const HOME = `${server.origin}/some/path/`;
const browser = await launch(process.env.BROWSER_NAME);

after(async () => {
  await browser.close();
  server.close();
  rmSync(scratch, { recursive: true });
});

/** A new visitor. The test fails if a script throws, or if the page asks another origin for anything. */
export async function visitor(
  test: TestContext,
  options: BrowserContextOptions = {},
  origin = server.origin,
): Promise<Page> {
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
  const faults: string[] = [];
  context.setDefaultTimeout(PATIENCE_MS);
  context.on("weberror", (error) => faults.push(error.error().message));
  context.on("request", (request) => {
    if (/^https?:/.test(request.url()) && !request.url().startsWith(origin)) faults.push(request.url());
  });
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return context.newPage();
}

/** The page, once its machine has started. */
export async function visit(test: TestContext, fragment = "", options: BrowserContextOptions = {}): Promise<Page> {
  const page = await visitor(test, options);
  await page.goto(HOME + fragment);
  await shows(page, /\n/);
  return page;
}

export const link = (listing: string): string => `#bas=${encodeURIComponent(listing)}`;

export async function eventually(read: () => Promise<unknown>, expected: RegExp | string): Promise<void> {
  for (const end = Date.now() + PATIENCE_MS; ; await sleep(50)) {
    const text = String(await read());
    if (typeof expected === "string" ? text.includes(expected) : expected.test(text)) return;
    assert.ok(Date.now() < end, `${String(expected)} did not appear in:\n${text}`);
  }
}

const playerIn = (where: Page | Locator): Locator => ("goto" in where ? where.locator("zx81-player") : where);

export const screen = (where: Page | Locator): Promise<string> =>
  playerIn(where).evaluate((player: Zx81Player) => player.screen);
export const shows = (where: Page | Locator, expected: RegExp | string): Promise<void> =>
  eventually(() => screen(where), expected);
export const says = (page: Page, expected: RegExp | string): Promise<void> =>
  eventually(() => page.locator(".notices").allTextContents(), expected);
export const seconds = (where: Page | Locator): Promise<number> =>
  playerIn(where).evaluate((player: Zx81Player) => player.core?.seconds() ?? 0);
export const press = (page: Page, name: string): Promise<void> =>
  page.getByRole("button", { name, exact: true }).click();
export const tab = (page: Page, name: string): Promise<void> => page.getByRole("tab", { name }).click();
export const editorText = async (page: Page): Promise<string> =>
  (await page.locator(".cm-line").allTextContents()).join("\n");

/** Waits for the machine to run this long. */
export async function runs(where: Page | Locator, length: number): Promise<void> {
  const end = (await seconds(where)) + length;
  await eventually(async () => (await seconds(where)) >= end, "true");
}

/** Types over the editor's text, once the editor knows BASIC. */
export async function write(page: Page, listing: string): Promise<void> {
  await page.locator("#problems:not(:empty)").waitFor();
  await page.locator(".cm-content").click();
  await page.keyboard.press("Control+a");
  await page.keyboard.type(listing);
}

/** Writes a file in the scratch folder, and gives its path. */
export function file(name: string, content: string | Uint8Array): string {
  writeFileSync(join(scratch, name), content);
  return join(scratch, name);
}

/** Runs the command line in the scratch folder. */
export function zx81(...args: string[]): string {
  assert.ok(process.env.ZX81, "ZX81 must name the zx81 binary");
  return execFileSync(process.env.ZX81, args, { cwd: scratch, encoding: "utf8" });
}

/** Makes a tape or a recording of a listing, and gives its path. */
export function tape(name: string, listing: string): string {
  zx81("convert", file(name.replace(/\w+$/, "bas"), listing), name);
  return join(scratch, name);
}

export async function drop(page: Page, name: string, bytes: Uint8Array): Promise<void> {
  const dataTransfer = await page.evaluateHandle(
    ([name, base64]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name));
      return transfer;
    },
    [name, Buffer.from(bytes).toString("base64")] as const,
  );
  await page.locator(".cm-content").dispatchEvent("drop", { dataTransfer });
}

export async function choose(page: Page, ...paths: string[]): Promise<void> {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Open…")]);
  await chooser.setFiles(paths);
}

/** Presses a button, and saves what it downloads in the scratch folder. */
export async function download(page: Page, button: string): Promise<{ path: string; bytes: Buffer }> {
  const [made] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  const path = join(scratch, `downloaded-${made.suggestedFilename()}`);
  await made.saveAs(path);
  return { path, bytes: readFileSync(path) };
}
