// The reading list's page, and the page that stands in for a paper when offline.

import { citeMenu, ordinalsOfIds } from "../common/citing.js";
import { LoadError, withShelf } from "../common/data.js";
import { element, failureNotice, part, ROOT, t } from "../common/page.js";
import { mapGently } from "../common/shelf.js";
import { addStar, cardElement, noteEditor, showListState } from "../common/stars.js";
import { followMerges, LIST_CHANGED, readList } from "../common/storage.js";
import { sharingTools, showShared } from "./sharing.js";

const MOST_SUGGESTED = 6;

function savedIds() {
  const papers = readList()?.papers ?? {};
  return Object.keys(papers).sort((a, b) => papers[a].added.localeCompare(papers[b].added));
}

/**
 * The papers that are related to most of the saved ones, and most closely.
 * @param {Located[]} saved
 */
function suggestions(saved) {
  /** @type {Map<string, number>} */
  const votes = new Map();
  for (const { related } of saved)
    related.forEach((id, place) => votes.set(id, (votes.get(id) ?? 0) + 1 / (place + 2)));
  for (const { id } of saved) votes.delete(id);
  return [...votes]
    .sort((a, b) => b[1] - a[1])
    .slice(0, MOST_SUGGESTED)
    .map(([id]) => id);
}

/**
 * A paper that has left the digest keeps its place and its note.
 * @param {string} id
 */
function goneCard(id) {
  const heading = element("h3", {}, readList()?.papers[id]?.heading || id);
  const card = element(
    "article",
    { className: "ps-card" },
    heading,
    element("p", { className: "ps-facts" }, t("gone")),
  );
  card.dataset.paperId = id;
  return addStar(card);
}

function startListPage() {
  const [saved, alike] = [part("#ps-saved"), part("#ps-alike")];
  const { share, save, open, extras } = sharingTools(savedIds);
  const cite = citeMenu(t("cite_all"), "reading-list", (shelf) => ordinalsOfIds(shelf, savedIds()));
  part("#ps-list-tools").append(cite, share, save, open, ...extras);
  /** @type {string | undefined} */
  let drawnIds;

  async function draw() {
    const [list, ids] = [readList(), savedIds()];
    const unread = ids.filter((id) => !list?.papers[id].read).length;
    const summary = ids.length ? t("list_summary", { n: ids.length, unread }) : t("list_empty");
    part("#ps-status").textContent = list ? summary : t("storage_unreadable");
    cite.hidden = share.hidden = !ids.length;
    save.hidden = !ids.length && Boolean(list);
    if (drawnIds === ids.join()) return; // only a note changed, and its author is still typing
    drawnIds = ids.join();
    const load = async (/** @type {Shelf} */ shelf) => {
      const found = await mapGently(ids, (id) => shelf.locate(id));
      const suggested = await ordinalsOfIds(shelf, suggestions(found.filter((paper) => paper !== undefined)));
      const cards = await mapGently(found, async (paper) => paper && shelf.card(paper.ordinal));
      return { cards, more: await mapGently(suggested, (ordinal) => shelf.card(ordinal)) };
    };
    const { cards, more } = ids.length ? await withShelf(load) : { cards: [], more: [] };
    if (drawnIds !== ids.join()) return;
    const moves = new Map(cards.flatMap((card, at) => (card && card.id !== ids[at] ? [[ids[at], card.id]] : [])));
    const hadFocus = document.activeElement?.matches(".ps-star");
    saved.replaceChildren(
      ...cards.map((card, at) => {
        const drawn = card ? cardElement(card) : goneCard(ids[at]);
        drawn.append(noteEditor(card?.id ?? ids[at]));
        return drawn;
      }),
    );
    part(".ps-cards", alike).replaceChildren(...more.map(cardElement));
    alike.hidden = !more.length;
    showListState();
    if (hadFocus) (cite.hidden ? open : part("summary", cite)).focus({ preventScroll: true });
    if (moves.size) followMerges(moves);
  }

  /** @param {HTMLElement} holder @param {() => Promise<void>} work */
  const orRetry = (holder, work) =>
    function attempt() {
      work().catch((error) => {
        if (!(error instanceof LoadError)) throw error;
        drawnIds = undefined;
        holder.replaceChildren(failureNotice(attempt));
      });
    };
  const drawSaved = orRetry(saved, draw);
  const drawShared = orRetry(part("#ps-shared"), () => showShared(part("#ps-shared")));
  addEventListener(LIST_CHANGED, drawSaved);
  addEventListener("hashchange", drawShared);
  drawSaved();
  drawShared();
}

/** @param {HTMLElement} holder */
async function showStoredPaper(holder) {
  const id = /\/papers\/([a-z0-9]+)/.exec(location.href.slice(ROOT.length - 1))?.[1] ?? "";
  const card = await withShelf(async (shelf) => {
    const paper = await shelf.locate(id);
    return paper && shelf.card(paper.ordinal);
  });
  if (!card) return holder.append(element("p", {}, t("not_saved")));
  const drawn = cardElement(card);
  drawn.querySelector("details")?.setAttribute("open", "");
  const cite = citeMenu(t("cite"), card.id, (shelf) => ordinalsOfIds(shelf, [card.id]));
  holder.append(drawn, element("div", { className: "ps-tools" }, cite, noteEditor(card.id)));
  document.title = card.heading;
  showListState();
}

if (document.querySelector("#ps-reading")) startListPage();
else showStoredPaper(part("#ps-stored"));
