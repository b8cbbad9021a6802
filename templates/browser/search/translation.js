// Words that the glossary knows are searched as their equivalents too. Chinese has no spaces, so it is first cut.

import { ANALYSIS, CJK, compounds, stem } from "./analysis.js";
import { intersect, unite } from "./postings.js";
import { spellChoices } from "./syntax.js";

/** What a later equivalent counts beside the first. */
const LATER = 0.7;
// The cheapest cut is taken. A single character is more often part of a word than a word.
const COSTS = { term: 1, character: 1.5, unknown: 2.5 };

/**
 * Cut words and characters into the glossary's terms, and the stretches between them.
 * @param {string[][]} items a hyphenated word, or one Chinese character
 * @param {(key: string) => Promise<string[] | undefined>} lookUp
 * @returns {Promise<{items: string[][], equivalents?: string[]}[]>}
 */
export async function cut(items, lookUp) {
  const stems = items.map((item) => item.map(stem).join(" "));
  const found = await Promise.all(
    items.map((_, from) => {
      const following = stems.slice(from, from + ANALYSIS.longestTerm);
      return Promise.all(following.map((_, extra) => lookUp(following.slice(0, extra + 1).join(" "))));
    }),
  );
  const best = [...items, []].map(() => ({ cost: 0, length: 1 }));
  for (let from = items.length - 1; from >= 0; from--) {
    best[from].cost = COSTS.unknown + best[from + 1].cost;
    found[from].forEach((equivalents, extra) => {
      const cost = (extra ? COSTS.term : COSTS.character) + best[from + extra + 1].cost;
      if (equivalents && cost <= best[from].cost) best[from] = { cost, length: extra + 1 };
    });
  }
  const pieces = [];
  for (let from = 0; from < items.length; from += best[from].length) {
    const { length } = best[from];
    pieces.push({ items: items.slice(from, from + length), equivalents: found[from][length - 1] });
  }
  const isCharacter = pieces.map(({ items }) => items.length === 1 && CJK.test(items[0][0]));
  const isUnknown = pieces.map(({ equivalents }, at) => isCharacter[at] && !equivalents);
  /** @type {{items: string[][], equivalents?: string[]}[]} */
  const joined = [];
  pieces.forEach((piece, at) => {
    // Beside an unknown character, a known one is the rest of an unknown word: 草图 is no graph.
    if (isCharacter[at] && piece.items[0][0] !== "的" && (isUnknown[at - 1] || isUnknown[at + 1]))
      delete piece.equivalents;
    const last = joined.at(-1);
    const isAlike = last && CJK.test(last.items[0][0]) === CJK.test(piece.items[0][0]);
    if (isAlike && !last.equivalents && !piece.equivalents) last.items.push(...piece.items);
    else joined.push(piece);
  });
  return joined;
}

/**
 * @param {Shelf} shelf
 * @param {string[]} words
 * @returns {Promise<string[] | undefined>} if together they are one term
 */
export function equivalentsOf(shelf, words) {
  return shelf.get("glossary", words.map(stem).join(" "));
}

/**
 * The papers that meet all the needs.
 * @param {Shelf} shelf
 * @param {Need[]} needs
 */
export function papersMeeting(shelf, needs) {
  const sets = needs.flatMap(({ papers }) => (papers ? [papers] : []));
  return sets.reduce(intersect, new Uint8Array(shelf.manifest.size).fill(sets.length ? 1 : 0));
}

/**
 * One need that any of several runs of words meets.
 * @param {Shelf} shelf
 * @param {string} typed
 * @param {{text: string, needs: Need[]}[]} choices
 * @returns {Need}
 */
function either(shelf, typed, choices) {
  const met = choices
    .map((choice) => ({ ...choice, papers: papersMeeting(shelf, choice.needs) }))
    .filter(({ papers }) => papers.includes(1));
  // Where no paper has all of an equivalent's words, some still lead the right way.
  const used = met.length ? met : choices.filter(({ needs }) => needs.some(({ clauses }) => clauses.length));
  /** @type {Map<string, Clause>} */
  const clauses = new Map();
  used.forEach(({ needs }, at) => {
    for (const clause of needs.flatMap((need) => need.clauses)) {
      if (!clauses.has(clause.term)) clauses.set(clause.term, { ...clause, boost: clause.boost * (at ? LATER : 1) });
    }
  });
  const texts = used.map(({ text }) => text);
  return {
    shown: texts.length ? spellChoices(texts) : typed,
    isTranslated: texts.some((text) => text !== typed),
    words: used[0]?.needs.flatMap(({ words }) => words) ?? [],
    clauses: [...clauses.values()],
    papers: met.map(({ papers }) => papers).reduce(unite, new Uint8Array(shelf.manifest.size)),
  };
}

/**
 * Like `planner.run`, with the glossary.
 * @param {import("./words.js").Planner} planner
 * @param {string[][]} groups
 * @param {number} places
 * @param {Manner} how
 * @returns {Promise<Need[]>}
 */
export async function translatedRun(planner, groups, places, how) {
  const { shelf } = planner;
  const isChinese = (/** @type {string[]} */ group) => CJK.test(group[0]);
  if (!shelf.manifest.search.hasSynonyms && !groups.some(isChinese)) return planner.run(groups, places, how);
  const choice = async (/** @type {string} */ text) => {
    return { text, needs: await planner.run(compounds(text), places, { unfinished: false, exact: true }) };
  };

  // Chinese that some paper has as it stands is not cut into pieces that mean something else.
  const whole = await Promise.all(groups.map((group) => isChinese(group) && choice(group.join(""))));
  const groupOf = groups.flatMap((group, at) => (isChinese(group) ? group.map(() => at) : [at]));
  const items = groups.flatMap((group) => (isChinese(group) ? group.map((character) => [character]) : [group]));
  const pieces = await cut(items, (key) => shelf.get("glossary", key));
  let end = 0;
  const needs = pieces.map(async ({ items: own, equivalents }) => {
    const within = groupOf.slice(end, (end += own.length));
    const isLast = end === items.length;
    if (!equivalents && !isChinese(own[0])) {
      return planner.run(own, places, { ...how, unfinished: how.unfinished && isLast, isAlone: pieces.length === 1 });
    }
    const typed = own.map((item, at) => (at && within[at] !== within[at - 1] ? " " : "") + item.join("-")).join("");
    const around = within[0] === within.at(-1) && whole[within[0]];
    const isFoundWhole = around && papersMeeting(shelf, around.needs).includes(1);
    if (equivalents?.length === 0 && !(isFoundWhole && around.text === typed)) return [];
    const [literal, ...others] = await Promise.all([typed, ...(equivalents ?? [])].map(choice));
    return [either(shelf, typed, [isFoundWhole ? { ...around, text: typed } : literal, ...others])];
  });
  return (await Promise.all(needs)).flat();
}
