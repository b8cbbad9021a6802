// What the reader typed, in parts. Nothing is an error: what is not an operator is words.

import { wordsOf } from "./analysis.js";

const LONGEST_QUERY = 3000;
const PART =
  /(?<minus>(?<![^\s(])-(?=[^\s-]))?(?:(?<field>author|title|track|venue|year|has)s?[:：] ?)?(?:["“”](?<phrase>[^"“”]*)["“”]?|(?<word>[^\s"“”]+))/giu;

/** @param {string} query */
export function parseQuery(query) {
  // Someone who pastes `$\mu$P` means μP.
  const text = query
    .slice(0, LONGEST_QUERY)
    .replace(/[${}]|\\(?:text|math)\w*/g, "")
    .replace(/[()]/g, " ");
  /** @type {Part[]} */
  const parts = [];
  let or = false;
  for (const match of text.matchAll(PART)) {
    const { minus, field = "", phrase, word } = match.groups ?? {};
    if (/^(?:OR|AND|\|)$/.test(match[0])) {
      or = match[0] !== "AND" && parts.length > 0;
    } else if (wordsOf(phrase ?? word).length && !/^(?:author|title|track|venue|year|has):$/i.test(match[0])) {
      parts.push({ text: phrase ?? word, field: field.toLowerCase(), quoted: !word, excluded: Boolean(minus), or });
      or = false;
    }
  }
  return parts;
}
