// From typed words to the index's terms: other forms, completions, corrections and words in a row.

import { ANALYSIS, CJK, compounds, stem, STOP_WORDS, wordsOf } from "./analysis.js";
import { papersOfOperator } from "./facets.js";
import {
  ALL_FIELDS,
  AUTHOR_FIELD,
  intersect,
  papersWith,
  papersWithPhrase,
  postingsOf,
  TITLE_FIELDS,
} from "./postings.js";
import { completions, correction, isWithin } from "./spelling.js";

const SHORT_QUERY = 4;
const RARE = 2;
const COMMON = 20;
// What a term counts when the reader didn't quite type it.
const WEIGHTS = { otherForm: 0.8, wordsInRow: 0.4, completion: 0.6 };

/** Resolves one query's words against the index, and collects its clauses. */
export class Planner {
  /**
   * @param {Shelf} shelf
   * @param {number} length the number of words in the query
   */
  constructor(shelf, length) {
    this.shelf = shelf;
    this.isShort = length <= SHORT_QUERY;
    /** @type {Map<string, string>} */
    this.corrections = new Map();
    /** @type {Set<string>} */
    this.marks = new Set();
  }

  /**
   * @param {[term: string, boost: number][]} terms
   * @param {number} fields
   * @returns {Promise<Clause[]>} for those that the index has
   */
  async clauses(terms, fields) {
    const found = await Promise.all(terms.map(([term]) => postingsOf(this.shelf, "terms", term)));
    return terms.flatMap(([term, boost], at) => (found[at] ? [{ term, boost, fields, postings: found[at] }] : []));
  }

  /**
   * A word as one term, and as written in parts or written out.
   * @param {string} word
   * @param {number} fields
   */
  forms(word, fields, boost = 1) {
    const term = stem(word);
    this.marks.add(term);
    /** @type {[string, number][]} */
    const terms = [
      [term, boost],
      [`${term}~`, boost * WEIGHTS.otherForm],
    ];
    return this.clauses(terms, fields);
  }

