// Where the reader picks clusters and types words.

import { element, part, t } from "../common/page.js";
import { changeList, LIST_CHANGED, readList } from "../common/storage.js";
import { mark } from "./reasons.js";

/** @param {HTMLElement} panel */
export function startInterests(panel) {
  const chips = /** @type {NodeListOf<HTMLButtonElement>} */ (panel.querySelectorAll("[data-cluster]"));
  const [box, chosen, forget] = [part("input", panel), part("#ps-chosen", panel), part("#ps-forget", panel)];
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

  const labels = new Map([...chips].map(({ dataset, textContent }) => [dataset.cluster, textContent]));
  /** @type {(key: "words" | "clusters", value: string, label: string) => HTMLElement} */
  const chosenChip = (key, value, label) => {
    const onclick = () => {
      mark(key, value, false);
      part("summary", panel).focus();
    };
    const ariaLabel = t("remove_words", { words: label });
    return element("button", { type: "button", ariaLabel, onclick }, `${label} ×`);
  };
  let drawn = "";
  const show = () => {
    const { words = [], clusters = [], dismissed = [] } = readList() ?? {};
    for (const chip of chips) chip.ariaPressed = String(clusters.includes(chip.dataset.cluster ?? ""));
    if (drawn !== JSON.stringify([words, clusters])) {
      chosen.replaceChildren(
        ...clusters.map((slug) => chosenChip("clusters", slug, labels.get(slug) ?? slug)),
        ...words.map((text) => chosenChip("words", text, text)),
      );
    }
    drawn = JSON.stringify([words, clusters]);
    // It keeps its room, or the rows below would move at the first mark.
    forget.style.visibility = dismissed.length ? "" : "hidden";
    forget.textContent = t("forget_dismissed", { n: dismissed.length });
  };
  addEventListener(LIST_CHANGED, show);
  show();
}
