// The line under a suggestion: what it follows from, and "Not for me".

import { element, t } from "../common/page.js";
import { changeList, LIST_CHANGED, readList } from "../common/storage.js";

/**
 * Put a text into one of the list's sets, or take it out.
 * @param {"dismissed" | "words" | "clusters"} key
 * @param {string} text
 * @param {boolean} [isIn] by default, the opposite of now
 */
export function mark(key, text, isIn) {
  changeList((_, list) => {
    const others = list[key].filter((one) => one !== text);
    list[key] = (isIn ?? others.length === list[key].length) ? [...others, text] : others;
  });
}

/**
 * @param {HTMLElement} button
 * @param {SavedList | undefined} list
 */
function showMark(button, list) {
  const id = button.dataset.dismiss ?? "";
  button.ariaPressed = String(Boolean(list?.dismissed.includes(id) && !list.papers[id]));
  button.toggleAttribute("disabled", Boolean(list?.papers[id]));
}

addEventListener(LIST_CHANGED, () => {
  const list = readList();
  for (const button of document.querySelectorAll("[data-dismiss]")) showMark(/** @type {HTMLElement} */ (button), list);
});

/**
 * A dismissed row stays, struck out, so that the same button takes it back.
 * @param {HTMLElement} row
 * @param {Reason} reason
 */
export function explain(row, reason) {
  const [id, cause, list] = [row.dataset.paperId ?? "", reason?.(), readList()];
  const name = cause?.kind === "stars" ? list?.papers[cause.name]?.heading || cause.name : cause?.name;
  const why = element("span", {}, cause && name ? t(`because_${cause.kind}`, { name }) : "");
  const dismiss = element("button", { type: "button", onclick: () => mark("dismissed", id) }, t("not_for_me"));
  dismiss.dataset.dismiss = id;
  showMark(dismiss, list);
  row.append(element("p", { className: "ps-why" }, why, dismiss));
  return row;
}
