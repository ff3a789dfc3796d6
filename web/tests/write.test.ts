import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { test } from "node:test";
import { HOME, editorText, eventually, link, press, says, tab, visit, write, zx81 } from "./harness";

test("colour, problems, completion, help, graphics and the bytes left", async (t) => {
  const page = await visit(t);
  await write(page, "10 PRINT (\n20 GOTO 20");
  await eventually(() => page.locator(".basic-keyword").allTextContents(), "PRINT,GOTO");
  await page.locator(".cm-lintRange-error, .cm-lintPoint-error").first().waitFor({ state: "attached" });
  await page.keyboard.press("F9");
  await says(page, /\.bas:1:/);

  await write(page, "10 PRINT Q\n20 UNP");
  await page.getByRole("option", { name: "UNPLOT" }).waitFor();
  await page.keyboard.press("Tab");
  await page.keyboard.type('1,1\n30 PRINT "');
  await page.getByText("Graphics", { exact: true }).click();
  await page.getByRole("button", { name: /^Graphic 6:/ }).click();
  await page.keyboard.type('"');
  assert.match(await editorText(page), /^10 PRINT Q\n20 UNPLOT ?1,1\n30 PRINT "▞"$/);
  await eventually(() => page.locator(".cm-lintRange-warning").allTextContents(), /^Q$/);
  await eventually(() => page.locator("#size").textContent(), /\d+ left in 1K · \d+ left in 16K/);
  await page.locator(".basic-keyword", { hasText: "UNPLOT" }).hover();
  await eventually(() => page.locator(".help").allTextContents(), /UNPLOT.+\./);
});

test("Enter keeps a line's indent, and Backspace takes it away", async (t) => {
  const page = await visit(t);
  await write(page, "  10 PRINT ()");
  for (const key of ["ArrowLeft", "Enter", "Control+z", "End", "Enter", "2", "Enter", "Backspace", "3"]) {
    await page.keyboard.press(key);
  }
  assert.equal(await editorText(page), "  10 PRINT ()\n  2\n3");
});

test("a report marks its line, and variables and times show", async (t) => {
  const page = await visit(t, link('10 LET A$="HI"\n20 FOR N=1 TO 5\n30 LET R=SQR N\n40 NEXT N\n50 PRINT 1/(N-6)'));
  await eventually(() => page.locator(".report-line").allTextContents(), /^50 PRINT/);
  assert.match(await page.locator(".report-note").innerText(), /^6\/50: \w+/);
  await page.getByText("Variables", { exact: true }).click();
  await eventually(() => page.locator("#variables").textContent(), /A\$"HI"N6R2\.236068/);
  await eventually(() => page.locator(".share").allTextContents(), /^(<?\d%,){2}[89]\d%(,<?\d%){2}$/);
});

test("the text is never lost: not to a link, an example, a tape or another tab", async (t) => {
  const page = await visit(t);
  await write(page, "10 REM MINE");
  await page.goto(HOME + link("10 REM THEIRS"));
  await eventually(() => editorText(page), "THEIRS");
  await page.getByLabel("Your programs").selectOption({ label: "maze" });
  await page.getByRole("button", { name: "Escape!" }).click();
  await tab(page, "Tape");
  await press(page, "List: ESCAPE");
  await eventually(() => editorText(page), "GOTO");
  await page.reload();
  await page.getByLabel("Your programs").selectOption({ label: "my-hello" });
  assert.equal(await editorText(page), "10 REM MINE");

  const other = await page.context().newPage();
  await other.goto(HOME);
  await write(other, "10 REM NEWER");
  await eventually(() => editorText(page), "10 REM NEWER");
});

test("zx81 check finds no slip in the examples", () => {
  for (const name of ["hello", "catch", "maze", "primes"]) zx81("check", `${process.cwd()}/examples/${name}.bas`);
});

test("axe finds no fault in light or dark, and Tab passes through the machine", async (t) => {
  for (const colorScheme of ["light", "dark"] as const) {
    const page = await visit(t, link('10 PRINT "READ ALOUD"'), { colorScheme });
    await eventually(() => page.locator("zx81-player #text").textContent(), "READ ALOUD");
    await page.keyboard.press("Tab");
    assert.equal(await page.locator("zx81-player :focus").getAttribute("aria-label"), "Pause");
    await page.addScriptTag({ path: createRequire(import.meta.url).resolve("axe-core") });
    for (const step of ["Write", "Tape", "Settings", "Share"]) {
      await (step === "Share" ? press(page, step) : tab(page, step));
      const faults = "axe.run().then(({ violations }) => violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`))";
      assert.deepEqual(await page.evaluate(faults), [], `${step}, ${colorScheme}`);
    }
  }
});