  /**
   * A word, and what it may have been meant as.
   * @param {string} word
   * @param {number} fields
   * @param {{unfinished: boolean, exact: boolean}} how
   * @returns {Promise<Clause[]>}
   */
  async word(word, fields, { unfinished, exact }) {
    const { shelf } = this;
    const own = await this.forms(word, fields);
    const bare = word.replace(/[+*#]+$/, "");
    if (bare !== word) {
      if (own.length) return own;
      return this.word(bare, fields, { unfinished: unfinished || word.endsWith("*"), exact });
    }
    // `pgd` finds `PGD+` too, but `c` and `a` don't find `C++` and `A*`.
    const suffixed = word.length > 1 ? ["+", "++", "*"].map((ending) => word + ending) : [];
    own.push(
      ...(await this.clauses(
        suffixed.map((term) => [term, WEIGHTS.otherForm]),
        fields,
      )),
    );
    const uses = own.reduce((sum, { postings }) => sum + postings.slots.length, 0);
    /** @type {string[]} */
    const spellings = (await shelf.get("terms", stem(word)))?.slice(1) ?? [];
    const isKnown = spellings.includes(word) || (!spellings.length && uses > 0);
    if (exact || CJK.test(word) || (isKnown && uses >= Math.max(COMMON, shelf.manifest.size / 100))) return own;

    if (unfinished && word.length > 1) {
      const longer = (await completions(shelf, word)).filter(([other]) => stem(other) !== stem(word));
      const likely = longer.filter(([, papers]) => !isKnown || papers >= 5 * uses);
      const boost = (/** @type {number} */ papers) =>
        (own.length ? WEIGHTS.completion : 1) * (papers / likely[0][1]) ** 0.25;
      const found = await Promise.all(likely.map(([other, papers]) => this.forms(other, fields, boost(papers))));
      if (found.length) return [...own, ...found.flat()];
    }
    if (own.length && !isKnown) {
      // The stemmer has hidden a typo, as in "equivarient". A different ending is no typo.
      const meant = spellings.find((other) => isWithin(word, other, 1) && other.slice(-2) === word.slice(-2));
      if (meant) this.corrections.set(word, meant);
      return own;
    }
    // Papers have typos too: a rare word beside a common one is searched as both.
    const isSuspect = !own.length || (uses <= RARE && word.length > 5 && shelf.manifest.size > 500 && this.isShort);
    const meant =
      isSuspect && word.length > 3 && !/\d/.test(word) && (await correction(shelf, word, own.length ? 30 * uses : 1));
    if (!meant) return own;
    if (!own.length) this.corrections.set(word, meant);
    return [...own, ...(await this.forms(meant, fields, own.length ? WEIGHTS.completion : 1))];
  }

  /**
   * Words in a row. Each word that counts gives a list of clauses, any of which satisfies it.
   * @param {string[][]} groups
   * @param {number} fields
   * @param {{unfinished: boolean, exact: boolean}} how
   */
  async run(groups, fields, how) {
    const words = (await Promise.all(groups.map((group) => this.units(group)))).flat();
    const stems = words.map(stem);
    const last = words.length - 1;
    // Among other words a stop word is passed over; alone it can only be a name.
    const counts = words.map((word) => !STOP_WORDS.has(word) || fields === AUTHOR_FIELD);
    const isOnlyStopWords = !counts.includes(true);
    /** @type {Clause[][]} */
    const lists = await Promise.all(
      words.map((word, at) => {
        if (counts[at]) return this.word(word, fields, { ...how, unfinished: how.unfinished && at === last });
        return isOnlyStopWords ? this.clauses([[stems[at], 1]], fields & AUTHOR_FIELD) : [];
      }),
    );
    const corrected = words.map((word) => this.corrections.get(word) ?? word);
    const spans = await this.spans(corrected, fields, how.unfinished);
    for (const { from, to, clause } of spans) for (let at = from; at < to; at++) lists[at].push(clause);
    // In "Wei He" the stop word counts after all.
    const isName = words.length === 2 && spans.some(({ clause }) => clause.fields === AUTHOR_FIELD);
    return { words: corrected, lists: lists.filter((_, at) => counts[at] || isOnlyStopWords || isName) };
  }

  /**
   * `pre-training` is the one word `pretraining` if the index knows it. Chinese is searched in pairs of characters.
   * @param {string[]} group
   */
  async units(group) {
    if (group.length === 1) return group;
    if (CJK.test(group[0])) return group.slice(1).map((character, at) => group[at] + character);
    const joined = group.join("");
    const known = await Promise.all([stem(joined), `${stem(joined)}~`].map((key) => this.shelf.get("terms", key)));
    for (const word of group) if (!STOP_WORDS.has(word)) this.marks.add(stem(word));
    return known.some(Boolean) && !STOP_WORDS.has(joined) && !/^\d+$/.test(joined) ? [joined] : group;
  }

  /**
   * The terms that stand for several of the words: a compound, a long form with its acronym, a person's name.
   * @param {string[]} words
   * @param {number} fields
   * @param {boolean} unfinished
   */
  async spans(words, fields, unfinished) {
    const stems = words.map(stem);
    const lookups = words.flatMap((word, from) =>
      Array.from({ length: Math.min(ANALYSIS.longestPhrase, words.length - from) - 1 }, async (_, extra) => {
        const to = from + extra + 2;
        const hasStopEnd = STOP_WORDS.has(word) || STOP_WORDS.has(words[to - 1]);
        if (hasStopEnd && (!this.isShort || extra)) return [];
        const spaced = stems.slice(from, to).join(" ");
        const joined = words.slice(from, to).join("");
        const keys = [spaced, `${stem(joined)}~`, ...(hasStopEnd ? [] : [stem(joined)])];
        if (words.length === 2) keys.push(`${stems[1]} ${stems[0]}`); // surname first
        if (unfinished && to === words.length && !extra && !(await this.shelf.get("terms", stems[to - 1]))) {
          const all = [...(await this.shelf.shard("terms", joined)).keys()];
          keys.push(...all.filter((key) => key.startsWith(joined) || key.startsWith(spaced)).slice(0, 3));
        }
        const terms = [...new Set(keys)].map((key) => /** @type {[string, number]} */ ([key, WEIGHTS.wordsInRow]));
        const found = await this.clauses(terms, fields);
        for (const clause of found) {
          const isName = clause.term.includes(" ") && (hasStopEnd || !clause.term.startsWith(spaced));
          if (isName) clause.fields &= AUTHOR_FIELD;
          if (clause.term === stem(joined)) this.marks.add(clause.term);
        }
        return found.map((clause) => ({ from, to, clause }));
      }),
    );
    return (await Promise.all(lookups)).flat();
  }

  /**
   * One part that holds as a whole or not at all.
   * @param {Part} part
   * @param {boolean} unfinished
   * @returns {Promise<{papers: PaperSet, clauses: Clause[]}>}
   */
  async whole(part, unfinished) {
    const { shelf } = this;
    const outcome = (/** @type {PaperSet} */ papers, /** @type {Clause[]} */ clauses) =>
      part.excluded ? { papers: papers.map((has) => 1 - has), clauses: [] } : { papers, clauses };
    if (!["", "author", "title"].includes(part.field)) return outcome(await papersOfOperator(shelf, part), []);
    const fields = { author: AUTHOR_FIELD, title: TITLE_FIELDS }[part.field] ?? ALL_FIELDS;
    const words = wordsOf(part.text);
    const planner = part.excluded ? new Planner(shelf, 1) : this;
    const exact = part.quoted || part.excluded;
    const { lists } = await planner.run(compounds(part.text), fields, { unfinished: unfinished && !exact, exact });
    const isPhrase = part.quoted || (part.field !== "author" && words.every((word) => STOP_WORDS.has(word)));
    const papers = isPhrase
      ? await papersWithPhrase(shelf, words, fields)
      : lists.map((list) => papersWith(shelf, list)).reduce(intersect);
    return outcome(papers, lists.flat());
  }
}
