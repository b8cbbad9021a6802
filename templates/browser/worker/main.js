// The service worker: the network first, and the saved copy when the network fails. It only ever reads caches;
// search-page/offline.js fills them.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const SCOPE = worker.registration.scope;
const DATA = `${SCOPE}assets/papershelf/data/`;
const PATIENCE = 4000;

/** The newest copy of this digest that is complete. */
async function savedCopy() {
  for (const cacheName of (await caches.keys()).reverse()) {
    if (cacheName.startsWith(`papershelf ${SCOPE} `) && (await caches.match(`${DATA}manifest.js`, { cacheName }))) {
      return caches.open(cacheName);
    }
  }
  return undefined;
}

/**
 * A paper's address shows its stored card; other pages that were not saved lead to the search page.
 * @param {Cache} copy
 * @param {string} url
 */
async function standIn(copy, url) {
  const hasFolders = Boolean(await copy.match(`${SCOPE}search/`));
  const page = (/** @type {string} */ name) => SCOPE + name + (hasFolders ? "/" : ".html");
  const [, kind, name] =
    /^(papers|authors)\/(?!index\.)([a-z0-9-]+)(?:\.html|\/|\/index\.html)$/.exec(url.slice(SCOPE.length)) ?? [];
  if (kind === "papers") return copy.match(page("offline/paper"), { ignoreVary: true });
  const query = kind ? `?q=${encodeURIComponent(name.split("--")[0].replaceAll("-", " "))}` : "";
  return Response.redirect(page("search") + query);
}

/** @param {Request} request */
async function respond(request) {
  const url = request.url.replace(/[?#].*/, "");
  const copy = await savedCopy();
  const stored = await copy?.match(url, { ignoreVary: true });
  if (stored && url.startsWith(DATA) && !url.endsWith("/manifest.js")) return stored; // its name holds its hash
  try {
    // On a plane the network often neither answers nor fails.
    const patience = new Promise((resolve) => stored && setTimeout(resolve, PATIENCE, stored));
    return await Promise.race([fetch(request), patience]);
  } catch {
    return stored ?? (copy && request.mode === "navigate" ? await standIn(copy, url) : undefined) ?? Response.error();
  }
}

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method === "GET" && request.url.startsWith(SCOPE) && !request.headers.has("X-Papershelf")) {
    event.respondWith(respond(request));
  }
});
