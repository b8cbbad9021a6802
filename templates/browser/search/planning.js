// From a query to the terms that score and the sets of papers that match.

import { compounds } from "./analysis.js";
import { ALL_FIELDS, AUTHOR_FIELD, FIELD_COUNT, intersect, papersWith, unite } from "./postings.js";
import { parseQuery } from "./syntax.js";
import { Planner } from "./words.js";

/**
 * @param {Shelf} shelf
 * @param {string} query
 * @returns {Promise<Plan>}
 */
export async function planQuery(shelf, query) {
  const parts = parseQuery(query);
  const planner = new Planner(shelf, parts.length);
  const isUnfinished = (/** @type {Part} */ part) => part === parts.at(-1) && /[\p{L}\p{N}]$/u.test(query);
  const isPlain = (/** @type {Part} */ part) => !part.field && !part.quoted && !part.excluded;
  /** @type {Part[][]} */
  const choices = [];
  for (const part of parts) {
    if (part.or) choices[choices.length - 1].push(part);
    else choices.push([part]);
  }
  const plain = choices.filter((choice) => choice.length === 1 && isPlain(choice[0])).flat();
  const others = choices.filter((choice) => !plain.includes(choice[0]));
  const how = { unfinished: plain.some(isUnfinished), exact: false };
  const [run, resolved] = await Promise.all([
    planner.run(
      plain.flatMap(({ text }) => compounds(text)),
      ALL_FIELDS,
      how,
    ),
    Promise.all(others.map((choice) => Promise.all(choice.map((part) => planner.whole(part, isUnfinished(part)))))),
  ]);

  const wanted = run.lists.map((list) => papersWith(shelf, list));
  const allowed = new Uint8Array(shelf.manifest.size).fill(parts.length || !query.trim() ? 1 : 0);
  resolved.forEach((alternatives, at) => {
    const papers = alternatives.map((one) => one.papers).reduce(unite);
    if (others[at].every(isPlain)) wanted.push(papers);
    else intersect(allowed, papers);
  });
  const clauses = [...new Set([...run.lists.flat(), ...resolved.flat().flatMap((one) => one.clauses)])];
  const inAuthors = (/** @type {Clause} */ { postings }) =>
    postings.slots.some((slot) => AUTHOR_FIELD & (1 << slot % FIELD_COUNT));
  const mayBeName = planner.isShort && run.lists.length > 0 && run.lists.every((list) => list.some(inAuthors));
  return {
    clauses,
    wanted,
    allowed,
    corrections: planner.corrections,
    marks: planner.marks,
    words: run.words,
    mayBeName,
  };
}
