// Where the reader picks clusters and types words.

import { element, part, t } from "../common/page.js";
import { changeList, LIST_CHANGED, readList } from "../common/storage.js";
import { mark } from "./reasons.js";

/** @param {HTMLElement} panel */
export function startInterests(panel) {
  const chips = /** @type {NodeListOf<HTMLButtonElement>} */ (panel.querySelectorAll("[data-cluster]"));
  const [box, typed, forget] = [part("input", panel), part("#ps-words", panel), part("#ps-forget", panel)];
  for (const chip of chips) chip.onclick = () => mark("clusters", chip.dataset.cluster ?? "");
  part("form", panel).onsubmit = (event) => {
    event.preventDefault();
    const words = /** @type {HTMLInputElement} */ (box).value.trim();
    if (words) mark("words", words, true);
    /** @type {HTMLFormElement} */ (event.target).reset();
  };
  forget.onclick = () => {
    changeList((_, list) => (list.dismissed = []));
    part("summary", panel).focus();
  };

  /** @param {string} words */
  const wordsChip = (words) => {
    const onclick = () => {
      mark("words", words, false);
      part("summary", panel).focus();
    };
    return element("button", { type: "button", ariaLabel: t("remove_words", { words }), onclick }, `${words} ×`);
  };
  /** @type {string | undefined} */
  let drawnWords;
  const show = () => {
    const { words = [], clusters = [], dismissed = [] } = readList() ?? {};
    for (const chip of chips) chip.ariaPressed = String(clusters.includes(chip.dataset.cluster ?? ""));
    if (drawnWords !== words.join("\n")) typed.replaceChildren(...words.map(wordsChip));
    drawnWords = words.join("\n");
    // It keeps its room, or the rows below would move at the first mark.
    forget.style.visibility = dismissed.length ? "" : "hidden";
    forget.textContent = t("forget_dismissed", { n: dismissed.length });
  };
  addEventListener(LIST_CHANGED, show);
  show();
}
