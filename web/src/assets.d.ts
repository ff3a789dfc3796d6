// What tools/bundle.ts makes of these imports.

/** A module of wasm/, packed. `wasm:player` is the embed's or the page's, according to the script. */
declare module "wasm:*" {
  const packed: import("./compile").Packed;
  export default packed;
}

/** The sheet's text. */
declare module "*.css" {
  const text: string;
  export default text;
}

/** The listing's text. */
declare module "*.bas" {
  const text: string;
  export default text;
}
