// Reading the index: which papers have a term or a phrase. analysis/index.py writes it.

import { ANALYSIS } from "./analysis.js";

export const FIELD_COUNT = ANALYSIS.fields.length;
/** @param {...string} names */
const fieldBits = (...names) => names.reduce((bits, name) => bits | (1 << ANALYSIS.fields.indexOf(name)), 0);
export const ALL_FIELDS = fieldBits(...ANALYSIS.fields);
export const AUTHOR_FIELD = fieldBits("authors");
export const TITLE_FIELDS = fieldBits("method", "title");

/**
 * @param {string} text pairs of numbers, five bits a digit
 * @returns {Postings}
 */
function decode(text) {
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
 * @param {"terms" | "positions"} table
 * @param {string} key
 * @returns {Promise<Postings | undefined>}
 */
export async function postingsOf(shelf, table, key) {
  const entry = await shelf.get(table, key);
  return entry && shelf.once(`decoded ${table} ${key}`, async () => decode(table === "terms" ? entry[0] : entry));
}

/**
 * @param {Shelf} shelf
 * @param {{postings: Postings, fields: number}[]} clauses
 * @returns {PaperSet} the papers that have any of them
 */
export function papersWith(shelf, clauses) {
  const papers = new Uint8Array(shelf.manifest.size);
  for (const { postings, fields } of clauses) {
    for (const slot of postings.slots) if (fields & (1 << slot % FIELD_COUNT)) papers[(slot / FIELD_COUNT) | 0] = 1;
  }
  return papers;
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
 * @param {number} fields
 */
export async function papersWithPhrase(shelf, words, fields) {
  const endings = fields === AUTHOR_FIELD ? [""] : ["", "s"];
  const [leading, last] = await Promise.all([
    Promise.all(words.slice(0, -1).map((word) => postingsOf(shelf, "positions", word))),
    Promise.all(endings.map((ending) => postingsOf(shelf, "positions", words.at(-1) + ending))),
  ]);
  const found = last.flatMap((ends) => {
    const postings = leading.reduce((kept, word, at) => kept && word && after(kept, word, leading.length - at), ends);
    return postings ? [{ postings, fields }] : [];
  });
  return papersWith(shelf, found);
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
