// Carrying the list to another device, as a link or a file.

import { citeMenu, ordinalsOf, ordinalsOfIds } from "../common/citing.js";
import { withShelf } from "../common/data.js";
import { button, copyText, element, pageUrl, saveFile, t, toast } from "../common/page.js";
import { mapGently } from "../common/shelf.js";
import { cardElement, showListState } from "../common/stars.js";
import { addPaper, changeList, emptyList, isPaperId, parseList, savedPaper, storedText } from "../common/storage.js";

const SHARED_MARK = "#add=";

function sharedIds() {
  return location.hash.startsWith(SHARED_MARK)
    ? location.hash.slice(SHARED_MARK.length).split(/[.,]/).filter(isPaperId)
    : [];
}

/** @param {SavedList["papers"]} incoming */
function importPapers(incoming) {
  let added = 0;
  const isSaved = changeList((papers) => {
    for (const [id, paper] of Object.entries(incoming)) {
      if (!papers[id]) added++;
      addPaper(papers, id, paper);
    }
  });
  if (isSaved) toast(t("imported", { n: added }));
  return isSaved;
}

/** @param {() => string[]} savedIds */
export function sharingTools(savedIds) {
  const address = element("input", {
    className: "ps-address",
    readOnly: true,
    hidden: true,
    ariaLabel: t("link_label"),
  });
  const share = button(t("copy_link"), () => {
    address.value = pageUrl("reading-list") + SHARED_MARK + savedIds().join(".");
    address.hidden = false;
    address.select();
    return copyText(address.value);
  });
  const save = button(t("save_file"), () => saveFile("reading-list.json", storedText() ?? JSON.stringify(emptyList())));
  const chooser = element("input", { type: "file", accept: ".json,application/json", hidden: true });
  chooser.onchange = async () => {
    const list = parseList((await chooser.files?.[0]?.text()) ?? "");
    chooser.value = "";
    if (list) importPapers(list.papers);
    else toast(t("import_failed"));
  };
  return { share, save, open: button(t("open_file"), () => chooser.click()), extras: [chooser, address] };
}

/** @param {HTMLElement} section */
export async function showShared(section) {
  const ids = sharedIds();
  section.hidden = !ids.length;
  if (!ids.length) return;
  const { cards, missing } = await withShelf(async (shelf) => {
    const found = await mapGently(ids, (id) => shelf.locate(id));
    return {
      cards: await mapGently(ordinalsOf(found), (ordinal) => shelf.card(ordinal)),
      missing: found.filter((paper) => !paper).length,
    };
  });
  const add = button(t("add_shared"), () => {
    if (!importPapers(Object.fromEntries(cards.map(({ id, heading }) => [id, savedPaper({ heading })])))) return;
    history.replaceState(null, "", location.pathname);
    section.hidden = true;
    section.replaceChildren();
  });
  add.classList.add("ps-primary");
  section.replaceChildren(
    element("h2", {}, t("shared_list", { n: cards.length })),
    ...(missing ? [element("p", {}, t("shared_gone", { n: missing }))] : []),
    element(
      "div",
      { className: "ps-tools" },
      add,
      citeMenu(t("cite_all"), "shared", (shelf) => ordinalsOfIds(shelf, ids)),
    ),
    element("div", { className: "ps-cards" }, ...cards.map(cardElement)),
  );
  showListState();
}
