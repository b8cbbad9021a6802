// The scores of words. lunr.js gives them; plain sums only foretell which papers are worth handing to it.

import { ANALYSIS } from "./analysis.js";
import { isIn } from "./postings.js";

const FIELDS = ["text", "authors"];

/**
 * What a posting's value is multiplied by for its BM25 weight.
 * @param {Term} term
 */
function unitOf({ idf }) {
  return (idf * (ANALYSIS.k1 + 1)) / ANALYSIS.levels;
}

/**
 * A word that the query repeats is one clause, with the boosts added.
 * @param {Clause[]} clauses
 */
function distinct(clauses) {
  /** @type {Map<string, Clause>} */
  const found = new Map();
  for (const clause of clauses) {
    const key = `${clause.places} ${clause.term}`;
    found.set(key, { ...clause, boost: clause.boost + (found.get(key)?.boost ?? 0) });
  }
  return [...found.values()];
}

/**
 * Every paper's score, near enough.
 * @param {Clause[]} clauses
 * @param {number} size
 */
export function estimates(clauses, size) {
  const sums = new Float64Array(size);
  const all = distinct(clauses);
  const norm = Math.hypot(...all.map(({ boost }) => boost));
  for (const clause of all) {
    const { slots, values } = clause.postings;
    const factor = (unitOf(clause) * clause.boost) / norm;
    for (let at = 0; at < slots.length; at++) {
      if (isIn(slots[at], values[at], clause.places)) sums[slots[at] >> 1] += (values[at] >> 1) * factor;
    }
  }
  return sums;
}

/**
 * Score some papers with a lunr index that holds only them and only the query's terms. lunr divides by the
 * query's norm and not the document's, so the scores are those that the whole index would give.
 * @param {Clause[]} clauses
 * @param {number[]} ordinals
 * @returns {Map<number, number>} for those that have a term, best first
 */
export function lunrScores(clauses, ordinals) {
  if (!clauses.length) return new Map();
  const chosen = new Uint8Array(ordinals.reduce((most, ordinal) => Math.max(most, ordinal + 1), 0));
  for (const ordinal of ordinals) chosen[ordinal] = 1;
  const [invertedIndex, fieldVectors] = [Object.create(null), Object.create(null)];
  const all = distinct(clauses);
  // Terms go by number, since lunr would take the star of `a*` for a wildcard.
  const names = all.map((_, number) => String(number).padStart(5, "0"));
  all.forEach((clause, number) => {
    const { slots, values } = clause.postings;
    const unit = unitOf(clause);
    /** @type {Record<string, any>} */
    const posting = (invertedIndex[names[number]] = { _index: number, text: {}, authors: {} });
    for (let at = 0; at < slots.length; at++) {
      const ordinal = slots[at] >> 1;
      if (!chosen[ordinal] || !isIn(slots[at], values[at], clause.places)) continue;
      const field = FIELDS[slots[at] & 1];
      posting[field][ordinal] = {};
      (fieldVectors[`${field}/${ordinal}`] ??= new lunr.Vector([])).elements.push(number, (values[at] >> 1) * unit);
    }
  });
  const tokenSet = lunr.TokenSet.fromArray(names);
  const index = new lunr.Index({
    invertedIndex,
    fieldVectors,
    tokenSet,
    fields: FIELDS,
    pipeline: new lunr.Pipeline(),
  });
  const results = index.query((/** @type {any} */ query) => {
    all.forEach(({ boost }, number) => query.term(names[number], { boost, usePipeline: false }));
  });
  return new Map(results.map((/** @type {{ref: string, score: number}} */ { ref, score }) => [Number(ref), score]));
}

/**
 * The best of the papers: by tier, then by score, then in the site's order.
 * @param {PaperSet} papers
 * @param {ArrayLike<number>} scores
 * @param {number} limit
 * @param {ArrayLike<number>} [tiers] from 0 to 7
 */
export function best(papers, scores, limit, tiers) {
  let top = 1e-9;
  for (let ordinal = 0; ordinal < papers.length; ordinal++) if (papers[ordinal]) top = Math.max(top, scores[ordinal]);
  // Tier, score and ordinal share one number, which a typed array sorts far faster than any comparison could.
  const keys = new Float64Array(papers.length);
  let count = 0;
  for (let ordinal = 0; ordinal < papers.length; ordinal++) {
    if (!papers[ordinal]) continue;
    const merit = (tiers?.[ordinal] ?? 0) * 2 ** 27 + Math.round((scores[ordinal] / top) * 2 ** 26);
    keys[count++] = (2 ** 30 - merit) * 2 ** 22 + ordinal;
  }
  return Array.from(keys.subarray(0, count).sort().subarray(0, limit), (key) => key % 2 ** 22);
}
