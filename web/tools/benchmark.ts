// benchmarks/web runs this. docs/benchmarks.md has the method and the figures.

import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { deflateRawSync } from "node:zlib";
import type { Page } from "playwright-core";
import { launch } from "./browser";
import { serve } from "./serve";
import { sizes } from "./sizes";

const ROUNDS = 7;
const FRAMES_A_SECOND = 50.65;
const PLAYER = 'document.querySelector("zx81-player")';

const server = await serve({ "/ours/": "dist", "/": process.argv[2] ?? "" });
const browser = await launch();

async function open(path: string, script = ""): Promise<Page> {
  const page = await browser.newPage();
  await page.addInitScript(script);
  await page.goto(server.origin + path);
  return page;
}

/** From the start of navigation, with nothing cached, to the first picture in which the game has drawn. */
async function firstPicture(): Promise<void> {
  const link = `/ours/#p=${deflateRawSync(readFileSync("../tapes/death-valley.p")).toString("base64url")}`;
  const watch = `
    const { putImageData } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.putImageData = function (image, x, y) {
      putImageData.call(this, image, x, y);
      if (image.data.subarray(0, image.data.length / 2).includes(0)) window.drawnAt ??= performance.now();
    };`;
  const times: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const page = await open(link, watch);
    times.push(Math.round(Number(await (await page.waitForFunction("window.drawnAt")).jsonValue())));
    await page.close();
  }
  console.log(`a link's first picture, ms: ${times.sort((a, b) => a - b).join(" ")}`);
}

async function pace(): Promise<void> {
  const page = await open("/ours/#game=death-valley");
  await page.waitForFunction(`${PLAYER}?.screen.includes("NEWLINE")`);
  const clocks = (): Promise<[number, number]> =>
    page.evaluate(`new Promise(requestAnimationFrame).then(() => [${PLAYER}.core.seconds(), Date.now() / 1000])`);
  const before = await clocks();
  await sleep(60_000);
  const after = await clocks();
  console.log(`pace over a minute: ${((100 * (after[0] - before[0])) / (after[1] - before[1])).toFixed(3)}% of real`);
  await page.close();
}

/** Times real speed, by the CPU time of the page's thread. */
async function speed(page: Page, run: string, frames: number): Promise<number> {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable");
  const cpu = async (): Promise<number> =>
    (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "ThreadTime")?.value ?? NaN;
  const before = await cpu();
  await page.evaluate(`(${run})(${frames})`);
  return frames / FRAMES_A_SECOND / ((await cpu()) - before);
}

/** Both idle at the K cursor, and write every frame as 32-bit pixels. Neither is charged for the canvas. */
async function flatOut(): Promise<void> {
  const noCanvas =
    'for (const name of ["putImageData", "drawImage", "fillRect"]) CanvasRenderingContext2D.prototype[name] = () => {};';
  // JtyOne hands its display to its timer. Once stopped, it runs one frame for each call.
  const findDisplay =
    "const later = setTimeout; setTimeout = (call, ms, it) => (it?.displayLoop ? (window.display = it).stop() : later(call, ms, it));";
  const peer = await open("/zx81.html", noCanvas + findDisplay);
  await peer.waitForFunction("window.display");
  const ours = await open("/ours/", noCanvas);
  await ours.waitForFunction(`window.core = ${PLAYER}?.core`);
  let [ourBest, peerBest] = [0, 0];
  for (let round = 0; round < ROUNDS; round++) {
    ourBest = Math.max(ourBest, await speed(ours, "(count) => core.frames(count)", 5000));
    peerBest = Math.max(peerBest, await speed(peer, "(count) => { while (count--) display.displayLoop(); }", 500));
  }
  console.log(
    `flat out, times real speed: ours ${ourBest.toFixed(0)}, JtyOne ${peerBest.toFixed(1)}, ratio ${(ourBest / peerBest).toFixed(1)}`,
  );
  await Promise.all([ours.close(), peer.close()]);
}

for (const [name, size] of Object.entries(sizes())) console.log(`${name}, gzipped: ${size.toFixed(0)} KB`);
await flatOut();
await firstPicture();
await pace();
await browser.close();
server.close();
