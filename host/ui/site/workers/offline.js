// The service worker, which lies at the site's root. It serves all the files of one version.
/* global DIGESTS, VERSION */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const PREFIX = `amazons ${scope} `; // Other sites can have the same origin.
const CACHE = PREFIX + VERSION;

/** The digests keep out a site that is half updated. */
async function keepFiles() {
  const cache = await caches.open(CACHE);
  const keep = async (/** @type {string} */ file) => {
    // Some servers add to a page.
    const integrity = file === "index.html" ? "" : `sha256-${DIGESTS[file]}`;
    const response = await fetch(file, { integrity, cache: "no-cache" });
    if (!response.ok) throw new Error(`${file} has the status ${response.status}.`);
    // A copy, since a page is refused if it has come by a redirect.
    await cache.put(file, new Response(await response.blob(), { headers: response.headers }));
  };
  await Promise.all(Object.keys(DIGESTS).map(keep));
}

/** A later one may be on its way. */
async function dropEarlierVersions() {
  const names = await caches.keys();
  for (const name of names.slice(0, Math.max(names.indexOf(CACHE), 0))) {
    if (name.startsWith(PREFIX)) await caches.delete(name);
  }
  await worker.clients.claim();
}

/** No other tab may get files of two versions. */
async function takeOverIfAlone() {
  const tabs = await worker.clients.matchAll({ includeUncontrolled: true });
  if (tabs.filter(({ url }) => url.startsWith(scope)).length <= 1) await worker.skipWaiting();
}

/** @param {FetchEvent} event */
async function serve(event) {
  const { request } = event;
  // Another page of the same origin may have deleted them.
  if (request.mode === "navigate" && !(await caches.has(CACHE))) event.waitUntil(keepFiles());
  const address = new URL(request.url);
  address.search = address.hash = "";
  const file = address.href === scope ? "index.html" : address;
  return (await caches.match(file, { cacheName: CACHE })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(keepFiles()));
worker.addEventListener("activate", (event) => event.waitUntil(dropEarlierVersions()));
worker.addEventListener("message", (event) => event.waitUntil(takeOverIfAlone()));
worker.addEventListener("fetch", (event) => {
  if (event.request.url.startsWith(scope)) event.respondWith(serve(event));
});
