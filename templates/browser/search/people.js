// People's names in a query. A full name stands for that person's papers, not for two words.

import { CJK, stem, wordsOf } from "./analysis.js";
import { AUTHORS, intersect, papersWith, sizeOf, termOf, TEXT } from "./postings.js";
import { isPlain } from "./syntax.js";

const LONGEST_NAME = 4;

/**
 * Given names are one word, however they are hyphenated. site/sections/search.py does the same.
 * @param {string[]} words
 */
export function nameKey(words) {
  return `${words.slice(0, -1).join("")} ${words.at(-1)}`.trim();
}

/**
 * The papers that have all the words in those places.
 * @param {Shelf} shelf
 * @param {string[]} words
 * @param {number} places
 */
async function papersWithEach(shelf, words, places) {
  const sets = words.map(async (word) => {
    const terms = await Promise.all([termOf(shelf, stem(word)), termOf(shelf, `${stem(word)}!form`)]);
    return papersWith(
      shelf,
      terms.flatMap((term) => (term ? [{ postings: term.postings, places }] : [])),
    );
  });
  return (await Promise.all(sets)).reduce(intersect);
}

/**
 * @param {Shelf} shelf
 * @param {Part[]} parts
 * @returns {Promise<Person | undefined>} whose name they are, with the surname last or first
 */
async function personOf(shelf, parts) {
  const words = parts.flatMap(({ text }) => wordsOf(text));
  if (words.length < 2 || words.length > 2 * LONGEST_NAME) return undefined;
  const isAsked = parts[0].field === "author";
  // Asking the words first spares most queries the table of names.
  const ends = await Promise.all(
    [words[0], words[words.length - 1]].map((word) => papersWithEach(shelf, [word], AUTHORS)),
  );
  if (!isAsked && !intersect(ends[0], ends[1]).includes(1)) return undefined;
  const orders = CJK.test(words[0]) ? [words] : [words, [...words.slice(1), words[0]]];
  for (const order of orders) {
    const [people, ordinals] = (await shelf.get("authors", nameKey(order))) ?? [];
    if (!ordinals?.length) continue;
    // Somebody may be called Max Margin.
    const isProse = !isAsked && sizeOf(await papersWithEach(shelf, words, TEXT)) > ordinals.length;
    if (!isProse) return { people, ordinals };
  }
}

/**
 * Join the parts that spell a name into one, also after `author:`.
 * @param {Shelf} shelf
 * @param {Part[]} parts
 * @returns {Promise<Part[]>}
 */
export async function withPeople(shelf, parts) {
  const longest = parts.map(async (first, from) => {
    if (!isPlain(first) && first.field !== "author") return undefined;
    const rest = first.quoted ? [] : parts.slice(from + 1, from + LONGEST_NAME);
    const end = rest.findIndex((part) => part.or || !isPlain(part));
    const run = [first, ...(end < 0 ? rest : rest.slice(0, end))];
    const people = await Promise.all(run.map((_, extra) => personOf(shelf, run.slice(0, extra + 1))));
    const length = people.findLastIndex(Boolean) + 1;
    const text = run.slice(0, length).map((part) => part.text);
    return length ? { length, part: { ...first, text: text.join(" "), person: people[length - 1] } } : undefined;
  });
  const names = await Promise.all(longest);
  const joined = [];
  for (let at = 0; at < parts.length; at += names[at]?.length ?? 1) joined.push(names[at]?.part ?? parts[at]);
  return joined;
}
