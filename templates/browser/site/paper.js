// The tools on a paper's page.

import { citeMenu, ordinalsOfIds } from "../common/citing.js";
import { part, t } from "../common/page.js";
import { noteEditor, starButton } from "../common/stars.js";
import { followMerges, listReady, readList } from "../common/storage.js";

export async function addPaperTools() {
  const tools = /** @type {HTMLElement | null} */ (document.querySelector(".ps-tools[data-paper]"));
  const id = tools?.dataset.paper;
  if (!tools || !id) return;
  const heading = (part("h1").textContent ?? "").replace(/¶$/, "");
  const cite = citeMenu(t("cite"), id, (shelf) => ordinalsOfIds(shelf, [id]));
  tools.append(starButton(id, heading, true), cite, noteEditor(id));
  await listReady;
  // The list may know this paper under the id that it had before a merge.
  const former = (tools.dataset.former ?? "").split(" ").filter((old) => readList()?.papers[old]);
  if (former.length) followMerges(new Map(former.map((old) => [old, id])));
}
