// From typed words to the index's terms: other forms, completions, corrections and words in a row.

import { ANALYSIS, CJK, stem, STOP_WORDS } from "./analysis.js";
import { AUTHORS, keyOf, papersWith, termOf } from "./postings.js";
import { acrossTheAtlantic, completions, corrections, isEnglish, isWithin } from "./spelling.js";
import { spellChoices } from "./syntax.js";

const SHORT_QUERY = 4;
const RARE = 2;
const COMMON = 20;
/** A word of so many letters that some paper has is taken as finished. */
const LONG_WORD = 6;
// What a term counts when the reader didn't quite type it.
const WEIGHTS = { otherForm: 0.8, otherSense: 0.5, wordsInRow: 0.4, guess: 0.6 };

/** Resolves one query's words against the index. */
export class Planner {
  /**
   * @param {Shelf} shelf
   * @param {number} length the number of words in the query
   */
  constructor(shelf, length) {
    this.shelf = shelf;
    this.isShort = length <= SHORT_QUERY;
    /** @type {Map<string, string[]>} What was searched in place of a word, likeliest first. */
    this.corrections = new Map();
    /** @type {Map<string, string>} For a good word that no paper has, one that is spelled much like it. */
    this.suggestions = new Map();
    /** Whether some word is everyday English that no paper spells so. */
    this.hasGoodWord = false;
    /** @type {Set<string>} The stems to highlight. */
    this.marks = new Set();
  }

  /**
   * @param {[term: string, boost: number, isWeak?: boolean][]} wanted
   * @param {number} places
   * @returns {Promise<Clause[]>} for the terms that the index has
   */
  async clauses(wanted, places) {
    const terms = await Promise.all(wanted.map(([key]) => termOf(this.shelf, key)));
    return terms.flatMap((term, at) => {
      const [, boost, isWeak = false] = wanted[at];
      return term ? [{ ...term, boost: boost * term.emphasis, places, isWeak }] : [];
    });
  }

  /**
   * A word as one term, and as written in parts or written out.
   * @param {string} word
   * @param {number} places
   */
  async forms(word, places, boost = 1, inAnySense = false) {
    const key = stem(word);
    const term = inAnySense ? key : await keyOf(this.shelf, word);
    this.marks.add(key);
    /** @type {[string, number, boolean?][]} */
    const wanted = [[`${key}!form`, boost * WEIGHTS.otherForm]];
    if (term === key) wanted.push([key, boost]);
    else wanted.push([key, boost * WEIGHTS.otherSense, true]);
    if (term && term !== key) wanted.push([term, boost * (1 - WEIGHTS.otherSense)]);
    return this.clauses(wanted, places);
  }

  /**
   * Words that the reader may have meant. The rarer, the less likely.
   * @param {[word: string, papers: number][]} entries most used first
   * @param {number} places
   * @param {number} boost
   */
  async guesses(entries, places, boost, inAnySense = false) {
    const found = entries.map(([word, papers]) =>
      this.forms(word, places, boost * (papers / entries[0][1]) ** 0.25, inAnySense),
    );
    return (await Promise.all(found)).flat();
  }

  /**
   * A word's British or American twin. If that is the rarer spelling, it counts no more for being rare.
   * @param {string} word
   * @param {number} places
   */
  async twin(word, places) {
    const other = acrossTheAtlantic(word);
    if (other === word) return [];
    const termFor = async (/** @type {string} */ one) => termOf(this.shelf, (await keyOf(this.shelf, one)) ?? one);
    const [typed, twin] = await Promise.all([word, other].map(termFor));
    return twin ? this.forms(other, places, Math.min(1, (typed ?? twin).idf / twin.idf)) : [];
  }

