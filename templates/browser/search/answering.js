// The way into the search. Nothing in this folder needs a browser, but lunr.js must have been loaded.

import { mapGently } from "../common/shelf.js";
import { STOP_WORDS } from "./analysis.js";
import { applyFilters } from "./facets.js";
import { planQuery } from "./planning.js";
import { intersect, sizeOf } from "./postings.js";
import { judge } from "./ranking.js";
import { authorShortcuts, choiceShortcuts } from "./shortcuts.js";

/**
 * @param {string} name
 * @returns {Order}
 */
function storedOrder(name) {
  return async (shelf, ordinals) => {
    const places = await shelf.file(`order-${name}`);
    return ordinals.toSorted((a, b) => places[a] - places[b]).map((ordinal) => ({ ordinal }));
  };
}

export const STORED_ORDERS = new Map(["newest", "title"].map((name) => [name, storedOrder(name)]));

/**
 * The first `counted` of the `ranked` papers are the answer proper, and only they are put in another `order`.
 * @param {Shelf} shelf
 * @param {string} query
 * @param {Filters} filters
 * @param {number} [limit] without one, just the counted papers
 * @param {Order} [order]
 */
export async function findPapers(shelf, query, filters, limit, order) {
  const plan = await planQuery(shelf, query);
  const { listed, full, counted, isLoose, rank } = await judge(shelf, plan);
  const counts = await applyFilters(shelf, listed, filters, counted);
  const count = sizeOf(intersect(counted, listed));
  limit ??= count;
  const ranked = rank(listed, order ? Math.max(limit, count) : limit);
  if (order) {
    const byOrdinal = new Map(ranked.slice(0, count).map((one) => [one.ordinal, one]));
    const ordered = await order(shelf, [...byOrdinal.keys()]);
    ordered.forEach((one, at) => (ranked[at] = { .../** @type {Ranked} */ (byOrdinal.get(one.ordinal)), ...one }));
  }
  const sizes = { total: sizeOf(listed), full: sizeOf(intersect(full, listed)), counted: count };
  return { plan, counts, ...sizes, isLoose, ranked: ranked.slice(0, limit) };
}

/**
 * The papers that a query is after, best first: those with all its words or, for a description, the close matches.
 * @param {Shelf} shelf
 * @param {string} query
 * @param {Filters} filters
 * @param {Order} [order]
 */
export async function matchingPapers(shelf, query, filters = {}, order) {
  const { ranked } = await findPapers(shelf, query, filters, undefined, order);
  return ranked.map(({ ordinal }) => ordinal);
}

/**
 * @param {Shelf} shelf
 * @param {string} query
 * @param {{limit: number, filters: Filters, order?: Order}} options
 * @param {(page: string) => string} urlOf
 * @returns {Promise<Answer>}
 */
export async function answer(shelf, query, { limit, filters, order }, urlOf) {
  const { plan, ranked, ...found } = await findPapers(shelf, query, filters, limit, order);
  const [results, authors, choices] = await Promise.all([
    mapGently(ranked, async (one) => {
      const card = await shelf.card(one.ordinal);
      if (one.foundBy?.ordinal !== undefined) {
        const { id, heading } = await shelf.card(one.foundBy.ordinal);
        Object.assign(one.foundBy, { id, heading });
      }
      return { ...card, ...one, url: urlOf(`papers/${card.id}`) };
    }),
    authorShortcuts(shelf, plan),
    choiceShortcuts(shelf, plan),
  ]);
  const { corrections, searchedAs, suggestion, marks, needs, named, isMisspelled, nearlyNamed } = plan;
  const unmatched =
    named.length || (isMisspelled && nearlyNamed.length)
      ? []
      : needs.filter(({ shown, clauses }) => !STOP_WORDS.has(shown) && clauses.every(({ isWeak }) => isWeak));
  return {
    ...found,
    results,
    corrections,
    searchedAs,
    suggestion,
    unmatched: [...new Set(unmatched.map(({ shown }) => shown))],
    shortcuts: [
      ...authors.map(([label, url, papers]) => ({ kind: "authors", label, url: shelf.root + url, papers })),
      ...choices.map(({ page, ...rest }) => ({ ...rest, url: urlOf(page) })),
    ],
    marks,
    manifest: shelf.manifest,
  };
}
