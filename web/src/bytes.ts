// Bytes to and from text, JSON, base64 and deflate.

export type Bytes = Uint8Array<ArrayBuffer>;

export const MEGABYTE = 1 << 20;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export const toUtf8 = (text: string): Bytes => encoder.encode(text);
export const fromUtf8 = (bytes: Bytes): string => decoder.decode(bytes);
export const fromJson = (bytes: Bytes): unknown => JSON.parse(fromUtf8(bytes));

/** Half of a surrogate pair, which Rust would refuse, becomes U+FFFD. */
export function toJson(value: unknown): Bytes {
  return toUtf8(JSON.stringify(value, (_, part: unknown) => (typeof part === "string" ? part.toWellFormed() : part)));
}

export function toBase64(bytes: Bytes): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/** It takes the URL alphabet too, and needs no padding. */
export function fromBase64(text: string): Bytes {
  const plain = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  // `Uint8Array.from` is too slow for a whole module.
  return new Uint8Array(plain.length).map((_, at) => plain.charCodeAt(at));
}

/** A Blob's stream would be slower: it goes by way of another process. */
export const streamOf = (bytes: Bytes): ReadableStream<Bytes> =>
  new ReadableStream({
    start(stream) {
      stream.enqueue(bytes);
      stream.close();
    },
  });

export class TooLarge extends Error {}

/** All of a stream. It stops with `TooLarge` as soon as there is more than `limit`. */
export async function gather(stream: ReadableStream<Bytes>, limit: number): Promise<Blob> {
  const reader = stream.getReader();
  const pieces: Bytes[] = [];
  for (let size = 0; ;) {
    const { done, value } = await reader.read();
    if (done) return new Blob(pieces);
    size += value.length;
    if (size > limit) {
      await reader.cancel();
      throw new TooLarge();
    }
    pieces.push(value);
  }
}

export async function bytesOf(blob: Blob): Promise<Bytes> {
  return new Uint8Array(await blob.arrayBuffer());
}

async function transform(bytes: Bytes, how: CompressionStream, limit: number): Promise<Bytes> {
  return bytesOf(await gather(streamOf(bytes).pipeThrough(how), limit));
}

export function deflate(bytes: Bytes): Promise<Bytes> {
  return transform(bytes, new CompressionStream("deflate-raw"), Infinity);
}

export function inflate(bytes: Bytes, limit: number): Promise<Bytes> {
  return transform(bytes, new DecompressionStream("deflate-raw"), limit);
}
