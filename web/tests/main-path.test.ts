// What most visitors do. CI runs this in Firefox too.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { drop, editorText, press, screen, shows, tape, visit, visitor, write } from "./harness";

test("play a game, write a program, reload, and send a link", async (t) => {
  const page = await visit(t);
  await page.getByRole("button", { name: "Death Valley" }).click();
  await shows(page, "PRESS NEWLINE TO START");
  await page.keyboard.press("Enter");
  await shows(page, "HOW WIDE");

  const listing = '10 INPUT A\n20 PRINT "TWICE ";A+A';
  await write(page, listing);
  await page.keyboard.press("F9");
  await shows(page, /^\n+L/);
  await page.keyboard.type("21\n");
  await shows(page, /^TWICE 42\n/);
  assert.equal((await screen(page)).split("\n").length, 24);

  await page.reload();
  await shows(page, /^TWICE 42\n/);
  assert.equal(await editorText(page), listing);

  await press(page, "Share");
  await page.locator("dialog[open]").waitFor();
  const friend = await visitor(t);
  await friend.goto(await page.locator("#share-link").inputValue());
  await shows(friend, /^\n+L/);
  await friend.keyboard.type("4\n");
  await shows(friend, "TWICE 8");
  assert.equal(await editorText(friend), listing);

  await drop(friend, "side-a.wav", readFileSync(tape("heard.wav", '10 PRINT "RESCUED"')));
  await shows(friend, "RESCUED");
});
