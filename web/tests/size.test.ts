import assert from "node:assert/strict";
import { test } from "node:test";
import { sizes } from "../tools/sizes";

test("gzipped, an embed is under 300 KB, and the page with its editor under 600 KB", (t) => {
  const { embed, page } = sizes();
  t.diagnostic(`embed ${embed} KB, page ${page} KB`);
  assert.ok(embed < 300, `an embed is ${embed} KB`);
  assert.ok(page < 600, `the page is ${page} KB`);
});
