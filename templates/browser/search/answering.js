// `papershelf.search`: the one search that the page and other scripts use.

import { withShelf } from "../common/data.js";
import { pageUrl, ROOT } from "../common/page.js";
import { mapGently } from "../common/shelf.js";
import { CJK, compounds, stem, STOP_WORDS, wordsOf } from "./analysis.js";
import { applyFilters } from "./facets.js";
import { planQuery } from "./planning.js";
import { ALL_FIELDS } from "./postings.js";
import { fieldScales, lunrScores, matches, rank } from "./ranking.js";
import { Planner } from "./words.js";

const MOST_SHORTCUTS = 3;

/**
 * @param {Shelf} shelf
 * @param {string} query
 * @param {Filters} filters
 * @param {number} limit
 */
export async function findPapers(shelf, query, filters, limit) {
  const plan = await planQuery(shelf, query);
  const { some, all } = matches(plan);
  const counts = await applyFilters(shelf, some, filters);
  let [total, full] = [0, 0];
  for (let ordinal = 0; ordinal < some.length; ordinal++) {
    total += some[ordinal];
    full += some[ordinal] & all[ordinal];
  }
  return { plan, counts, total, full, ranked: rank(plan, some, all, limit) };
}

/**
 * @param {Shelf} shelf
 * @param {Plan} plan
 * @returns {Promise<Shortcut[]>}
 */
async function authorShortcuts(shelf, { words, mayBeName }) {
  if (!mayBeName) return [];
  for (const typed of new Set([words.join(" "), [...words].reverse().join(" ")])) {
    const shard = await shelf.shard("authors", typed);
    const begun =
      words.length > 1 ? [...shard].filter(([key]) => key.startsWith(typed)).flatMap(([, found]) => found) : [];
    /** @type {[string, string, number][]} */
    const people = shard.get(typed) ?? shard.get(words.flatMap((word) => wordsOf(word)).join(" ")) ?? begun;
    const distinct = [...new Map(people.map((person) => [person[1], person])).values()].slice(0, MOST_SHORTCUTS);
    if (distinct.length)
      return distinct.map(([label, url, papers]) => ({ kind: "authors", label, url: ROOT + url, papers }));
  }
  return [];
}

/**
 * @param {Shelf} shelf
 * @param {Plan} plan
 * @returns {Promise<Shortcut[]>}
 */
async function trackShortcuts(shelf, { words }) {
  const typed = words.filter((word) => !STOP_WORDS.has(word));
  if (typed.join("").length < 3 && !CJK.test(typed.join(""))) return [];
  const tracks = await shelf.once("track words", async () => {
    const { tracks: all, runs } = shelf.manifest;
    const names = new Map(all);
    /** @type {Map<string, number>} */
    const sizes = new Map();
    const lineage = (/** @type {string} */ slug) =>
      slug.split("/").map((_, depth, levels) => levels.slice(0, depth + 1).join("/"));
    for (const [length, track] of runs) {
      for (const slug of track < 0 ? [] : lineage(all[track][0])) sizes.set(slug, (sizes.get(slug) ?? 0) + length);
    }
    return all.map(([slug, name]) => ({
      label: lineage(slug)
        .map((level) => names.get(level))
        .join(" · "),
      url: pageUrl(`tracks/${slug}`),
      papers: sizes.get(slug) ?? 0,
      own: compounds(name).flatMap((group) => [group.join(""), ...group]),
    }));
  });
  const fits = (/** @type {string} */ own, /** @type {string} */ word) =>
    CJK.test(word) ? own.includes(word) : own.startsWith(word) || (own[0] === word[0] && stem(own) === stem(word));
  return tracks
    .filter(({ own }) => typed.every((word) => own.some((one) => fits(one, word))))
    .sort((a, b) => b.papers - a.papers)
    .slice(0, MOST_SHORTCUTS)
    .map(({ label, url, papers }) => ({ kind: "tracks", label, url, papers }));
}

/**
 * @param {string} query
 * @param {{limit?: number, filters?: Filters}} options
 * @returns {Promise<Answer>}
 */
export function search(query, { limit = 10, filters = {} } = {}) {
  return withShelf(async (shelf) => {
    const { plan, ranked, ...found } = await findPapers(shelf, String(query ?? ""), filters, Math.max(0, limit));
    const [results, authors, tracks] = await Promise.all([
      mapGently(ranked, async ({ ordinal, score, partial }) => {
        const card = await shelf.card(ordinal);
        return { ...card, url: pageUrl(`papers/${card.id}`), score, partial };
      }),
      authorShortcuts(shelf, plan),
      trackShortcuts(shelf, plan),
    ]);
    const corrections = Object.fromEntries(plan.corrections);
    return {
      ...found,
      results,
      corrections,
      shortcuts: [...authors, ...tracks],
      marks: plan.marks,
      manifest: shelf.manifest,
    };
  });
}

papershelf.search = search;

// The scores of plain terms, before tiers and expansions. Tests compare them with those of a whole lunr index.
papershelf.termScores = (/** @type {string[]} */ terms) =>
  withShelf(async (shelf) => {
    const clauses = await new Planner(shelf, 0).clauses(
      terms.map((term) => [term, 1]),
      ALL_FIELDS,
    );
    return [...lunrScores(clauses, [...Array(shelf.manifest.size).keys()], fieldScales(0))];
  });
