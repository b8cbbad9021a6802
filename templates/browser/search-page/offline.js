// "Save for offline": copy the site's data into a cache that the service worker answers from.
// A copy counts only once its manifest is in, which goes in last. So a new deployment replaces the old one whole.

import { DATA, LoadError, withShelf } from "../common/data.js";
import { button, element, pageUrl, ROOT, t } from "../common/page.js";
import { mapGently } from "../common/shelf.js";

const CACHE_PREFIX = `papershelf ${ROOT} `;
const MANIFEST_URL = `${DATA}manifest.js`;
const SHELL_PAGES = ["search", "reading-list", "offline/paper"];

async function ownCaches() {
  return (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX));
}

/**
 * @param {string} url
 * @param {RequestCache} cache
 */
async function download(url, cache = "no-cache") {
  // The header tells the service worker not to answer from the old copy.
  const response = await fetch(url, { cache, headers: { "X-Papershelf": "saving" } });
  if (!response.ok) throw new LoadError(`${url}: ${response.status}`);
  // A redirected response can't answer a navigation.
  return response.redirected ? new Response(await response.blob(), response) : response;
}

/** The pages that work offline, and the files that they load from this site. */
async function shellUrls() {
  const pages = [ROOT, `${ROOT}index.html`, ...SHELL_PAGES.map(pageUrl)];
  const urls = new Set([...pages, `${ROOT}assets/papershelf/STIXTwoMath.ttf`]);
  for (const page of pages.slice(1)) {
    const html = new DOMParser().parseFromString(await (await download(page)).text(), "text/html");
    for (const tag of html.querySelectorAll("script[src], img[src], link[rel=stylesheet], link[rel=icon]")) {
      urls.add(new URL(tag.getAttribute("src") ?? tag.getAttribute("href") ?? "", page).href);
    }
  }
  return [...urls].filter((url) => url.startsWith(ROOT));
}

/**
 * @param {Shelf} shelf
 * @param {(share: number) => void} onProgress
 */
async function saveCopy(shelf, onProgress) {
  const name = CACHE_PREFIX + shelf.manifest.version;
  const cache = await caches.open(name);
  const stored = new Set((await cache.keys()).map(({ url }) => url));
  const [data, shell] = [shelf.urls(), await shellUrls()];
  let done = 0;
  await mapGently([...shell, ...data], async (url) => {
    if (!stored.has(url)) await cache.put(url, await download(url, url.startsWith(DATA) ? "default" : "no-cache"));
    onProgress(++done / (data.length + shell.length));
  });
  await navigator.serviceWorker.register(`${ROOT}papershelf-worker.js`);
  await navigator.serviceWorker.ready;
  const script = `papershelf.receive("manifest",${JSON.stringify(shelf.manifest)});`;
  await cache.put(
    MANIFEST_URL,
    new Response(script, { headers: { "Content-Type": "text/javascript; charset=utf-8" } }),
  );
  for (const other of await ownCaches()) if (other !== name) await caches.delete(other);
}

async function removeCopy() {
  for (const name of await ownCaches()) await caches.delete(name);
  const registration = await navigator.serviceWorker.getRegistration(ROOT);
  if (registration?.scope === ROOT) await registration.unregister();
}

/** @param {HTMLElement} holder */
export async function offerOffline(holder) {
  if (!location.protocol.startsWith("http") || !("serviceWorker" in navigator)) return;
  const { bytes, version } = await withShelf(async ({ manifest }) => manifest);
  const size = Math.ceil(bytes / 1e6);
  const status = element("p", { role: "status" });
  const show = (/** @type {string} */ message, /** @type {Node[]} */ ...controls) => {
    const hadFocus = holder.contains(document.activeElement);
    status.textContent = message;
    holder.replaceChildren(status, ...controls);
    if (hadFocus) holder.querySelector("button")?.focus();
  };
  const offer = (message = "") => show(message, button(t("save_offline", { size }), save));
  const showSaved = () =>
    show(
      t("saved", { size }),
      button(t("remove_offline"), () => removeCopy().then(() => offer())),
    );
  const save = async () => {
    const progress = element("progress", { ariaLabel: t("saved_copy") });
    show(t("saving", { percent: 0 }), progress);
    const onProgress = (/** @type {number} */ share) => {
      progress.value = share;
      status.textContent = t("saving", { percent: 10 * Math.floor(10 * share) });
    };
    try {
      await navigator.locks.request(CACHE_PREFIX, () => withShelf((shelf) => saveCopy(shelf, onProgress)));
      showSaved();
      navigator.storage.persist?.();
    } catch {
      offer(t("save_failed"));
    }
  };

  const complete = [];
  for (const name of await ownCaches()) if (await caches.match(MANIFEST_URL, { cacheName: name })) complete.push(name);
  if (!complete.length) offer();
  else if (complete.includes(CACHE_PREFIX + version)) showSaved();
  else await save();
}
