// Scores and order. Plain sums pick the few papers to show; lunr.js gives those their scores.

import { ANALYSIS } from "./analysis.js";
import { FIELD_COUNT, intersect, unite } from "./postings.js";

// A title or a method's name counts most for a few words. In a sentence that boost only adds noise.
const FADE = { from: 3, to: 9, rest: 0.45 };

/** @param {number} words how many the query has */
export function fieldScales(words) {
  const progress = Math.min(1, Math.max(0, (words - FADE.from) / (FADE.to - FADE.from)));
  const faded = { method: 0, title: FADE.rest, authors: FADE.rest };
  return ANALYSIS.fields.map((name) => 1 + ((faded[/** @type {"title"} */ (name)] ?? 1) - 1) * progress);
}

/**
 * Score some papers with a lunr index that holds only them and only the query's terms. lunr divides by the
 * query's norm and not the document's, so the scores are those that the whole index would give.
 * @param {Clause[]} clauses
 * @param {number[]} ordinals
 * @param {number[]} scales
 * @returns {Map<number, number>}
 */
export function lunrScores(clauses, ordinals, scales) {
  const { fields } = ANALYSIS;
  const chosen = new Uint8Array(ordinals.reduce((most, ordinal) => Math.max(most, ordinal + 1), 0));
  for (const ordinal of ordinals) chosen[ordinal] = 1;
  const [invertedIndex, fieldVectors] = [Object.create(null), Object.create(null)];
  // Terms go by number, since lunr would take the star of `a*` for a wildcard.
  const keys = clauses.map(({ term, fields: bits }) => `${bits} ${term}`);
  const names = keys.map((key) => String(keys.indexOf(key)).padStart(5, "0"));
  clauses.forEach(({ postings: { slots, values }, fields: bits }, number) => {
    if (Number(names[number]) < number) return; // a repeated word
    const posting = (invertedIndex[names[number]] = Object.fromEntries(
      fields.map((name) => [name, Object.create(null)]),
    ));
    posting._index = number;
    for (let at = 0; at < slots.length; at++) {
      const ordinal = (slots[at] / FIELD_COUNT) | 0;
      const field = slots[at] % FIELD_COUNT;
      if (!chosen[ordinal] || !(bits & (1 << field))) continue;
      posting[fields[field]][ordinal] = {};
      (fieldVectors[`${fields[field]}/${ordinal}`] ??= new lunr.Vector([])).elements.push(
        number,
        (values[at] / 1000) * scales[field],
      );
    }
  });
  const tokenSet = lunr.TokenSet.fromArray([...new Set(names)]);
  const index = new lunr.Index({ invertedIndex, fieldVectors, tokenSet, fields, pipeline: new lunr.Pipeline() });
  const results = index.query((/** @type {any} */ query) => {
    clauses.forEach(({ boost }, number) => query.term(names[number], { boost, usePipeline: false }));
  });
  return new Map(results.map((/** @type {{ref: string, score: number}} */ { ref, score }) => [Number(ref), score]));
}

/**
 * The papers that match, and which of them have all the words.
 * @param {Plan} plan
 */
export function matches({ wanted, allowed }) {
  if (!wanted.length) return { some: allowed.slice(), all: allowed };
  const some = intersect(wanted.reduce(unite, new Uint8Array(allowed.length)), allowed);
  return { some, all: wanted.reduce(intersect, allowed.slice()) };
}

/**
 * The best of the papers: full matches first, then by score.
 * @param {Plan} plan
 * @param {PaperSet} papers
 * @param {PaperSet} full
 * @param {number} limit
 */
export function rank({ clauses, wanted }, papers, full, limit) {
  const scales = fieldScales(wanted.length);
  const sums = new Float64Array(papers.length);
  for (const {
    postings: { slots, values },
    boost,
    fields,
  } of clauses) {
    const factors = scales.map((scale, field) => (fields & (1 << field) ? scale * boost : 0));
    for (let at = 0; at < slots.length; at++)
      sums[(slots[at] / FIELD_COUNT) | 0] += values[at] * factors[slots[at] % FIELD_COUNT];
  }
  // Tier, sum and ordinal share one number, which a typed array sorts far faster than any comparison could.
  const keys = new Float64Array(papers.length);
  let count = 0;
  for (let ordinal = 0; ordinal < papers.length; ordinal++) {
    if (papers[ordinal])
      keys[count++] = (2 ** 30 - full[ordinal] * 2 ** 29 - Math.round(sums[ordinal])) * 2 ** 22 + ordinal;
  }
  const ordinals = Array.from(keys.subarray(0, count).sort().subarray(0, limit), (key) => key % 2 ** 22);
  const scores = clauses.length ? lunrScores(clauses, ordinals, scales) : new Map();
  return ordinals.map((ordinal) => ({ ordinal, score: scores.get(ordinal) ?? 0, partial: !full[ordinal] }));
}
