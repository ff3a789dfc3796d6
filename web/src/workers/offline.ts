// The service worker. The network comes first, so a new build shows at once; the cache serves when that fails.

declare const self: ServiceWorkerGlobalScope;
/** The build gives these. */
declare const FILES: { always: string[]; onDemand: string[] };

const { scope } = self.registration;
/** Other copies of the page may share the origin. */
const CACHE = `zx81 ${scope}`;

async function answer(request: Request, name: string): Promise<Response> {
  try {
    const response = await fetch(request);
    const copy = response.clone();
    // A full cache must not cost the user the page.
    if (response.ok)
      caches
        .open(CACHE)
        .then((cache) => cache.put(name, copy))
        .catch(() => undefined);
    return response;
  } catch {
    return (await caches.match(name, { cacheName: CACHE })) ?? Response.error();
  }
}

self.addEventListener("install", (event) => {
  void self.skipWaiting();
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(FILES.always)));
});

self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("fetch", (event) => {
  const address = event.request.url.replace(/[?#].*/s, "").replace(/\/$/, "/index.html");
  const name = [...FILES.always, ...FILES.onDemand].find((file) => scope + file === address);
  if (name && event.request.method === "GET") event.respondWith(answer(event.request, name));
});

export {};
