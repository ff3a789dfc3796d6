// Works `zx81 dap` with Microsoft's client, through the tutorial in docs/debugging.md. zx81 must be on the PATH.

import assert from "node:assert/strict";
import * as path from "node:path";
import { test, type TestContext } from "node:test";
import { DebugClient } from "@vscode/debugadapter-testsupport";

const program = path.resolve("../../docs/tutorial/squares.bas");
const threadId = 1;

async function start(context: TestContext): Promise<DebugClient> {
  const client = new DebugClient("zx81", "dap", "zx81");
  client.defaultTimeout = 60_000;
  await client.start();
  context.after(() => client.stop());
  return client;
}

async function stops(client: DebugClient, request: () => Promise<unknown>, reason: string, line: number) {
  const [stack] = await Promise.all([client.assertStoppedLocation(reason, { path: program, line }), request()]);
  return stack.body.stackFrames;
}

async function value(client: DebugClient, expression: string): Promise<string> {
  return (await client.evaluateRequest({ expression, context: "repl" })).body.result.trim();
}

test("going back from an error finds the line that changed the counter", async (context) => {
  const client = await start(context);
  const launch = () => Promise.all([client.configurationSequence(), client.launch({ program, window: false })]);
  const [frame] = await stops(client, launch, "exception", 4);
  assert.equal(await value(client, "I"), "9");

  const [{ variablesReference }] = (await client.scopesRequest({ frameId: frame.id })).body.scopes;
  const { dataId } = (await client.dataBreakpointInfoRequest({ name: "I", variablesReference })).body;
  assert.ok(dataId);
  await client.setDataBreakpointsRequest({ breakpoints: [{ dataId }] });
  const stack = await stops(client, () => client.reverseContinueRequest({ threadId }), "data breakpoint", 11);
  assert.deepEqual(stack.map((frame) => frame.line), [11, 3]);
  assert.equal(await value(client, "I"), "8");
});

test("steps go both ways, and the screen goes with them", async (context) => {
  const client = await start(context);
  await client.hitBreakpoint({ program, window: false }, { path: program, line: 10 });
  await stops(client, () => client.nextRequest({ threadId }), "step", 11);
  assert.equal(await value(client, "screen"), "-");
  await stops(client, () => client.stepBackRequest({ threadId }), "step", 10);
  assert.equal(await value(client, "screen"), "");
});

test("a missing file and an unknown request are told why", async (context) => {
  const client = await start(context);
  await assert.rejects(client.launch({ program: "gone.bas", window: false }), /gone\.bas/);
  await assert.rejects(client.send("bogus"), /bogus/);
});
