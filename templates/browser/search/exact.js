// Papers that a query names outright: by title, id, address or method. analysis/search/exact.py lists them.

import { letters, wordsOf } from "./analysis.js";
import { ANYWHERE, papersWithPhrase } from "./postings.js";
import { LONGEST_QUERY } from "./syntax.js";

const SEVERAL = 3;
const IDENTIFIERS = [
  /^(?:\S*arxiv\S*?[/:.]\s?|\S+\/papers\/)?(\d{4}\.\d{4,5}|[a-z-]+(?:\.[a-z]{2})?\/\d{7})(?:v\d+)?(?:\.pdf)?\/?(?:[?#]\S*)?$/i,
  /^\S*openreview\.net\/\S*?[?&]id=([\w-]+)\S*$/i,
  /^(?:doi:\s?|\S*doi\.org\/|\S+\/doi\/(?:\w+\/)?)?(10\.\d{4,9}\/\S+)$/i,
  /^\S+\/papers\/([\da-f]{12})(?:\.html|\/)?(?:#\S*)?$/,
  /^https?:\/\/(?:www\.)?(\S+)$/i,
];

/**
 * The id in an address or after a prefix, if the query is nothing else.
 * @param {string} query
 */
export function identifierIn(query) {
  const text = query.slice(0, LONGEST_QUERY).trim();
  return IDENTIFIERS.map((pattern) => pattern.exec(text)?.[1]).find(Boolean);
}

/** @param {string} text */
export function checksum(text) {
  let crc = -1;
  for (const byte of new TextEncoder().encode(text)) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return (~crc >>> 0).toString(16).padStart(8, "0");
}

/**
 * @param {Shelf} shelf
 * @param {string} text
 * @returns {Promise<number[]>}
 */
export async function papersNamed(shelf, text) {
  const name = wordsOf(text.slice(0, LONGEST_QUERY).replace(/\s-(?=[^\s-])/g, " minus ")).join("");
  return (name && (await shelf.get("exact", checksum(name)))) || [];
}

/**
 * The papers whose method's name has one letter more, unless several papers write the text just so.
 * @param {Shelf} shelf
 * @param {string} text
 * @returns {Promise<{nearlyNamed: number[], literal: number[]}>} with the one or two that do
 */
export async function papersNearlyNamed(shelf, text) {
  const nearlyNamed = await shelf.get("methods", letters(text));
  const papers = nearlyNamed ? await papersWithPhrase(shelf, wordsOf(text), ANYWHERE) : new Uint8Array();
  const literal = [...papers.keys()].filter((ordinal) => papers[ordinal]);
  return nearlyNamed && literal.length < SEVERAL ? { nearlyNamed, literal } : { nearlyNamed: [], literal: [] };
}
