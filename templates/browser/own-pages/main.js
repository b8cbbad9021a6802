// On the search page: the site's hand-written pages that have the query's words, set apart from the papers.

import { plain } from "../common/filters.js";
import { element, part, ROOT, t } from "../common/page.js";

const MOST_SHOWN = 4;
const CONTEXT = { before: 40, length: 150 };
const results = part("#ps-results");
const list = element("ul");
const found = element("aside", { className: "ps-own-pages", hidden: true, ariaLabel: t("own_pages") });
found.append(element("b", {}, t("own_pages")), list);
const sections = window.papershelfPages.map(([url, title, text]) => {
  return { url, title, text, inTitle: plain(title), inText: plain(text) };
});

/**
 * What a section must have: each phrase, and the start of each word, so that `room` finds "rooms" and the other way.
 * @param {string} query
 */
function patterns(query) {
  if (/(^|\s)\w+:\S/.test(query)) return []; // an operator asks for papers
  return [...plain(query).matchAll(/(-?)(?:"([^"]+)"|([^\s"]+))/g)].flatMap(([, minus, phrase, word]) => {
    const text = phrase ?? word.replace(/^\p{P}+|\p{P}+$/gu, "").replace(/(?<=\w{4})(?:ing|ed|e?s)$/, "");
    const start = /^\w/.test(text) ? "\\b" : "";
    return minus || !text ? [] : [new RegExp(start + text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), "g")];
  });
}

function show() {
  const wanted = patterns(new URLSearchParams(location.search).get("q") ?? "");
  const hits = sections.flatMap((section) => {
    const times = (/** @type {string} */ text, /** @type {RegExp} */ pattern) => text.match(pattern)?.length ?? 0;
    const scores = wanted.map((one) => 5 * times(section.inTitle, one) + Math.min(4, times(section.inText, one)));
    return wanted.length && scores.every(Boolean) ? [{ ...section, score: scores.reduce((a, b) => a + b) }] : [];
  });
  const items = hits
    .sort((a, b) => b.score - a.score)
    .slice(0, MOST_SHOWN)
    .map(({ url, title, text, inText }) => {
      const from = text.lastIndexOf(" ", inText.search(wanted[0]) - CONTEXT.before) + 1;
      const excerpt = `${from ? "…" : ""}${text.slice(from, from + CONTEXT.length)}`;
      return element("li", {}, element("a", { href: ROOT + url }, title), " ", element("span", {}, excerpt));
    });
  list.replaceChildren(...items);
  found.hidden = !items.length;
}

results.before(found);
new MutationObserver(show).observe(results, { attributeFilter: ["data-search-state"] });
show();
