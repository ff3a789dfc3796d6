// Decodes one recording, zip or listing, off the main thread.

import packed from "wasm:decoder";
import { MEGABYTE } from "../bytes";
import { compile } from "../compile";
import type { Findings, Job, News } from "../decoding";
import { Wasm } from "../wasm";

const PIECE = 16 * MEGABYTE;

const tell = (news: News): void => postMessage(news);

async function decode({ name, file }: Job): Promise<void> {
  const wasm = await Wasm.create(await compile(packed), {
    piece: (at: number) => new Uint8Array(new FileReaderSync().readAsArrayBuffer(file.slice(at, at + PIECE))),
    progress: ([done, total]: [number, number]) => tell({ progress: done / Math.max(total, 1) }),
  });
  const { value: findings, bytes } = wasm.call<Findings>("decoder", { name, size: file.size });
  tell({ decoded: { findings, bytes } });
}

onmessage = ({ data }: MessageEvent<Job>) => decode(data).catch((error: Error) => tell({ error: error.message }));
