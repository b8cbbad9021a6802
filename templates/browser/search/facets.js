// Filters in a search: as choices, as operators in the query, and as counts. No filter is known here by name.

import { choicesOf, papersOfChoices, papersOfFilter, plain } from "../common/filters.js";
import { wordsOf } from "./analysis.js";

/** @param {Manifest} manifest */
export function operatorNames({ filters }) {
  return filters.map(({ operator }) => operator).filter(Boolean);
}

/** @type {Record<FilterEntry["match"], (typed: string) => (choice: Choice) => boolean>} */
const MATCHERS = {
  exact(typed) {
    const wanted = plain(typed);
    return ({ value, label }) => plain(label) === wanted || plain(value) === wanted;
  },
  // These words in a row; the last may be unfinished.
  words(typed) {
    const wanted = ` ${wordsOf(typed).join(" ")}`;
    return ({ label }) => ` ${wordsOf(label).join(" ")}`.includes(wanted);
  },
  // An end may be open, or the start of a value, as a month is of its days.
  range(typed) {
    const [from, to = from] = typed.split(/\.\.|–|-(?=\d{4}$|$)|^-/);
    const isValid = /^(\d{4}[\d-]*)?$/.test(from) && /^(\d{4}[\d-]*)?$/.test(to);
    return ({ value }) => isValid && value >= from && value.slice(0, to.length) <= to;
  },
};

/**
 * The papers that `name:text` asks for.
 * @param {Shelf} shelf
 * @param {{field: string, text: string}} part
 */
export async function papersOfOperator(shelf, { field, text }) {
  const filter = shelf.manifest.filters.find(({ operator }) => operator.toLowerCase() === field);
  const choices = filter ? (await choicesOf(shelf, filter.name)).filter(MATCHERS[filter.match](text)) : [];
  return papersOfChoices(shelf, choices);
}

/**
 * The choices that have a page and need no download, for a query that names one.
 * @param {Shelf} shelf
 */
export async function listedChoices(shelf) {
  const lists = shelf.manifest.filters
    .filter((filter) => filter.page && filter.choices)
    .map(async ({ name, page }) =>
      (await choicesOf(shelf, name)).map(({ value, label, ordinals }) => {
        return { kind: name, value, label, page: page.replace("{}", () => value), papers: ordinals.length };
      }),
    );
  return (await Promise.all(lists)).flat();
}

/**
 * Keep the papers that pass the filters, and count for each choice what it would give with the other filters on.
 * A filter with a file of its own is counted only if `filters` names it, be it with no value.
 * @param {Shelf} shelf
 * @param {PaperSet} papers is changed
 * @param {Filters} filters
 * @param {PaperSet} counted which of the papers the counts are of
 * @returns {Promise<FacetCounts>}
 */
export async function applyFilters(shelf, papers, filters, counted = papers) {
  const isOn = (/** @type {FilterEntry} */ { name }) => Object.hasOwn(filters, name);
  const used = shelf.manifest.filters.filter((filter) => isOn(filter) || (filter.label && filter.choices));
  const values = used.map((filter) => (isOn(filter) && filters[filter.name]) || []);
  const choices = await Promise.all(used.map(({ name }) => choicesOf(shelf, name)));
  // For each paper: 0 if it passes, the number of the one filter that it fails, or -1 if it fails several.
  const failed = new Int16Array(papers.length);
  for (const [at, { name }] of used.entries()) {
    if (!values[at].length) continue;
    const passing = await papersOfFilter(shelf, name, values[at]);
    for (let n = 0; n < papers.length; n++) if (!passing[n]) failed[n] = failed[n] ? -1 : at + 1;
  }
  const counts = used.map(({ name }, at) => {
    const found = [];
    for (const { value, label, ordinals } of choices[at]) {
      let count = 0;
      for (const n of ordinals) if (papers[n] && counted[n] && (!failed[n] || failed[n] === at + 1)) count++;
      if (count || values[at].includes(value)) found.push({ value, label, count });
    }
    return [name, found];
  });
  for (let n = 0; n < papers.length; n++) if (failed[n]) papers[n] = 0;
  return Object.fromEntries(counts);
}
