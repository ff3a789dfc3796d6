// Fills dist/ from src/ and the wasm modules, and may then serve it. ../build runs this.

import { execFileSync } from "node:child_process";
import { copyFile, mkdir, readFile, readdir, rm, writeFile } from "node:fs/promises";
import { type BuildOptions, type Plugin, build, transform } from "esbuild";
import { tables, toggleTables } from "../src/tables";
import { serve } from "./serve";
import { writeThumbnails } from "./thumbnails";

const [modules, wantsServer, port = "8081"] = process.argv.slice(2);
/** The page itself can do without these. */
const ON_DEMAND = ["zx81-decoder.js", "zx81-player.js"];
const NO_GRAMMAR = "./src/editor/no-grammar.ts";

const readModule = (name: string): Promise<Buffer<ArrayBuffer>> => readFile(`${modules}/zx81_web_${name}.wasm`);

/** These settings suit wasm, whose instructions have no alignment. */
const xz = (input: Buffer): Buffer => execFileSync("xz", ["--check=crc32", "--lzma2=preset=6e,pb=0"], { input });

/** The source of a `wasm:` import. */
async function packed(module: string): Promise<string> {
  const wasm = await readModule(module);
  const places = tables().map((table) => wasm.indexOf(table.subarray(0, 256)));
  toggleTables(wasm, places);
  return `export default ${JSON.stringify({ xz: xz(wasm).toString("base64"), places })}`;
}

/** A script that holds its wasm and styles is one file, which works from any origin and from a disk. */
function inline(module: string): Plugin {
  return {
    name: "inline",
    setup(build) {
      build.onResolve({ filter: /^wasm:/ }, ({ path }) => ({ path, namespace: "wasm" }));
      build.onLoad({ filter: /./, namespace: "wasm" }, async () => ({ contents: await packed(module) }));
      build.onLoad({ filter: /\.css$/ }, async ({ path }) => ({ contents: await minified(path), loader: "text" }));
    },
  };
}

async function minified(sheet: string): Promise<string> {
  return (await transform(await readFile(sheet), { loader: "css", minify: true })).code;
}

async function bundle(entry: string, output: string, more: BuildOptions): Promise<void> {
  const options: BuildOptions = { bundle: true, minify: true, target: "es2022", loader: { ".bas": "text" } };
  await build({ ...options, ...more, entryPoints: [`src/${entry}`], outfile: `dist/${output}` });
}

await rm("dist", { recursive: true, force: true });
await mkdir("dist");
await Promise.all([
  bundle("player/element.ts", "zx81-player.js", { plugins: [inline("embed")], define: { READS_LISTINGS: "false" } }),
  bundle("page/main.ts", "page.js", {
    plugins: [inline("page")],
    define: { READS_LISTINGS: "true" },
    alias: { "@codemirror/language": NO_GRAMMAR, "@lezer/common": NO_GRAMMAR },
  }),
  bundle("workers/decoder.ts", "zx81-decoder.js", { plugins: [inline("decoder")] }),
  writeFile("dist/page.css", await minified("src/page.css")),
  ...["index.html", "icon.svg"].map((file) => copyFile(`src/${file}`, `dist/${file}`)),
  writeThumbnails(await readModule("page")),
]);
const always = (await readdir("dist")).filter((file) => !ON_DEMAND.includes(file));
await bundle("workers/offline.ts", "offline.js", {
  define: { FILES: JSON.stringify({ always, onDemand: ON_DEMAND }) },
});
console.log("built web/dist");

if (wantsServer) {
  await serve({ "/": "dist" }, Number(port)).then(
    ({ origin }) => console.log(`serving it at ${origin}/ until Ctrl+C`),
    (error: Error) => {
      console.error(`cannot serve it: ${error.message}; try another port, as in web/build --serve 9000`);
      process.exitCode = 1;
    },
  );
}
