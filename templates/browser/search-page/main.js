// The search page. Its state is its address: every change goes there first, and the page is drawn from it.

import { citeMenu } from "../common/citing.js";
import { LoadError } from "../common/data.js";
import { element, failureNotice, NUMBERS, part, t } from "../common/page.js";
import { showListState } from "../common/stars.js";
import { wordsOf } from "../search/analysis.js";
import { findPapers, search } from "../search/answering.js";
import { FACETS } from "../search/facets.js";
import { drawFilters } from "./filters.js";
import { resultCard } from "./highlighting.js";
import { offerOffline } from "./offline.js";

const FIRST_RESULTS = 10;
const MORE_RESULTS = 20;
const TYPING_PAUSE = 60;

const searchBox = /** @type {HTMLInputElement} */ (part("#ps-search .ps-box input"));
const resultList = part("#ps-results");
let latestRequest = 0;
/** What the list shows, but for how many. */
let shownKey = "";
/** Whether the address still belongs to a query that is being typed. Only finished ones are steps for Back. */
let isTyping = false;
let typingTimer = 0;

function readState() {
  const parameters = new URLSearchParams(location.search);
  /** @type {Filters} */
  const filters = Object.fromEntries(FACETS.map((facet) => [facet, parameters.getAll(facet).filter(Boolean)]));
  const limit = Math.max(FIRST_RESULTS, Math.floor(Number(parameters.get("n"))) || 0);
  return { query: parameters.get("q") ?? "", filters, limit };
}

/**
 * @param {Partial<ReturnType<typeof readState>>} changes
 * @param {"pushState" | "replaceState"} step
 */
function changeState(changes, step) {
  clearTimeout(typingTimer);
  const { query, filters, limit } = { ...readState(), query: searchBox.value, limit: FIRST_RESULTS, ...changes };
  const parameters = new URLSearchParams(query ? { q: query } : {});
  for (const facet of FACETS) for (const value of filters[facet] ?? []) parameters.append(facet, value);
  if (limit > FIRST_RESULTS) parameters.set("n", String(limit));
  const address = new URL(location.href);
  address.search = parameters.toString();
  if (address.href !== location.href) history[step](null, "", address);
  return showState();
}

function beginRequest() {
  resultList.dataset.searchState = "busy";
  return ++latestRequest;
}

async function showState() {
  const request = beginRequest();
  const { query, filters, limit } = readState();
  try {
    const answer = await search(query, { filters, limit });
    if (request !== latestRequest) return;
    drawResults(answer, JSON.stringify([query, filters, answer.manifest.version]));
    drawSummary(answer, query);
    drawFilters(part("#ps-filters > div"), answer, filters, (changed) => {
      isTyping = false;
      changeState({ filters: changed }, "pushState");
    });
    document.title = query.trim() ? `${query.trim()} - ${plainTitle}` : plainTitle;
    Object.assign(resultList.dataset, { total: answer.total, searchState: "done" });
  } catch (error) {
    if (request !== latestRequest) return;
    resultList.replaceChildren(failureNotice(showState));
    for (const selector of ["#ps-more", "#ps-shortcuts", "#ps-export"]) part(selector).hidden = true;
    part("#ps-status").textContent = shownKey = "";
    delete resultList.dataset.total;
    resultList.dataset.searchState = "error";
    if (!(error instanceof LoadError)) throw error;
  }
}

/**
 * @param {Answer} answer
 * @param {string} key
 */
function drawResults({ results, total, full, marks }, key) {
  const drawn = resultList.querySelectorAll(".ps-card").length;
  const kept = key === shownKey && drawn <= results.length ? drawn : 0;
  if (!kept) resultList.replaceChildren();
  results.slice(kept).forEach((hit, at) => {
    if (kept + at === full) resultList.append(element("h2", { className: "ps-divider" }, t("partial_matches")));
    resultList.append(resultCard(hit, marks));
  });
  shownKey = key;
  part("#ps-more").hidden = results.length >= total;
  showListState();
}

/**
 * @param {Answer} answer
 * @param {string} query
 */
function drawSummary({ total, full, corrections, shortcuts }, query) {
  const meant = wordsOf(query).map((word) => (Object.hasOwn(corrections, word) ? corrections[word] : word));
  const corrected = Object.keys(corrections).length && total ? `${t("corrected", { words: meant.join(" ") })} ` : "";
  const count = full === total ? t("n_papers", { n: total }) : t("full_and_partial", { full, partial: total - full });
  part("#ps-status").textContent = total ? corrected + count : t("no_results");
  part("#ps-export").hidden = !total;
  part("#ps-shortcuts").hidden = !shortcuts.length;
  part("#ps-shortcuts").replaceChildren(
    ...shortcuts.flatMap(({ kind, label, url, papers }, at) => [
      ...(kind === shortcuts[at - 1]?.kind ? [] : [element("span", {}, t(kind))]),
      element("a", { href: url }, `${label} `, element("small", {}, NUMBERS.format(papers))),
    ]),
  );
}

function resultLinks() {
  return /** @type {HTMLElement[]} */ ([...resultList.querySelectorAll(".ps-card h3 a")]);
}

/** @param {KeyboardEvent} event */
function moveWithArrows(event) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const target = /** @type {HTMLElement} */ (event.target);
  if (!step || event.isComposing || !(target === searchBox || resultList.contains(target))) return;
  event.preventDefault();
  const links = resultLinks();
  const at = links.findIndex((link) => link.closest(".ps-card")?.contains(target)) + step;
  (at < 0 ? searchBox : (links[at] ?? part("#ps-more"))).focus();
}

const plainTitle = document.title;

searchBox.oninput = () => {
  beginRequest();
  clearTimeout(typingTimer);
  typingTimer = setTimeout(() => {
    changeState({}, isTyping ? "replaceState" : "pushState");
    isTyping = true;
  }, TYPING_PAUSE);
};
part("#ps-search .ps-box").onsubmit = async (event) => {
  event.preventDefault();
  const step = isTyping ? "replaceState" : "pushState";
  isTyping = false;
  await changeState({}, step);
  resultLinks()[0]?.focus();
};
part("#ps-more").onclick = async () => {
  const { limit } = readState();
  await changeState({ limit: limit + MORE_RESULTS }, "replaceState");
  resultLinks()[limit]?.focus();
};
part("#ps-search").onkeydown = moveWithArrows;
addEventListener("popstate", () => {
  clearTimeout(typingTimer);
  isTyping = false;
  searchBox.value = readState().query;
  showState();
});
// An export holds the papers with all the words; partial matches only when there are no others.
part("#ps-export").append(
  citeMenu(t("cite_all"), "papers", async (shelf) => {
    const { query, filters } = readState();
    const { ranked, full } = await findPapers(shelf, query, filters, Infinity);
    return ranked.slice(0, full || undefined).map(({ ordinal }) => ordinal);
  }),
);
/** @type {HTMLDetailsElement} */ (part("#ps-filters")).open = matchMedia("(min-width: 60em)").matches;
searchBox.value = readState().query || searchBox.value;
if (!location.search) searchBox.focus();
(location.search || !searchBox.value ? showState() : changeState({}, "replaceState"))
  .then(() => offerOffline(part("#ps-offline")))
  .catch((error) => {
    // Without its data or its storage the page just offers no offline copy.
    if (!(error instanceof LoadError || error instanceof DOMException)) throw error;
  });
