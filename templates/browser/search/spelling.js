// Unfinished and mistyped words, looked up in the few parts of the vocabulary that can hold them.

import { stem } from "./analysis.js";

const MOST_COMPLETIONS = 10;

/**
 * The words whose first or second letter is `letter`, each with its number of papers, most used first.
 * @param {Shelf} shelf
 * @param {1 | 2} place
 * @param {string} letter
 * @returns {Promise<[string, number][]>}
 */
async function vocabulary(shelf, place, letter) {
  const name = `${place}${/[a-z]/.test(letter) ? letter : (letter.codePointAt(0) ?? 0) % 10}`;
  if (!shelf.manifest.words.includes(name)) return [];
  return shelf.once(`vocabulary ${name}`, async () => {
    const items = /** @type {string} */ (await shelf.file(`words-${name}`)).split(" ");
    /** @type {[string, number][]} */
    const entries = Array.from({ length: items.length / 2 }, (_, at) => [items[2 * at], Number(items[2 * at + 1])]);
    return entries.sort((a, b) => b[1] - a[1]);
  });
}

/**
 * The most used words that start so, one for each stem.
 * @param {Shelf} shelf
 * @param {string} start
 */
export async function completions(shelf, start) {
  /** @type {Map<string, [string, number]>} */
  const found = new Map();
  for (const entry of await vocabulary(shelf, 1, [...start][0])) {
    if (found.size === MOST_COMPLETIONS) break;
    if (entry[0].startsWith(start) && !found.has(stem(entry[0]))) found.set(stem(entry[0]), entry);
  }
  return [...found.values()];
}

/**
 * The most used word at the least distance: one edit, or two in a long word.
 * @param {Shelf} shelf
 * @param {string} typed
 * @param {number} fewestPapers above 1 where `typed` is itself a word, if a rare one
 */
export function correction(shelf, typed, fewestPapers) {
  return shelf.once(`correction ${typed} ${fewestPapers}`, async () => {
    const [first, second] = typed;
    const nearest = (/** @type {[string, number][]} */ entries, /** @type {number} */ edits) =>
      entries.find(([word, papers]) => papers >= fewestPapers && word !== typed && isWithin(typed, word, edits))?.[0];
    const sameStart = await vocabulary(shelf, 1, first);
    const close = nearest(sameStart, 1) ?? (typed.length > 7 && fewestPapers === 1 ? nearest(sameStart, 2) : undefined);
    if (close || fewestPapers > 1 || typed.length < 5) return close;
    // The first letter is one too many or swapped, wrong, or missing.
    const others = await Promise.all([
      vocabulary(shelf, 1, second),
      vocabulary(shelf, 2, second),
      vocabulary(shelf, 2, first),
    ]);
    return others.map((entries) => nearest(entries, 1)).find(Boolean);
  });
}

/**
 * Whether so many insertions, deletions, replacements or swaps turn one word into the other.
 * @param {string} a
 * @param {string} b
 * @param {number} edits
 * @returns {boolean}
 */
export function isWithin(a, b, edits, i = 0, j = 0) {
  if (Math.abs(a.length - i - (b.length - j)) > edits) return false;
  while (i < a.length && a[i] === b[j]) {
    i++;
    j++;
  }
  if (i >= a.length || j >= b.length) return true;
  return (
    edits > 0 &&
    (isWithin(a, b, edits - 1, i + 1, j + 1) ||
      isWithin(a, b, edits - 1, i + 1, j) ||
      isWithin(a, b, edits - 1, i, j + 1) ||
      (a[i] === b[j + 1] && a[i + 1] === b[j] && isWithin(a, b, edits - 1, i + 2, j + 2)))
  );
}
