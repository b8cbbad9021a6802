// Scripts that few readers need are loaded when they do.

import { LoadError } from "./data.js";
import { element, ROOT } from "./page.js";

/** @type {Record<string, Promise<unknown> | undefined>} A page may have several bundles, which share this. */
const loading = (papershelf.scripts ??= {});

/** @param {string} name */
export async function loadScript(name) {
  const src = `${ROOT}assets/papershelf/${name}.js`;
  try {
    await (loading[name] ??= new Promise((onload, onerror) =>
      document.head.append(Object.assign(element("script", { src }), { onload, onerror })),
    ));
  } catch {
    delete loading[name];
    throw new LoadError(`${src} did not load`);
  }
}
