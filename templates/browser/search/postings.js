// Reading the index: which papers have a term or a phrase. analysis/search/index.py writes it.

import { ANALYSIS, senses, stem } from "./analysis.js";

// Where a clause looks. The text includes the title.
export const [TITLE, AUTHORS, TEXT] = [1, 2, 4];
export const ANYWHERE = TITLE | AUTHORS | TEXT;
const PLACES = ANALYSIS.fields.map(
  (name) => ({ method: TITLE | TEXT, title: TITLE | TEXT, authors: AUTHORS })[name] ?? TEXT,
);

/**
 * @param {string} text pairs of numbers, five bits a digit
 * @returns {Postings}
 */
export function decode(text) {
  const [slots, values] = [new Int32Array(text.length >> 1), new Int32Array(text.length >> 1)];
  let [count, slot, number, shift] = [0, 0, 0, 0];
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    const digit = code - (code > 92 ? 49 : 48); // the digits skip the backslash
    number |= (digit & 31) << shift;
    shift += 5;
    if (digit < 32) {
      if (count & 1) values[count >> 1] = number;
      else slots[count >> 1] = slot += number;
      count++;
      number = shift = 0;
    }
  }
  return { slots: slots.subarray(0, count >> 1), values: values.subarray(0, count >> 1) };
}

/**
 * @param {Shelf} shelf
 * @param {string} key
 * @returns {Promise<Term | undefined>}
 */
export async function termOf(shelf, key) {
  const entry = await shelf.get("terms", key);
  return (
    entry &&
    shelf.once(`term ${key}`, async () => {
      const [text, emphasis, ...spellings] = entry;
      const postings = decode(text);
      const [holders, { size }] = [postings.slots.length, shelf.manifest];
      const idf = Math.log(1 + Math.abs((size - holders + 0.5) / (holders + 0.5))); // as lunr has it
      return { term: key, postings, idf, emphasis: Math.sqrt(emphasis / 10), spellings };
    })
  );
}

/**
 * The key of a word's term in its own sense, unless papers have its stem only in other senses.
 * @param {Shelf} shelf
 * @param {string} word
 */
export async function keyOf(shelf, word) {
  const key = stem(word);
  const [own, ...others] = senses([word, ...((await termOf(shelf, key))?.spellings ?? [])], key);
  if (others.every((other) => other === own)) return key;
  return others.includes(own) ? `${key}/${own}` : undefined;
}

/**
 * Whether a term's posting lies in those places.
 * @param {number} slot
 * @param {number} value
 * @param {number} places
 */
export function isIn(slot, value, places) {
  return Boolean(places & (slot & 1 ? AUTHORS : TEXT | (value & TITLE)));
}

/**
 * @param {Shelf} shelf
 * @param {{postings: Postings, places: number}[]} clauses
 * @returns {PaperSet} the papers that have any of them
 */
export function papersWith(shelf, clauses) {
  const papers = new Uint8Array(shelf.manifest.size);
  for (const { postings, places } of clauses) {
    const { slots, values } = postings;
    for (let at = 0; at < slots.length; at++) if (isIn(slots[at], values[at], places)) papers[slots[at] >> 1] = 1;
  }
  return papers;
}

/**
 * @param {Shelf} shelf
 * @param {Iterable<number>} ordinals
 * @returns {PaperSet}
 */
export function paperSet(shelf, ordinals) {
  const papers = new Uint8Array(shelf.manifest.size);
  for (const ordinal of ordinals) papers[ordinal] = 1;
  return papers;
}

/** @param {PaperSet} papers */
export function sizeOf(papers) {
  let size = 0;
  for (let ordinal = 0; ordinal < papers.length; ordinal++) size += papers[ordinal];
  return size;
}

/**
 * @param {PaperSet} papers is changed
 * @param {PaperSet} others
 */
export function unite(papers, others) {
  for (let ordinal = 0; ordinal < papers.length; ordinal++) papers[ordinal] |= others[ordinal];
  return papers;
}

/**
 * @param {PaperSet} papers is changed
 * @param {PaperSet} others
 */
export function intersect(papers, others) {
  for (let ordinal = 0; ordinal < papers.length; ordinal++) papers[ordinal] &= others[ordinal];
  return papers;
}

/**
 * The papers with exactly these words in a row. The last may also be in the plural.
 * @param {Shelf} shelf
 * @param {string[]} words
 * @param {number} places
 */
export async function papersWithPhrase(shelf, words, places) {
  const positionsOf = async (/** @type {string} */ word) => {
    const text = await shelf.get("positions", word);
    return shelf.once(`positions ${word}`, async () => decode(text ?? ""));
  };
  const [leading, last] = await Promise.all([
    Promise.all(words.slice(0, -1).map(positionsOf)),
    Promise.all((places === AUTHORS ? [""] : ["", "s"]).map((ending) => positionsOf(words.at(-1) + ending))),
  ]);
  const papers = new Uint8Array(shelf.manifest.size);
  for (const ends of last) {
    const { slots } = leading.reduce((kept, word, at) => after(kept, word, leading.length - at), ends);
    for (const slot of slots) if (places & PLACES[slot % PLACES.length]) papers[(slot / PLACES.length) | 0] = 1;
  }
  return papers;
}

/**
 * The places in `ends` that come `distance` words after a place in `word`. Both are sorted.
 * @param {Postings} ends
 * @param {Postings} word
 * @param {number} distance
 */
function after(ends, word, distance) {
  const [slots, values] = [new Int32Array(ends.slots.length), new Int32Array(ends.slots.length)];
  let [count, at] = [0, 0];
  for (let end = 0; end < ends.slots.length; end++) {
    const slot = ends.slots[end];
    const position = ends.values[end] - distance;
    while (word.slots[at] < slot || (word.slots[at] === slot && word.values[at] < position)) at++;
    if (word.slots[at] === slot && word.values[at] === position) {
      slots[count] = slot;
      values[count++] = ends.values[end];
    }
  }
  return { slots: slots.subarray(0, count), values: values.subarray(0, count) };
}
