// The pages of authors, tracks and the like that a query names.

import { CJK, compounds, stem, STOP_WORDS, wordsOf } from "./analysis.js";
import { listedChoices } from "./facets.js";
import { nameKey } from "./people.js";
import { AUTHORS, papersWith } from "./postings.js";

const MOST_OF_A_KIND = 3;
const LONGEST_NAME = 4;

/**
 * Those whom the query names in full, or by surname, or whose name it begins.
 * @param {Shelf} shelf
 * @param {Plan} plan
 * @returns {Promise<Person["people"]>}
 */
export async function authorShortcuts(shelf, { people, needs }) {
  const isAuthors = (/** @type {Need} */ { clauses }) =>
    papersWith(
      shelf,
      clauses.map(({ postings }) => ({ postings, places: AUTHORS })),
    ).includes(1);
  let found = people;
  if (!found.length && needs.length && needs.length <= LONGEST_NAME && needs.every(isAuthors)) {
    const words = needs.flatMap((need) => need.words.flatMap(wordsOf));
    for (const key of new Set([words, [...words].reverse()].map(nameKey))) {
      if (found.length) break;
      const shard = await shelf.shard("authors", key);
      const begun = words.length > 1 ? [...shard].filter(([other]) => other.startsWith(key)) : [];
      found = shard.get(key)?.[0] ?? begun.flatMap(([, [others]]) => others);
    }
  }
  return [...new Map(found.map((person) => [person[1], person])).values()].slice(0, MOST_OF_A_KIND);
}

/**
 * The choices of filters that have a page, and all the query's words in their name.
 * @param {Shelf} shelf
 * @param {Plan} plan
 * @returns {Promise<(Omit<Shortcut, "url"> & {page: string})[]>}
 */
export async function choiceShortcuts(shelf, { needs }) {
  const typed = needs.flatMap(({ words }) => words).filter((word) => !STOP_WORDS.has(word));
  if (typed.join("").length < 3 && !CJK.test(typed.join(""))) return [];
  const choices = await shelf.once("words of choices", async () =>
    (await listedChoices(shelf)).map((choice) => ({
      ...choice,
      own: compounds(choice.label).flatMap((group) => [group.join(""), ...group]),
    })),
  );
  const fits = (/** @type {string} */ own, /** @type {string} */ word) =>
    CJK.test(word) ? own.includes(word) : own.startsWith(word) || (own[0] === word[0] && stem(own) === stem(word));
  const found = choices
    .filter(({ own }) => typed.every((word) => own.some((one) => fits(one, word))))
    .sort((a, b) => b.papers - a.papers);
  const kinds = new Map();
  for (const { kind, label, page, papers } of found) {
    // Areas and topics are both tracks.
    const folder = page.split("/")[0];
    const heading = shelf.manifest.filters.find(({ name }) => name === kind)?.label;
    kinds.set(folder, [...(kinds.get(folder) ?? []), { kind: folder, heading, label, page, papers }]);
  }
  return [...kinds.values()].flatMap((list) => list.slice(0, MOST_OF_A_KIND));
}
