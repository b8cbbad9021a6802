// Area, topic, venue, year and code: as filters, as operators in a query, and as counts.

import { wordsOf } from "./analysis.js";

/** @type {Facet[]} */
export const FACETS = ["area", "topic", "venue", "year", "code"];

/**
 * The papers in runs that share track, venue and year.
 * @param {Manifest} manifest
 */
function runsOf(manifest) {
  const names = new Map(manifest.tracks);
  let end = 0;
  return manifest.runs.map(([length, track, venue, year]) => {
    const levels = track < 0 ? [] : manifest.tracks[track][0].split("/");
    const values = {
      area: levels[0] ?? "",
      topic: levels.length > 1 ? levels.slice(0, 2).join("/") : "",
      venue: manifest.venues[venue],
      year: year ? String(year) : "",
    };
    const label = levels.map((_, depth) => names.get(levels.slice(0, depth + 1).join("/"))).join(" ");
    return { start: end, end: (end += length), values, label };
  });
}

/** @param {Shelf} shelf */
function facetData(shelf) {
  return shelf.once("facets", async () => {
    const { code, size } = shelf.manifest;
    const hasCode = new Uint8Array(size).map((_, at) => (parseInt(code[at >> 2], 16) >> (3 - (at & 3))) & 1);
    return { runs: runsOf(shelf.manifest), hasCode };
  });
}

/**
 * Whether a name has these words in a row; the last may be unfinished.
 * @param {string} name
 * @param {string} typed
 */
function hasWords(name, typed) {
  return ` ${wordsOf(name).join(" ")}`.includes(` ${wordsOf(typed).join(" ")}`);
}

/**
 * The papers that `track:`, `venue:`, `year:` or `has:` asks for.
 * @param {Shelf} shelf
 * @param {Part} part
 */
export async function papersOfOperator(shelf, { field, text }) {
  const { runs, hasCode } = await facetData(shelf);
  const papers = new Uint8Array(shelf.manifest.size);
  if (field === "has") return "code".startsWith(text.toLowerCase()) ? hasCode.slice() : papers;
  const [, from, dots, to] = /^(\d{4})?(\.\.|-|–)?(\d{4})?$/.exec(text) ?? [];
  /** @type {Map<string, boolean>} */
  const verdicts = new Map();
  for (const { start, end, values, label } of runs) {
    const name = field === "track" ? label : `${values.venue} ${values.year}`;
    if (!verdicts.has(name)) {
      const isInYears = values.year >= (from ?? "0") && values.year <= (dots ? (to ?? "9999") : (from ?? ""));
      verdicts.set(name, field === "year" ? isInYears : hasWords(name, text));
    }
    if (verdicts.get(name)) papers.fill(1, start, end);
  }
  return papers;
}

/**
 * Keep the papers that pass the filters, and count for each choice what it would give with the other filters on.
 * @param {Shelf} shelf
 * @param {PaperSet} papers is changed
 * @param {Filters} filters
 */
export async function applyFilters(shelf, papers, filters) {
  const { runs, hasCode } = await facetData(shelf);
  const counts = /** @type {FacetCounts} */ (Object.fromEntries(FACETS.map((facet) => [facet, new Map()])));
  const needsCode = Boolean(filters.code?.length);
  for (const { start, end, values } of runs) {
    const facets = /** @type {(keyof typeof values)[]} */ (Object.keys(values));
    const failed = facets.filter((facet) => filters[facet]?.length && !filters[facet].includes(values[facet]));
    let [all, withCode] = [0, 0];
    for (let ordinal = start; ordinal < end; ordinal++) {
      all += papers[ordinal];
      withCode += papers[ordinal] & hasCode[ordinal];
      if (failed.length || (needsCode && !hasCode[ordinal])) papers[ordinal] = 0;
    }
    const add = (/** @type {Facet} */ facet, /** @type {string} */ value, /** @type {number} */ number) =>
      value && number && counts[facet].set(value, (counts[facet].get(value) ?? 0) + number);
    for (const facet of facets) {
      if (failed.every((other) => other === facet)) add(facet, values[facet], needsCode ? withCode : all);
    }
    if (!failed.length) add("code", "1", withCode);
  }
  return counts;
}
