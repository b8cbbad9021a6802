// The data files that the build wrote, loaded on demand. They are classic scripts, since file:// allows nothing else.

import { element, ROOT } from "./page.js";
import { DATA_FOLDER, Shelf } from "./shelf.js";

export const DATA = ROOT + DATA_FOLDER;
const LOAD_TIMEOUT = 30_000;
/** @type {Map<string, unknown>} A page may have several bundles, which share this. */
const received = (papershelf.received ??= new Map());
papershelf.receive = (/** @type {string} */ name, /** @type {unknown} */ data) => received.set(name, data);

export class LoadError extends Error {}

/**
 * @param {string} name
 * @param {string} query
 * @returns {Promise<any>}
 */
function loadData(name, query = "") {
  return new Promise((resolve, reject) => {
    const script = element("script", { src: `${DATA}${name}.js${query}` });
    const settle = () => {
      clearTimeout(timer);
      script.remove();
      if (received.has(name)) resolve(received.get(name));
      else reject(new LoadError(`${script.src} did not load`));
      received.delete(name);
    };
    const timer = setTimeout(settle, LOAD_TIMEOUT);
    script.onload = script.onerror = settle;
    document.head.append(script);
  });
}

/** @type {Promise<Shelf> | undefined} */
let openShelf;

/** @param {string} query */
function loadShelf(query = "") {
  const loading = loadData("manifest", query).then((manifest) => new Shelf(manifest, loadData, ROOT));
  loading.catch(() => openShelf === loading && (openShelf = undefined));
  return loading;
}

/**
 * Do some work on one build's data. If a file is missing because the site was deployed anew, do it on the new build.
 * @template T
 * @param {(shelf: Shelf) => Promise<T>} work
 * @returns {Promise<T>}
 */
export async function withShelf(work) {
  const shelf = await (openShelf ??= loadShelf());
  try {
    return await work(shelf);
  } catch (error) {
    if (!(error instanceof LoadError)) throw error;
    const latest = await shelf.once("successor", async () => {
      const loaded = await loadShelf(`?${Date.now()}`);
      if (loaded.manifest.version === shelf.manifest.version) throw error;
      openShelf = Promise.resolve(loaded);
      return loaded;
    });
    return work(latest);
  }
}
