// Has a worker turn a recording, a zip or a listing into a .tzx. The worker's script is fetched only when one is opened.

import { bytesOf } from "../bytes";
import type { Decoded, Job, News } from "../decoding";
import { fetchFile } from "./fetch";

/** `currentScript` is set only while this script first runs, and not for a module or an inline script. */
const HERE = (document.currentScript as HTMLScriptElement | null)?.src || document.baseURI;

export async function decode(job: Job, progress: (done: number) => void, signal: AbortSignal): Promise<Decoded> {
  const script = await fetchFile(new URL("zx81-decoder.js", HERE).href, signal).then(bytesOf, (cause: unknown) => {
    throw new Error(`${job.name}: its reader, zx81-decoder.js, could not be fetched. It needs the network once.`, {
      cause,
    });
  });
  signal.throwIfAborted();
  // A worker must be of the page's origin, which an embedded script need not be.
  const url = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  const worker = new Worker(url);
  return new Promise<Decoded>((resolve, reject) => {
    signal.addEventListener("abort", () => reject(new Error("cancelled")));
    worker.onerror = () => reject(new Error(`${job.name}: its reader, zx81-decoder.js, could not start.`));
    worker.onmessage = ({ data }: MessageEvent<News>) => {
      if ("progress" in data) progress(data.progress);
      else if ("decoded" in data) resolve(data.decoded);
      else reject(new Error(data.error));
    };
    worker.postMessage(job);
  }).finally(() => {
    worker.terminate();
    URL.revokeObjectURL(url);
  });
}
