// The reading list's page, and the page that stands in for a paper when offline.

import { citeMenu, ordinalsOfIds } from "../common/citing.js";
import { LoadError, withShelf } from "../common/data.js";
import { element, failureNotice, part, ROOT, t } from "../common/page.js";
import { mapGently } from "../common/shelf.js";
import { cardElement, noteEditor, showListState } from "../common/stars.js";
import { askToPersist, LIST_CHANGED, listReady, readList } from "../common/storage.js";
import { backupTools } from "./backup.js";
import { exportMenu } from "./exporting.js";
import { Rows, savedIds } from "./rows.js";
import { sharingTools, showShared } from "./sharing.js";

const MOST_SUGGESTED = 6;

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

/** @param {HTMLElement} section */
async function showSuggestions(section) {
  const cards = await withShelf(async (shelf) => {
    const found = await mapGently(savedIds(), (id) => shelf.locate(id));
    const ordinals = await ordinalsOfIds(shelf, suggestions(found.filter((paper) => paper !== undefined)));
    return mapGently(ordinals, (ordinal) => shelf.card(ordinal));
  });
  if (!section.hidden) return;
  part(".ps-cards", section).replaceChildren(...cards.map(cardElement));
  section.hidden = !cards.length;
  showListState();
}

/**
 * @param {HTMLElement} place before which a failure is shown
 * @param {() => Promise<void>} work
 */
function orRetry(place, work) {
  const notice = failureNotice(attempt);
  function attempt() {
    notice.remove();
    work().catch((error) => {
      if (!(error instanceof LoadError)) throw error;
      place.before(notice);
    });
  }
  return attempt;
}

/** Safari, and every browser on an iPhone, forgets a site that is not visited, unless it is on the home screen. */
function isForgetful() {
  const isWebKit = /AppleWebKit/.test(navigator.userAgent) && !/Chrom|Android/.test(navigator.userAgent);
  return isWebKit && !matchMedia("(display-mode: standalone)").matches;
}

function startListPage() {
  const [tools, alike] = [part("#ps-list-tools"), part("#ps-alike")];
  const rows = new Rows(part("#ps-saved"));
  const { share, link } = sharingTools(savedIds);
  const { save, open, chooser, rescue } = backupTools();
  const { menu, showGone } = exportMenu(savedIds);
  tools.append(menu, share, save, open, chooser, link);
  tools.before(rescue);
  if (isForgetful()) tools.after(element("p", { className: "ps-notice" }, t("seven_days")));
  if (savedIds().length) askToPersist();

  const drawSaved = orRetry(rows.holder, async () => {
    const [list, ids] = [readList(), savedIds()];
    const unread = ids.filter((id) => !list?.papers[id].read).length;
    const isEmpty = !ids.length && !rows.drawn.size;
    const summary = !list ? "" : isEmpty ? t("list_empty") : t("list_summary", { n: ids.length, unread });
    // A screen reader would say it again at every letter of a note.
    if (part("#ps-status").textContent !== summary) part("#ps-status").textContent = summary;
    menu.hidden = share.hidden = isEmpty;
    save.hidden = isEmpty && Boolean(list) && !list?.dismissed.length && !list?.words.length && !list?.clusters.length;
    await rows.draw();
    showGone(rows.gone);
    // They too stay as they are, so that one can be starred after the other.
    if (alike.hidden && ids.length) await showSuggestions(alike);
  });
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

if (document.querySelector("#ps-reading")) listReady.then(startListPage);
else showStoredPaper(part("#ps-stored"));
