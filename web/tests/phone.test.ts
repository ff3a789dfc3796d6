import assert from "node:assert/strict";
import { test } from "node:test";
import type { Locator, Page } from "playwright-core";
import { PHONE, eventually, link, shows, visit } from "./harness";

const key = (page: Page, name: string): Locator => page.locator(`[data-key="${name}"]:visible`);

/** Gives a function that puts fingers on just these keys. */
async function fingers(page: Page): Promise<(...keys: string[]) => Promise<void>> {
  const session = await page.context().newCDPSession(page);
  const point = async (name: string): Promise<{ x: number; y: number; id: number }> => {
    const { x, y, width, height } = (await key(page, name).boundingBox())!;
    return { x: x + width / 2, y: y + height / 2, id: name.charCodeAt(0) };
  };
  return async (...keys) => {
    const touchPoints = await Promise.all(keys.map(point));
    await session.send("Input.dispatchTouchEvent", { type: keys.length > 0 ? "touchStart" : "touchEnd", touchPoints });
  };
}

test("the drawn keyboard follows the cursor, and types", async (t) => {
  const page = await visit(t, "", PHONE);
  const gives = (name: string, expected: RegExp): Promise<void> =>
    eventually(() => key(page, name).getAttribute("aria-label"), expected);
  await gives("P", /PRINT/);
  await key(page, "P").tap();
  await gives("P", /^P$/);
  await key(page, "SHIFT").tap();
  await gives("NEWLINE", /FUNCTION/);
  await key(page, "NEWLINE").tap();
  await gives("M", /PI/);
  await key(page, "M").tap();
  await key(page, "NEWLINE").tap();
  await shows(page, "3.1415927");
});

test("several fingers hold several keys", async (t) => {
  // LAST_K has a bit low for each half-row and each column in which a key is down.
  const page = await visit(t, link('10 PRINT AT 0,0;PEEK 16421;" "\n20 GOTO 10'), PHONE);
  await page.getByRole("button", { name: "Keyboard", exact: true }).tap();
  const hold = await fingers(page);
  await hold("Q");
  await shows(page, /^251/);
  await hold("Q", "P");
  await shows(page, /^219/);
  await hold();
  await shows(page, /^255/);
});

test("the pad has just the keys that the game uses", async (t) => {
  const game = '10 LET X=50\n20 LET X=X+(INKEY$="M")-(INKEY$="Z")\n30 PRINT AT 0,0;X\n40 GOTO 20';
  const page = await visit(t, link(game), PHONE);
  await eventually(() => page.locator(".pad button:visible").allTextContents(), /^M,Z$/);
  await (
    await fingers(page)
  )("M");
  await shows(page, /^[6-9]\d/);
});

test("the games and then the whole machine fit a small phone, either way up", async (t) => {
  for (const viewport of [
    { width: 360, height: 640 },
    { width: 640, height: 360 },
  ]) {
    const page = await visit(t, "", { ...PHONE, viewport });
    const assertInView = async (part: Locator): Promise<void> => {
      const { x, y, width, height } = (await part.boundingBox())!;
      assert.ok(
        x >= 0 && y >= -1 && x + width <= viewport.width && y + height <= viewport.height + 1,
        JSON.stringify({ x, y, width, height }),
      );
    };
    await assertInView(page.locator("#games"));
    await page.getByRole("button", { name: "Escape!" }).tap();
    await shows(page, "PRESS NEWLINE");
    await assertInView(page.locator("zx81-player"));
    assert.equal(await page.evaluate("document.documentElement.scrollWidth"), viewport.width);
    await key(page, "NEWLINE").tap();
    await shows(page, "FREQUENCY (1 TO 100)");
  }
});