  /**
   * A word, and what it may have been meant as.
   * @param {string} word
   * @param {number} places
   * @param {Manner} how
   * @returns {Promise<Clause[]>}
   */
  async word(word, places, { unfinished, exact }) {
    const { shelf } = this;
    const spellings = (await termOf(shelf, stem(word)))?.spellings ?? [];
    const own = await this.forms(word, places, 1, word === stem(word) && !spellings.includes(word) && unfinished);
    const bare = word.replace(/[+*#]+$/, "");
    if (bare !== word) {
      if (own.length) return own;
      return this.word(bare, places, { unfinished: unfinished || word.endsWith("*"), exact });
    }
    // `pgd` finds `PGD+` too, but `c` and `a` don't find `C++` and `A*`.
    for (const ending of word.length > 1 ? ["+", "++", "*"] : []) {
      own.push(...(await this.clauses([[word + ending, WEIGHTS.otherForm]], places)));
    }
    const twin = exact ? [] : await this.twin(word, places);
    if (twin.length) return [...own, ...twin];
    const uses = Math.max(0, ...own.map(({ postings }) => postings.slots.length));
    const isKnown = spellings.includes(word) || (!spellings.length && uses > 0);
    if (exact || CJK.test(word) || (isKnown && uses >= Math.max(COMMON, shelf.manifest.size / 100))) return own;
    const isGood = !isKnown && word.length > 3 && (await isEnglish(shelf, word));
    this.hasGoodWord ||= isGood;

    if (unfinished && word.length > 1 && !(isKnown && word.length >= LONG_WORD)) {
      const longer = (await completions(shelf, word)).filter(([other]) => stem(other) !== stem(word));
      const likely = longer.filter(([, papers]) => !isKnown || papers >= 5 * uses);
      if (likely.length) return [...own, ...(await this.guesses(likely, places, own.length ? WEIGHTS.guess : 1, true))];
    }
    if (own.length && !isKnown) {
      // The stemmer has hidden a typo, as in "equivarient". A different ending is no typo.
      const meant = spellings.find((other) => isWithin(word, other, 1) && other.slice(-2) === word.slice(-2));
      if (!meant || isGood) return own;
      this.corrections.set(word, [meant]);
      return this.forms(meant, places);
    }
    // Papers have typos too: a rare word beside a common one is searched as both.
    const isSuspect = !own.length || (uses <= RARE && word.length > 5 && shelf.manifest.size > 500 && this.isShort);
    const meant = isSuspect && word.length > 3 ? await corrections(shelf, word, own.length ? 30 * uses : 1) : [];
    if (!meant.length) return own;
    if (isGood) {
      this.suggestions.set(word, meant[0][0]);
      return own;
    }
    if (!own.length)
      this.corrections.set(
        word,
        meant.map(([other]) => other),
      );
    return [...own, ...(await this.guesses(meant, places, own.length ? WEIGHTS.guess : 1))];
  }

  /**
   * Words in a row.
   * @param {string[][]} groups
   * @param {number} places
   * @param {Manner} how
   * @returns {Promise<Need[]>} one for each word
   */
  async run(groups, places, how) {
    const words = (await Promise.all(groups.map((group) => this.units(group)))).flat();
    const last = words.length - 1;
    // Among other words a stop word is passed over; alone it can only be a name.
    const counts = words.map((word) => !STOP_WORDS.has(word) || places === AUTHORS);
    const lists = await Promise.all(
      words.map((word, at) => {
        if (counts[at]) return this.word(word, places, { ...how, unfinished: how.unfinished && at === last });
        return how.isAlone && !counts.includes(true) ? this.clauses([[stem(word), 1]], places & AUTHORS) : undefined;
      }),
    );
    const meant = words.map((word) => this.corrections.get(word) ?? [word]);
    const likeliest = meant.map(([word]) => word);
    for (const { from, to, clause } of await this.spans(likeliest, places, how.unfinished)) {
      for (let at = from; at < to; at++) lists[at]?.push(clause);
    }
    return lists.map((clauses, at) => ({
      shown: spellChoices(meant[at]),
      words: clauses ? [likeliest[at]] : [],
      clauses: clauses ?? [],
      papers:
        clauses &&
        papersWith(
          this.shelf,
          clauses.filter(({ isWeak }) => !isWeak),
        ),
    }));
  }

  /**
   * `pre-training` is the one word `pretraining` if the index knows it. Chinese is searched in pairs of characters.
   * @param {string[]} group
   */
  async units(group) {
    if (group.length === 1) return group;
    if (CJK.test(group[0])) return group.slice(1).map((character, at) => group[at] + character);
    const joined = group.join("");
    const known = await Promise.all([stem(joined), `${stem(joined)}!form`].map((key) => this.shelf.get("terms", key)));
    for (const word of group) if (!STOP_WORDS.has(word)) this.marks.add(stem(word));
    return known.some(Boolean) && !STOP_WORDS.has(joined) && !/^\d+$/.test(joined) ? [joined] : group;
  }

  /**
   * The terms that stand for several of the words: a compound, or a known phrase with its acronym.
   * @param {string[]} words
   * @param {number} places
   * @param {boolean} unfinished
   */
  async spans(words, places, unfinished) {
    const terms = await Promise.all(words.map((word) => (STOP_WORDS.has(word) ? stem(word) : keyOf(this.shelf, word))));
    const lookups = words.flatMap((word, from) =>
      Array.from({ length: Math.min(ANALYSIS.longestPhrase, words.length - from) - 1 }, async (_, extra) => {
        const to = from + extra + 2;
        const hasStopEnd = STOP_WORDS.has(word) || STOP_WORDS.has(words[to - 1]);
        if (hasStopEnd && (!this.isShort || extra)) return [];
        const spaced = terms.slice(from, to).join("! ");
        const joined = words.slice(from, to).join("");
        const keys = hasStopEnd ? [] : [spaced];
        // These may lie in another shard, which a sentence can afford only for pairs.
        if (this.isShort || !extra) keys.push(`${stem(joined)}!form`, ...(hasStopEnd ? [] : [stem(joined)]));
        if (unfinished && to === words.length && !extra && !(await termOf(this.shelf, stem(words[to - 1])))) {
          const all = [...(await this.shelf.shard("terms", joined)).keys()];
          keys.push(...all.filter((key) => key.startsWith(joined) && !/\/|!meaning/.test(key)).slice(0, 3));
        }
        const found = await this.clauses(
          [...new Set(keys)].map((key) => [key, WEIGHTS.wordsInRow]),
          places,
        );
        if (found.some(({ term }) => term === stem(joined))) this.marks.add(stem(joined));
        return found.map((clause) => ({ from, to, clause }));
      }),
    );
    return (await Promise.all(lookups)).flat();
  }
}
