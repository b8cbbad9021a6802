// Which papers are listed, which of them count, and in what order.

import { fromMeaning, fromNeighbours } from "./evidence.js";
import { intersect, papersWith, sizeOf, unite } from "./postings.js";
import { best, estimates, lunrScores } from "./scoring.js";

/** The most that other evidence adds, where the best score of words is 1. */
const WEIGHTS = { meaning: 1, neighbours: 0.5 };
const LEADERS = 10;
/** How many more papers lunr scores than are asked for. */
const SPARE = 30;
/** Shares of the best score: from which a paper is a close match, and from which it is listed without the words. */
const CLOSE = 0.5;
const WORTH_LISTING = 0.25;
const TIERS = { named: 4, misspelled: 3, counted: 2, nearlyNamed: 1 };

/**
 * The best of the papers by lunr's score of their words, with what is added to it.
 * @param {Clause[]} clauses
 * @param {PaperSet} papers
 * @param {{expected: Float64Array, added: Float64Array, tiers?: Uint8Array}} merits
 * @param {number} limit
 * @returns {[ordinal: number, score: number][]}
 */
function leading(clauses, papers, { expected, added, tiers }, limit) {
  const shortlist = best(papers, expected, limit + SPARE, tiers);
  const words = lunrScores(clauses, shortlist);
  /** @type {[number, number][]} */
  const scored = shortlist.map((ordinal) => [ordinal, (words.get(ordinal) ?? 0) + added[ordinal]]);
  // lunr adds in another order for each paper, so equal scores can differ in their last bits.
  const gap = (/** @type {number} */ difference) => (Math.abs(difference) < 1e-9 ? 0 : difference);
  return scored.sort(([a, x], [b, y]) => (tiers ? tiers[b] - tiers[a] : 0) || gap(y - x)).slice(0, limit);
}

/**
 * Add the other evidence to the scores of words.
 * @param {Shelf} shelf
 * @param {Plan} plan
 */
async function weigh(shelf, { clauses, wanted, allowed, full, needs, named }) {
  const expected = estimates(clauses, allowed.length);
  const added = new Float64Array(allowed.length);
  const topScore = () => expected.reduce((top, score, ordinal) => (allowed[ordinal] && score > top ? score : top), 0);
  const add = (/** @type {Float64Array} */ shares, /** @type {number} */ weight) => {
    const factor = weight * (topScore() || 1);
    for (let ordinal = 0; ordinal < added.length; ordinal++) {
      added[ordinal] += shares[ordinal] * factor;
      expected[ordinal] += shares[ordinal] * factor;
    }
  };
  // A title says all that there is to say, and so does one word that papers have.
  const isOpen = !named.length && (wanted.length > 1 || !full.includes(1));
  const words = isOpen && shelf.manifest.search.hasMeanings ? needs.flatMap((need) => need.words) : [];
  const meaning = words.length ? await fromMeaning(shelf, words) : undefined;
  if (meaning) add(meaning.shares, WEIGHTS.meaning);
  const mayLend = isOpen && needs.length > 0 && (wanted.length > 1 || meaning);
  const leaders = mayLend ? leading(clauses, allowed, { expected, added }, LEADERS).filter(([, score]) => score) : [];
  const neighbours = await fromNeighbours(shelf, leaders);
  if (leaders.length) add(neighbours.shares, WEIGHTS.neighbours);
  /** @type {(ordinal: number) => FoundBy} */
  const foundBy = (ordinal) => {
    const isByMeaning =
      meaning && meaning.shares[ordinal] * WEIGHTS.meaning > neighbours.shares[ordinal] * WEIGHTS.neighbours;
    return isByMeaning
      ? { kind: "meaning", words: meaning.wordsFor(ordinal) }
      : { kind: "neighbour", ordinal: neighbours.lenders.get(ordinal) };
  };
  return { expected, added, top: topScore(), foundBy };
}

/**
 * Whether the query describes a subject, rather than naming words that a paper must have. From three words on, it
 * shows in the best papers not being those that have them all.
 * @param {Plan} plan
 * @param {Float64Array} scores
 */
function isDescription({ wanted, allowed, full, needs, named }, scores) {
  const count = Math.min(LEADERS, sizeOf(full));
  if (named.length || !needs.length) return false;
  if (!count || wanted.length < 3) return !count;
  return best(allowed, scores, count).filter((ordinal) => full[ordinal]).length < (count * 2) / 3;
}

/**
 * No filter bears on this, so that a filter's count is what choosing it gives.
 * @param {Shelf} shelf
 * @param {Plan} plan
 * @returns {Promise<Judgement>}
 */
export async function judge(shelf, plan) {
  const { clauses, wanted, allowed, named, nearlyNamed, isMisspelled } = plan;
  const { expected, added, top, foundBy } = await weigh(shelf, plan);
  const isMended = isMisspelled && nearlyNamed.length > 0;
  const isLoose = !isMended && isDescription(plan, expected);
  const withWords = wanted.length
    ? intersect(
        wanted.reduce(
          unite,
          papersWith(
            shelf,
            plan.needs.flatMap((need) => need.clauses),
          ),
        ),
        allowed,
      )
    : allowed.slice();
  const [listed, full, tiers] = [withWords.slice(), plan.full.slice(), new Uint8Array(allowed.length)];
  for (let ordinal = 0; ordinal < listed.length; ordinal++) {
    if (isLoose && allowed[ordinal] && added[ordinal] > WORTH_LISTING * top) listed[ordinal] = 1;
    if (isLoose ? listed[ordinal] && expected[ordinal] >= CLOSE * top : full[ordinal]) tiers[ordinal] = TIERS.counted;
  }
  for (const ordinal of nearlyNamed) {
    listed[ordinal] = 1;
    if (isMended) full[ordinal] = 1;
    tiers[ordinal] = isMended ? TIERS.misspelled : tiers[ordinal] || TIERS.nearlyNamed;
  }
  for (const ordinal of named) {
    listed[ordinal] = full[ordinal] = withWords[ordinal] = 1;
    tiers[ordinal] = TIERS.named;
  }
  return {
    listed,
    full,
    counted: tiers.map((tier) => Number(tier >= TIERS.counted)),
    isLoose,
    rank: (papers, limit) =>
      leading(clauses, papers, { expected, added, tiers }, limit).map(([ordinal, score]) => {
        const isByName = nearlyNamed.includes(ordinal);
        /** @type {FoundBy | undefined} */
        const by = withWords[ordinal] ? undefined : isByName ? { kind: "name" } : foundBy(ordinal);
        return { ordinal, score, partial: !full[ordinal], ...(by && { foundBy: by }) };
      }),
  };
}
