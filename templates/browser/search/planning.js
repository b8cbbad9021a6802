// From a query to the terms that score and the sets of papers that match.

import { CJK, compounds, fold, stem, STOP_WORDS, wordsOf } from "./analysis.js";
import { identifierIn, papersNamed, papersNearlyNamed } from "./exact.js";
import { operatorNames, papersOfOperator } from "./facets.js";
import { withPeople } from "./people.js";
import { ANYWHERE, AUTHORS, intersect, paperSet, papersWithPhrase, sizeOf, TITLE, unite } from "./postings.js";
import { isPlain, parseQuery, spell } from "./syntax.js";
import { equivalentsOf, papersMeeting, translatedRun } from "./translation.js";
import { Planner } from "./words.js";

/**
 * One part that holds as a whole or not at all.
 * @param {Planner} main
 * @param {Part} part
 * @param {boolean} unfinished
 * @returns {Promise<Need & {papers: PaperSet}>}
 */
async function wholePart(main, part, unfinished) {
  const { shelf } = main;
  const { text, field, quoted, excluded, person } = part;
  const planner = excluded ? new Planner(shelf, 1) : main;
  const words = wordsOf(text);
  /** @type {Need[]} */
  let needs = [];
  let papers;
  if (person) {
    papers = paperSet(shelf, person.ordinals);
    for (const word of words) planner.marks.add(stem(word));
  } else if (["", "author", "title"].includes(field)) {
    const places = { author: AUTHORS, title: TITLE }[field] ?? ANYWHERE;
    const exact = quoted || excluded;
    const how = { unfinished: unfinished && !exact, exact };
    needs = await (quoted || field === "author"
      ? planner.run(compounds(text), places, how)
      : translatedRun(planner, compounds(text), places, how));
    const isPhrase = quoted || (field !== "author" && words.every((word) => STOP_WORDS.has(word)));
    papers = isPhrase ? await papersWithPhrase(shelf, words, places) : papersMeeting(shelf, needs);
    // A Chinese term that no paper has as typed is the English phrase.
    const [english] = (quoted && CJK.test(text) && !papers.includes(1) && (await equivalentsOf(shelf, words))) || [];
    if (english && !CJK.test(english)) {
      return { ...(await wholePart(main, { ...part, text: english }, false)), isTranslated: true };
    }
  } else {
    papers = await papersOfOperator(shelf, part);
  }
  const isTranslated = needs.some((need) => need.isTranslated);
  const isChanged = !quoted && (isTranslated || words.some((word) => planner.corrections.has(word)));
  return {
    shown: spell(part, isChanged ? needs.map(({ shown }) => shown).join(" ") : text),
    isTranslated,
    words: [],
    clauses: excluded ? [] : needs.flatMap(({ clauses }) => clauses),
    papers: excluded ? papers.map((has) => 1 - has) : papers,
  };
}

/**
 * The parts in the lists that `OR` makes.
 * @param {Part[]} parts
 */
function choicesAmong(parts) {
  /** @type {Part[][]} */
  const choices = [];
  for (const part of parts) {
    if (part.or) choices[choices.length - 1].push(part);
    else choices.push([part]);
  }
  return choices;
}

/**
 * The query's parts, and the papers that all of it names.
 * @param {Shelf} shelf
 * @param {string} query
 */
async function readQuery(shelf, query) {
  const identifier = identifierIn(query);
  const byIdentifier = identifier ? await papersNamed(shelf, identifier) : [];
  // The words of an address would find every paper that mentions "https".
  const typed = byIdentifier.length ? [] : parseQuery(identifier ?? query, operatorNames(shelf.manifest));
  if (identifier && typed.length === 1) typed[0].quoted = true;
  const [joined, named] = await Promise.all([
    withPeople(shelf, typed),
    identifier ? byIdentifier : papersNamed(shelf, query),
  ]);
  // Stop words that are no name can only be from a title.
  const isBare = (/** @type {Part} */ part) =>
    isPlain(part) && !part.or && !part.person && wordsOf(part.text).every((word) => STOP_WORDS.has(word));
  const text = joined.map((part) => part.text).join(" ");
  const parts = joined.length > 1 && joined.every(isBare) ? [{ ...joined[0], field: "title", text }] : joined;
  return { parts, named };
}

/**
 * @param {Shelf} shelf
 * @param {string} query
 * @returns {Promise<Plan>}
 */
export async function planQuery(shelf, query) {
  const { parts, named } = await readQuery(shelf, query);
  const planner = new Planner(shelf, parts.length);
  const isUnfinished = (/** @type {Part} */ part) => part === parts.at(-1) && /[\p{L}\p{N}]$/u.test(query);
  const choices = choicesAmong(parts);
  const plain = choices.filter(([first, second]) => !second && isPlain(first) && !first.person).flat();
  const others = choices.filter(([first]) => !plain.includes(first));
  const how = { unfinished: plain.some(isUnfinished), exact: false, isAlone: !others.length };
  const [run, resolved] = await Promise.all([
    translatedRun(
      planner,
      plain.flatMap(({ text }) => compounds(text)),
      ANYWHERE,
      how,
    ),
    Promise.all(
      others.map((choice) => Promise.all(choice.map((part) => wholePart(planner, part, isUnfinished(part))))),
    ),
  ]);

  const needs = run.filter(({ papers }) => papers);
  const wanted = needs.flatMap(({ papers }) => (papers ? [papers] : []));
  const allowed = new Uint8Array(shelf.manifest.size).fill(needs.length || others.length || !query.trim() ? 1 : 0);
  resolved.forEach((alternatives, at) => {
    const papers = alternatives.map((one) => one.papers).reduce(unite);
    if (others[at].every(isPlain)) wanted.push(papers);
    if (!others[at].every(isPlain) || others[at].every(({ person }) => person)) intersect(allowed, papers);
  });
  const all = [...run, ...resolved.flat()];
  const full = wanted.reduce(intersect, allowed.slice());
  const mayBeMethod = !named.length && !others.length && (plain.length === 1 || (planner.isShort && !full.includes(1)));
  const near = mayBeMethod ? await papersNearlyNamed(shelf, query) : { literal: [], nearlyNamed: [] };
  // A title may hold what looks like an operator, but an operator alone is meant as one.
  const titled = parts.length === 1 && !isPlain(parts[0]) ? named.filter((ordinal) => allowed[ordinal]) : named;
  const searched = [...run.filter(({ papers, clauses }) => !papers || clauses.length), ...resolved.flat()];
  const line = searched.map(({ shown }) => shown).join(" ");
  const suggested = (/** @type {string} */ word) => planner.suggestions.get(fold(word)) ?? word;
  return {
    clauses: [...new Set(all.flatMap(({ clauses }) => clauses))],
    wanted,
    allowed,
    full,
    named: [...titled, ...near.literal],
    nearlyNamed: near.nearlyNamed,
    isMisspelled: !planner.hasGoodWord && (!near.literal.length || sizeOf(full) > near.literal.length),
    needs,
    people: parts.flatMap(({ person, excluded }) => (person && !excluded ? person.people : [])),
    corrections: Object.fromEntries([...planner.corrections].map(([word, [meant]]) => [word, meant])),
    searchedAs: planner.corrections.size || all.some((need) => need.isTranslated) ? line : "",
    suggestion: planner.suggestions.size ? query.replace(/(?<![-"\p{L}])\p{L}+/gu, suggested) : "",
    marks: planner.marks,
  };
}
