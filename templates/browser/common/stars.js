// Stars and notes on cards and on a paper's page. The script adds them, so no dead button shows without it.

import { element, part, t } from "./page.js";
import { changeList, readList, savedPaper } from "./storage.js";

/**
 * @param {string} id
 * @param {string} heading
 * @param {boolean} isLabelled
 */
export function starButton(id, heading, isLabelled = false) {
  const star = element("button", { type: "button", className: isLabelled ? "ps-star ps-button" : "ps-star" });
  star.dataset.star = id;
  if (!isLabelled) star.ariaLabel = star.title = t("star");
  star.onclick = () => {
    const saved = readList()?.papers[id];
    if (saved?.note && !confirm(t("confirm_removal"))) return;
    changeList((papers) => (saved ? delete papers[id] : (papers[id] = savedPaper({ heading }))));
  };
  return star;
}

/** @param {string} id */
export function noteEditor(id) {
  const read = element("input", { type: "checkbox" });
  const note = element("textarea", { rows: 1, placeholder: t("note"), ariaLabel: t("note") });
  read.onchange = () => changeList((papers) => papers[id] && (papers[id].read = read.checked));
  note.oninput = () => changeList((papers) => papers[id] && (papers[id].note = note.value));
  const editor = element("div", { className: "ps-note" }, element("label", {}, read, t("read")), note);
  editor.dataset.note = id;
  return editor;
}

/** Make every star and note on the page show what is stored. */
export function showListState() {
  const papers = readList()?.papers ?? {};
  for (const star of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-star]"))) {
    const saved = papers[star.dataset.star ?? ""];
    star.ariaPressed = String(Boolean(saved));
    star.closest(".ps-card")?.classList.toggle("ps-read", Boolean(saved?.read));
    if (star.matches(".ps-button")) star.textContent = t(saved ? "starred" : "unstarred");
  }
  for (const editor of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-note]"))) {
    const saved = papers[editor.dataset.note ?? ""];
    const note = /** @type {HTMLTextAreaElement} */ (part("textarea", editor));
    editor.hidden = !saved;
    /** @type {HTMLInputElement} */ (part("input", editor)).checked = Boolean(saved?.read);
    if (note.value !== (saved?.note ?? "")) note.value = saved?.note ?? "";
  }
}

/** @param {HTMLElement} card */
export function addStar(card) {
  const heading = part("h3", card);
  heading.after(starButton(card.dataset.paperId ?? "", heading.textContent ?? ""));
  return card;
}

/** @param {Card} card its HTML was escaped by the build */
export function cardElement({ html }) {
  const holder = element("template", { innerHTML: html });
  return addStar(/** @type {HTMLElement} */ (document.importNode(holder.content, true).firstElementChild));
}
