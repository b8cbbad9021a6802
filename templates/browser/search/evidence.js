// What speaks for a paper besides its words: its neighbours and, on a site with a model, the words' meaning.

import { stem } from "./analysis.js";
import { decode, keyOf, termOf } from "./postings.js";

/**
 * Each of the leading papers lends to its nearest ones; the best match by far the most.
 * @param {Shelf} shelf
 * @param {[ordinal: number, score: number][]} leaders best first
 * @returns {Promise<{shares: Float64Array, lenders: Map<number, number>}>} shares up to 1, and who lent most of each
 */
export async function fromNeighbours(shelf, leaders) {
  const lists = await Promise.all(leaders.map(([ordinal]) => shelf.item("neighbours", ordinal)));
  const shares = new Float64Array(shelf.manifest.size);
  const [lenders, largest] = [new Map(), new Map()];
  let top = 1 / 2; // so that the few, far neighbours of a small site stay faint
  leaders.forEach(([lender, score], at) => {
    const { slots, values } = decode(lists[at]);
    slots.forEach((ordinal, place) => {
      const loan = (score / leaders[0][1]) ** 4 * (values[place] / 31);
      top = Math.max(top, (shares[ordinal] += loan));
      if (loan <= (largest.get(ordinal) ?? 0)) return;
      largest.set(ordinal, loan);
      lenders.set(ordinal, lender);
    });
  });
  for (const ordinal of lenders.keys()) shares[ordinal] /= top;
  return { shares, lenders };
}

/**
 * Each word lists the papers that are nearest to it in meaning. analysis/search/meanings.py finds them.
 * @param {Shelf} shelf
 * @param {string[]} words
 * @returns {Promise<{shares: Float64Array, wordsFor: (ordinal: number) => string[]}>} shares up to 1
 */
export async function fromMeaning(shelf, words) {
  const found = words.map(async (word) => {
    const key = (await keyOf(shelf, word)) ?? stem(word);
    const [text] = (await shelf.get("terms", `${key}!meaning`)) ?? [];
    const term = await termOf(shelf, key);
    const weight = term ? term.idf * term.emphasis : Math.log(1 + shelf.manifest.size);
    return text ? [{ word, weight, ...decode(text) }] : [];
  });
  const lists = (await Promise.all(found)).flat();
  const shares = new Float64Array(shelf.manifest.size);
  let top = 1e-9;
  for (const { slots, values, weight } of lists) {
    slots.forEach((ordinal, at) => (top = Math.max(top, (shares[ordinal] += values[at] * weight))));
  }
  const wordsFor = (/** @type {number} */ ordinal) => [
    ...new Set(lists.filter(({ slots }) => slots.includes(ordinal)).map(({ word }) => word)),
  ];
  return { shares: shares.map((share) => share / top), wordsFor };
}
