// Unfinished and mistyped words, looked up in the few parts of the vocabulary that can hold them.

import { stem } from "./analysis.js";

const MOST_COMPLETIONS = 10;
const MOST_CORRECTIONS = 4;
/** A correction that is this many times rarer than the likeliest is left out. */
const FAR_RARER = 50;

/**
 * The words whose first or second letter is `letter`, each with its number of papers, most used first.
 * @param {Shelf} shelf
 * @param {1 | 2} place
 * @param {string} letter
 * @returns {Promise<[string, number][]>}
 */
async function vocabulary(shelf, place, letter) {
  const name = `${place}${/[a-z]/.test(letter) ? letter : (letter.codePointAt(0) ?? 0) % 10}`;
  if (!shelf.manifest.files.includes(`words-${name}`)) return [];
  return shelf.once(`vocabulary ${name}`, async () => {
    const items = /** @type {string} */ (await shelf.file(`words-${name}`)).split(" ");
    /** @type {[string, number][]} */
    const entries = Array.from({ length: items.length / 2 }, (_, at) => [items[2 * at], Number(items[2 * at + 1])]);
    return entries.sort((a, b) => b[1] - a[1]);
  });
}

/**
 * Whether this is everyday English, given that no paper has it.
 * @param {Shelf} shelf
 * @param {string} word
 */
export async function isEnglish(shelf, word) {
  const name = `words-en${word[0]}`;
  return shelf.manifest.files.includes(name) && ` ${await shelf.file(name)} `.includes(` ${word} `);
}

/**
 * The word as the other side of the Atlantic would spell it, if it is of a kind that differs. It may be no word.
 * @param {string} word
 */
export function acrossTheAtlantic(word) {
  return word
    .replace(/([a-z]{3}[iy])([sz])(?=(e[drs]?|ers|ing|ations?|able|ability)$)/, (_, start, letter) => {
      return start + (letter === "s" ? "z" : "s");
    })
    .replace(/([a-z]{2}[bdilmv]o)(u?)(?=r(s|al|ed|ing|hoods?)?$)/, (_, start, u) => (u ? start : `${start}u`));
}

/**
 * @param {[string, number][]} entries
 * @param {number} most
 */
function firstOfEachStem(entries, most) {
  /** @type {Map<string, [string, number]>} */
  const found = new Map();
  for (const entry of entries) if (found.size < most && !found.has(stem(entry[0]))) found.set(stem(entry[0]), entry);
  return [...found.values()];
}

/**
 * The most used words that start so.
 * @param {Shelf} shelf
 * @param {string} start
 */
export async function completions(shelf, start) {
  const longer = (await vocabulary(shelf, 1, [...start][0])).filter(([word]) => word.startsWith(start));
  return firstOfEachStem(longer, MOST_COMPLETIONS);
}

/**
 * The words at the least distance, most used first: one edit, or two in a long word. Digits are taken as meant.
 * @param {Shelf} shelf
 * @param {string} typed
 * @param {number} fewestPapers above 1 where `typed` is itself a word, if a rare one
 */
export function corrections(shelf, typed, fewestPapers) {
  return shelf.once(`corrections ${typed} ${fewestPapers}`, async () => {
    const [first, second] = typed;
    const digits = (/** @type {string} */ word) => word.replace(/\D/g, "");
    const near = (/** @type {[string, number][]} */ entries, /** @type {number} */ edits) =>
      entries.filter(
        ([word, papers]) =>
          papers >= fewestPapers && word !== typed && isWithin(typed, word, edits) && digits(word) === digits(typed),
      );
    const sameStart = await vocabulary(shelf, 1, first);
    let found = near(sameStart, 1);
    if (!found.length && fewestPapers === 1 && typed.length > 4) {
      // The first letter is one too many or swapped, wrong, or missing.
      const lists = [vocabulary(shelf, 1, second), vocabulary(shelf, 2, second), vocabulary(shelf, 2, first)];
      found = near((await Promise.all(lists)).flat(), 1).sort((a, b) => b[1] - a[1]);
      if (!found.length && typed.length > 7) found = near(sameStart, 2);
    }
    return firstOfEachStem(found, MOST_CORRECTIONS).filter(([, papers]) => papers * FAR_RARER >= found[0][1]);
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
