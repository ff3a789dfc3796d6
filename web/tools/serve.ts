// A web server for this machine alone: for trying the page, and for its tests and benchmark.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";

const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".png": "image/png",
};

export interface Server {
  origin: string;
  /** The paths that have been asked for. */
  requests: string[];
  close: () => void;
}

/** `folders` gives the folder for each path, the longer paths first. Port 0 is any free one. */
export async function serve(folders: Record<string, string>, port = 0): Promise<Server> {
  const requests: string[] = [];
  const server = createServer(({ url = "/" }, response) => {
    // Parsing takes out any `..`.
    const path = new URL(`http://localhost${url}`).pathname.replace(/\/$/, "/index.html");
    const [prefix, folder] = Object.entries(folders).find(([prefix]) => path.startsWith(prefix)) ?? [];
    const missing = (): void => void response.writeHead(404).end();
    requests.push(path);
    if (!prefix || !folder) return missing();
    const headers = { "Content-Type": TYPES[extname(path)] ?? "application/octet-stream" };
    readFile(join(folder, path.slice(prefix.length))).then(
      (bytes) => response.writeHead(200, headers).end(bytes),
      missing,
    );
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const close = (): void => server.close().closeAllConnections();
  return { origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests, close };
}
