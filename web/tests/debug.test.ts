import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { PHONE, eventually, link, press, screen, seconds, shows, visit, write } from "./harness";

const SQUARES = `10 DIM A(3)
20 FOR I=1 TO 3
30 GOSUB 100
40 PRINT A(I)
50 NEXT I
60 STOP
# Squares it.
100 LET A(I)=I*I
110 RETURN`;

const line = (page: Page, text: string) => page.locator(".cm-line", { hasText: text });
const variables = (page: Page, expected: RegExp): Promise<void> =>
  eventually(async () => (await page.locator("#values > div").allTextContents()).join(""), expected);

/** Whether anything is black in the top half of the picture. */
const hasInk = (page: Page): Promise<boolean> =>
  page.locator("zx81-player canvas").evaluate((canvas: HTMLCanvasElement) =>
    canvas
      .getContext("2d")!
      .getImageData(0, 0, canvas.width, canvas.height / 2)
      .data.includes(0),
  );

async function stopsAt(page: Page, place: string): Promise<void> {
  await eventually(() => page.locator("#stop").textContent(), new RegExp(`^Stopped at ${place}$`));
  const number = /line (\d+)/.exec(place)?.[1];
  await eventually(() => page.locator(".stop-line").allTextContents(), new RegExp(`^${number} [^,]*$`));
}

/** Does something that leaves a stop, and waits for the next. */
async function goes(page: Page, act: () => Promise<void>, place: string): Promise<void> {
  const before = await seconds(page);
  await act();
  await eventually(async () => (await seconds(page)) !== before, "true");
  await stopsAt(page, place);
}

async function clickMargin(page: Page, text: string): Promise<void> {
  await page.locator(".breakpoints").scrollIntoViewIfNeeded();
  const [margin, row] = [await page.locator(".breakpoints").boundingBox(), await line(page, text).boundingBox()];
  await page.mouse.click(margin!.x + margin!.width / 2, row!.y + row!.height / 2);
}

test("a breakpoint in the margin, steps either way, and the variables", async (t) => {
  const page = await visit(t, link(SQUARES));
  const button = (name: string, place: string): Promise<void> => goes(page, () => press(page, name), place);
  await shows(page, "9/60");
  await clickMargin(page, "# Squares");
  await press(page, "Run F9");
  await stopsAt(page, "line 100, from line 30");
  assert.deepEqual(await page.locator(".caller-line").allTextContents(), ["30 GOSUB 100"]);
  await variables(page, /^A\(\)array \(3\)I1$/);
  const first = await seconds(page);

  await button("Out", "line 40");
  assert.ok(!(await hasInk(page)));
  await button("Step", "line 50");
  assert.match(await screen(page), /^1\n\n/);
  assert.ok(await hasInk(page));
  await button("Back", "line 40");
  assert.match(await screen(page), /^\n+$/);
  assert.ok(!(await hasInk(page)));
  await button("Continue", "line 100, from line 30");
  await page.locator("#variables summary", { hasText: "array" }).click();
  await variables(page, /A\(1\)1A\(2\)0A\(3\)0I2$/);
  await button("Reverse", "line 100, from line 30");
  await variables(page, /A\(1\)0A\(2\)0A\(3\)0I1$/);
  assert.equal(await seconds(page), first);

  await clickMargin(page, "100 LET");
  await press(page, "Pause");
  await shows(page, /^1\n4\n9\n[^]*9\/60/);
  assert.equal(await page.locator(".stop-line").count(), 0);
  await button("Back", "line 60");
});

test("by the keyboard alone: from the first line, through INPUT, and into machine code", async (t) => {
  const page = await visit(t);
  const key = (name: string, place: string): Promise<void> => goes(page, () => page.keyboard.press(name), place);
  await write(page, "10 REM \\{62}\\{42}\\{201}\n20 INPUT N\n30 RAND USR 16514\n40 PRINT N");
  await page.keyboard.press("Control+b");
  await key("F10", "line 10");
  await key("F10", "line 20");
  await page.keyboard.press("F10");
  await shows(page, /^\n+L/);
  await goes(page, () => page.keyboard.type("7\n"), "line 30");
  await key("F11", "\\$4082, from line 30");
  await key("F10", "\\$4084, from line 30");
  await variables(page, /^N7AF\$2A/);
  await key("F4", "line 40");
  await variables(page, /^N7$/);
  await key("F2", "line 30");
});

test("a crash stops a debugged run at its cause, and rewinding leaves the stop", async (t) => {
  const page = await visit(t);
  await write(page, "10 REM \\{211}\\{253}\\{243}\\{118}\n20 PAUSE 25\n30 RAND USR 16514");
  await goes(page, () => press(page, "Step"), "line 10");
  await press(page, "Continue");
  await stopsAt(page, "\\$4085, from line 30: [^]*HALT[^]*");
  await page.keyboard.down("F7");
  await eventually(() => page.locator("#stop").textContent(), /^$/);
});

test("a breakpoint follows its line through an edit, and holds on the first line", async (t) => {
  const page = await visit(t, link("10 LET N=1\n20 LET N=N+1\n30 GOTO 20"), PHONE);
  await line(page, "20 LET").tap();
  await page.getByRole("button", { name: "Breakpoint" }).tap();
  await stopsAt(page, "line 20");
  await line(page, "10 LET").tap();
  await page.keyboard.press("Control+b");
  await page.keyboard.press("End");
  await page.keyboard.type("\n15 LET N=5");
  await eventually(() => page.locator("#stop").textContent(), /^$/);
  await page.keyboard.press("F9");
  await stopsAt(page, "line 10");
  await press(page, "Restart");
  await stopsAt(page, "line 10");
  await goes(page, () => press(page, "Continue"), "line 20");
  await variables(page, /^N5$/);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
});
