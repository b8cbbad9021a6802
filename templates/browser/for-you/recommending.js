// From what a reader has said to papers in their order.

import { choicesOf } from "../common/filters.js";
import { emptyList } from "../common/list-format.js";
import { pageUrl } from "../common/page.js";
import { mapGently } from "../common/shelf.js";
import { listReady, readList } from "../common/storage.js";
import { groupStars } from "./grouping.js";
import { order } from "./ordering.js";
import { Profiles } from "./profiles.js";

/** An interest's share grows with its stars up to this, so that a new one is not drowned. Others count as much. */
const FULL_WEIGHT = 4;
const MOST_MATCHES = 100;
const SEED_MATCHES = 5;

/** @param {Shelf} shelf */
function profilesOf(shelf) {
  const names = shelf.manifest.files.filter((name) => name.startsWith("profiles-"));
  return shelf.once("profiles", async () => new Profiles(await Promise.all(names.map((name) => shelf.file(name)))));
}

/**
 * @param {Shelf} shelf
 * @param {string[]} ids
 * @returns {Promise<Map<number, string>>} the ids by ordinal, without those that the site doesn't have
 */
async function located(shelf, ids) {
  const found = await mapGently(ids, (id) => shelf.locate(String(id)));
  return new Map(found.flatMap((paper, at) => (paper ? [[paper.ordinal, ids[at]]] : [])));
}

/**
 * @param {Shelf} shelf
 * @param {string[]} slugs
 * @returns {Promise<Interest[]>}
 */
async function clusterInterests(shelf, slugs) {
  const picked = slugs.length ? (await choicesOf(shelf, "cluster")).filter(({ value }) => slugs.includes(value)) : [];
  return picked.map(({ label, ordinals }) => {
    const bonus = new Map(ordinals.map((ordinal) => [ordinal, 1]));
    return { kind: "cluster", name: label, seeds: ordinals, bonus, weight: FULL_WEIGHT };
  });
}

/**
 * The search's best matches come first, and then what is near them.
 * @param {Shelf} shelf
 * @param {string} words
 * @returns {Promise<Interest>}
 */
async function wordsInterest(shelf, words) {
  /** @type {number[]} */
  const matches = await shelf.once(`matches ${words}`, () => papershelf.bestMatches(shelf, words, MOST_MATCHES));
  const bonus = new Map(matches.map((ordinal, place) => [ordinal, 1 - place / MOST_MATCHES]));
  return { kind: "words", name: words, seeds: matches.slice(0, SEED_MATCHES), bonus, weight: FULL_WEIGHT };
}

/**
 * @param {Shelf} shelf
 * @param {Partial<Taste>} taste
 * @param {number[]} among
 */
async function weigh(shelf, { like = [], unlike = [], words = [], clusters = [] }, among) {
  const [profiles, liked, unliked, byCluster, byWords] = await Promise.all([
    profilesOf(shelf),
    located(shelf, like),
    located(shelf, unlike),
    clusterInterests(shelf, clusters),
    Promise.all(words.map((text) => wordsInterest(shelf, text))),
  ]);
  /** @type {Interest[]} */
  const byStars = groupStars(profiles, [...liked.keys()]).map((seeds) => {
    return { kind: "stars", seeds, weight: Math.min(FULL_WEIGHT, seeds.length) };
  });
  const interests = [...byStars, ...byCluster, ...byWords].filter(({ seeds }) => seeds.length);
  const dismissed = [...unliked.keys()].filter((ordinal) => !liked.has(ordinal));
  const open = among.filter((ordinal) => !liked.has(ordinal) && !unliked.has(ordinal));

  /** @type {(placed: Placed) => Cause | undefined} */
  const causeOf = ({ ordinal, interest }) => {
    if (interest?.kind !== "stars") return interest && { kind: interest.kind, name: interest.name ?? "" };
    const nearness = profiles.nearness([ordinal]);
    const nearest = interest.seeds.reduce((best, seed) => (nearness(seed) > nearness(best) ? seed : best));
    return { kind: "stars", name: liked.get(nearest) ?? "" };
  };
  const placed = order(profiles, open, interests, dismissed).map((one) => ({ ...one, reason: () => causeOf(one) }));
  return { placed, liked, unliked, hasInterests: interests.length > 0 };
}

/**
 * The papers sorted by what the stored list says of them, and the unmarked ones in the reader's order.
 * @param {Shelf} shelf
 * @param {number[]} among
 */
export async function weighForReader(shelf, among) {
  await listReady;
  const { papers, dismissed, words, clusters } = readList() ?? emptyList();
  const taste = { like: Object.keys(papers), unlike: dismissed, words, clusters };
  const { placed, liked, unliked, hasInterests } = await weigh(shelf, taste, among);
  const isWanted = (/** @type {number} */ ordinal) => papers[liked.get(ordinal) ?? ""]?.read === false;
  const marked = among.filter((ordinal) => liked.has(ordinal) || unliked.has(ordinal));
  /** @type {(ordinal: number) => {ordinal: number, reason: Reason}} */
  const bare = (ordinal) => ({ ordinal, reason: () => undefined });
  const away = marked.filter((ordinal) => !isWanted(ordinal)).map(bare);
  return { starred: marked.filter(isWanted).map(bare), placed, away, hasInterests };
}

/**
 * @param {Shelf} shelf
 * @param {number[]} among
 */
export async function orderForReader(shelf, among) {
  const { starred, placed, away } = await weighForReader(shelf, among);
  return [...starred, ...placed, ...away];
}

/**
 * `papershelf.recommend`.
 * @param {Shelf} shelf
 * @param {Partial<Taste>} taste
 * @param {number} limit
 */
export async function recommend(shelf, taste, limit) {
  if (!shelf.manifest.size) return { results: [] };
  const { placed, hasInterests } = await weigh(shelf, taste, [...Array(shelf.manifest.size).keys()]);
  const results = await mapGently(placed.slice(0, hasInterests ? Math.max(0, limit) : 0), async (one) => {
    const { id, heading } = await shelf.card(one.ordinal);
    return { id, heading, url: pageUrl(`papers/${id}`), score: one.score, because: one.reason() ?? null };
  });
  return { results };
}
