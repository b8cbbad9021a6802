// A few papers like those of the list, from each one's related papers. "For you" knows more, but needs a larger download.

import { withShelf } from "../common/data.js";
import { part } from "../common/page.js";
import { mapGently } from "../common/shelf.js";
import { cardElement, showListState } from "../common/stars.js";
import { readList } from "../common/storage.js";
import { explain } from "../for-you/reasons.js";
import { savedIds } from "./rows.js";

const MOST_SUGGESTED = 6;

/**
 * The papers that are related to most of the saved ones, and most closely, each with the one that it is closest to.
 * @param {Located[]} saved
 */
function suggestions(saved) {
  /** @type {Map<string, {votes: number, place: number, star: string}>} */
  const found = new Map();
  for (const { id: star, related } of saved) {
    related.forEach((id, place) => {
      const known = found.get(id) ?? { votes: 0, place, star };
      found.set(id, { ...(place < known.place ? { place, star } : known), votes: known.votes + 1 / (place + 2) });
    });
  }
  for (const id of [...saved.map(({ id }) => id), ...(readList()?.dismissed ?? [])]) found.delete(id);
  return [...found].sort(([, a], [, b]) => b.votes - a.votes).slice(0, MOST_SUGGESTED);
}

/** @param {HTMLElement} section once shown, it stays as it is, so that one paper can be starred after the other */
export async function showSuggestions(section) {
  const rows = await withShelf(async (shelf) => {
    const saved = await mapGently(savedIds(), (id) => shelf.locate(id));
    return mapGently(suggestions(saved.filter((paper) => paper !== undefined)), async ([id, { star }]) => {
      const { ordinal } = /** @type {Located} */ (await shelf.locate(id));
      return explain(cardElement(await shelf.card(ordinal)), () => ({ kind: "stars", name: star }));
    });
  });
  if (!section.hidden) return;
  part(".ps-cards", section).replaceChildren(...rows);
  section.hidden = !rows.length;
  showListState();
}
