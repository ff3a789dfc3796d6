// Tables of Rust's libraries, 29 KB in all, which no compressor can shrink but a few lines can work out.

import type { Bytes } from "./bytes";

/** crc32fast's: the CRC of each byte, and then of that byte with 1 to 15 zeros after it. */
function checksums(): Bytes {
  const table = new Uint32Array(16 * 256);
  for (let at = 0; at < table.length; at++) {
    let crc = table[at - 256] ?? at;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb8_8320 : 0);
    table[at] = crc;
  }
  return new Uint8Array(table.buffer);
}

/** That of parsing floats: the top 128 bits of each power of 5, from -342 to 308, the high half first. */
function powersOfFive(): Bytes {
  const halves: bigint[] = [];
  for (let power = -342n; power <= 308n; power++) {
    const scaled = power < 0n ? (1n << 1024n) / 5n ** -power : (5n ** power) << 128n;
    const top = scaled >> BigInt(scaled.toString(2).length - 128);
    halves.push(top >> 64n, top);
  }
  return new Uint8Array(BigUint64Array.from(halves).buffer);
}

/** serde_json's. */
const powersOfTen = (): Bytes => new Uint8Array(Float64Array.from({ length: 309 }, (_, n) => Number(`1e${n}`)).buffer);

export const tables = (): Bytes[] => [checksums(), powersOfFive(), powersOfTen()];

/**
 * XORs each table into a module at its place, or nowhere for -1. The build does so, which leaves zeros, and to do it
 * again brings the module back, even if a library's table has come to differ.
 */
export function toggleTables(wasm: Uint8Array, places: number[]): void {
  tables().forEach((table, index) => {
    const part = wasm.subarray(places[index] ?? -1);
    if (part.length >= table.length) table.forEach((byte, at) => (part[at] = byte ^ (part[at] ?? 0)));
  });
}
