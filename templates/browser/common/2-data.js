// The data files that the build wrote, loaded on demand. They are classic scripts, since file:// allows nothing else.

const DATA = `${ROOT}assets/papershelf/data/`;
const LOAD_TIMEOUT = 30_000;
/** @type {Map<string, unknown>} */
const received = new Map();
papershelf.receive = (/** @type {string} */ name, /** @type {unknown} */ data) => received.set(name, data);

class LoadError extends Error {}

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

/** The data of one build of the site. */
class Shelf {
  /** @param {Manifest} manifest */
  constructor(manifest) {
    this.manifest = manifest;
    /** @type {Map<string, Promise<any>>} */
    this.known = new Map();
  }

  /**
   * Work something out once. A failure is not remembered, so that it can be tried again.
   * @template T
   * @param {string} key
   * @param {() => Promise<T>} make
   * @returns {Promise<T>}
   */
  once(key, make) {
    let value = this.known.get(key);
    if (!value) {
      this.known.set(key, (value = make()));
      value.catch(() => this.known.delete(key));
    }
    return value;
  }

  /** @param {string} name */
  file(name) {
    return this.once(name, () => loadData(`${name}.${this.manifest.version}`));
  }

  /**
   * The part of a table where the key is or would be.
   * @param {TableName} table
   * @param {string} key
   * @returns {Promise<Map<string, any>>}
   */
  shard(table, key) {
    const bounds = this.manifest.bounds[table];
    let [low, high] = [0, bounds.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (bounds[middle] <= key) low = middle;
      else high = middle;
    }
    return this.once(`map ${table} ${low}`, async () => new Map(await this.file(`${table}-${low}`)));
  }

  /**
   * @param {TableName} table
   * @param {string} key
   */
  async get(table, key) {
    return (await this.shard(table, key)).get(key);
  }

  /**
   * @param {"cards" | "citations"} series
   * @param {number} ordinal
   * @returns {Promise<string[]>}
   */
  async item(series, ordinal) {
    const size = this.manifest.chunks[series];
    return (await this.file(`${series}-${Math.floor(ordinal / size)}`))[ordinal % size];
  }

  /**
   * @param {number} ordinal
   * @returns {Promise<Card>}
   */
  async card(ordinal) {
    const [id, heading, html] = await this.item("cards", ordinal);
    return { id, heading, html: html.replaceAll('"~/', () => `"${ROOT}`) };
  }

  /**
   * The paper with this id, or the one that it was merged into.
   * @param {string} id
   * @returns {Promise<Located | undefined>}
   */
  async locate(id) {
    const entry = await this.get("papers", id);
    return typeof entry === "string" ? this.locate(entry) : entry && { id, ordinal: entry[0], related: entry[1] };
  }

  /** The address of every data file. */
  urls() {
    const { bounds, chunks, size, words, version } = this.manifest;
    const counts = [
      ...Object.entries(bounds).map(([name, list]) => /** @type {const} */ ([name, list.length])),
      ...Object.entries(chunks).map(([name, each]) => /** @type {const} */ ([name, Math.ceil(size / each)])),
    ];
    const names = counts.flatMap(([name, length]) => Array.from({ length }, (_, number) => `${name}-${number}`));
    return [...names, ...words.map((name) => `words-${name}`)].map((name) => `${DATA}${name}.${version}.js`);
  }
}

/** @type {Promise<Shelf> | undefined} */
let openShelf;

/** @param {string} query */
function loadShelf(query = "") {
  const loading = loadData("manifest", query).then((manifest) => new Shelf(manifest));
  loading.catch(() => openShelf === loading && (openShelf = undefined));
  return loading;
}

/**
 * Do some work on one build's data. If a file is missing because the site was deployed anew, do it on the new build.
 * @template T
 * @param {(shelf: Shelf) => Promise<T>} work
 * @returns {Promise<T>}
 */
async function withShelf(work) {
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

/**
 * Like `Promise.all(items.map(…))`, but without asking for thousands of files at once.
 * @template T, R
 * @param {ArrayLike<T>} items
 * @param {(item: T) => Promise<R>} work
 */
async function mapGently(items, work) {
  /** @type {R[]} */
  const results = new Array(items.length);
  let next = 0;
  const worker = async () => {
    try {
      for (let at = next++; at < items.length; at = next++) results[at] = await work(items[at]);
    } finally {
      next = items.length;
    }
  };
  const workers = Array.from({ length: 24 }, worker);
  await Promise.allSettled(workers); // so that no work goes on after a failure has been reported
  await Promise.all(workers);
  return results;
}
