// What the reader typed, in parts. Nothing is an error: what is not an operator is words.

import { wordsOf } from "./analysis.js";

export const LONGEST_QUERY = 3000;
const PART =
  /(?<minus>(?<!\S)-(?=[^\s-]))?(?:(?<field>NAMES)s?[:：] ?)?(?:["“”「」](?<phrase>[^"“”「」]*)["“”「」]?|(?<word>[^\s"“”「」]+))/;

/**
 * @param {string} query
 * @param {string[]} operators the names that filters have in a query
 */
export function parseQuery(query, operators = []) {
  const names = ["author", "title", ...operators]
    .sort((a, b) => b.length - a.length)
    .map((name) => name.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"))
    .join("|");
  const isBareOperator = new RegExp(`^(?:${names})[:：]$`, "iu");
  /** @type {Part[]} */
  const parts = [];
  let or = false;
  // Brackets mean nothing, except between quotes.
  const bare = query
    .slice(0, LONGEST_QUERY)
    .replace(/(["“”「」][^"“”「」]*["“”「」]?)|[()]/g, (_, quoted) => quoted ?? " ");
  for (const match of bare.matchAll(
    new RegExp(
      PART.source.replace("NAMES", () => names),
      "giu",
    ),
  )) {
    const { minus, field = "", phrase, word } = match.groups ?? {};
    const isFilter = !["", "author", "title"].includes(field.toLowerCase());
    // Someone who pastes `$\mu$P` means μP. A filter's value stays as it is.
    const text = isFilter ? (phrase ?? word) : (phrase ?? word).replace(/[${}]|\\(?:text|math)\w*/g, "");
    if (/^(?:OR|AND|\|)$/.test(match[0])) {
      or = match[0] !== "AND" && parts.length > 0;
    } else if ((isFilter ? text.trim() : wordsOf(text).length) && !isBareOperator.test(match[0])) {
      parts.push({ text, field: field.toLowerCase(), quoted: !word, excluded: Boolean(minus), or });
      or = false;
    }
  }
  return parts;
}

/**
 * A part as it would be typed, with other words.
 * @param {Part} part
 * @param {string} text
 */
export function spell({ or, excluded, field, quoted }, text) {
  const inner = quoted ? `"${text}"` : /^[^(].* /.test(text) && (or || excluded || field) ? `(${text})` : text;
  return `${or ? "OR " : ""}${excluded ? "-" : ""}${field && `${field}:`}${inner}`;
}

/** @param {string[]} texts any of which was searched for */
export function spellChoices(texts) {
  return texts.length > 1 ? `(${texts.join(" / ")})` : texts[0];
}

/** @param {Part} part */
export function isPlain({ field, quoted, excluded }) {
  return !field && !quoted && !excluded;
}
