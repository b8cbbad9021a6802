// The list as a link, and what somebody else's link shows.

import { citeMenu, ordinalsOf, ordinalsOfIds } from "../common/citing.js";
import { withShelf } from "../common/data.js";
import { emptyList, savedPaper } from "../common/list-format.js";
import { button, copyText, element, pageUrl, t } from "../common/page.js";
import { mapGently } from "../common/shelf.js";
import { cardElement, showListState } from "../common/stars.js";
import { LIST_CHANGED } from "../common/storage.js";
import { importList } from "./backup.js";

const SHARED_MARK = "#add=";
const ID_LENGTH = 12;

/** A chat or a mail program may have taken the sentence's bracket or full stop for a part of the link. */
function sharedIds() {
  if (!location.hash.startsWith(SHARED_MARK)) return [];
  const pieces = location.hash.slice(SHARED_MARK.length).split(/[.,]|%2C/i);
  return pieces.flatMap((piece) => /^[a-z0-9]+/.exec(piece) ?? []);
}

/** @param {() => string[]} savedIds */
export function sharingTools(savedIds) {
  const address = element("input", { className: "ps-address", readOnly: true });
  const link = element("label", { className: "ps-link", hidden: true }, t("link_label"), address);
  // The count stands first, where it survives when the link is cut.
  const update = (ids = savedIds()) =>
    (address.value = `${pageUrl("reading-list")}?n=${ids.length}${SHARED_MARK}${ids.join(".")}`);
  addEventListener(LIST_CHANGED, () => update());
  const share = button(t("copy_link"), () => {
    update();
    link.hidden = false;
    address.select();
    return copyText(address.value);
  });
  return { share, link };
}

/** @param {HTMLElement} section */
export async function showShared(section) {
  const ids = sharedIds();
  const promised = Number(new URLSearchParams(location.search).get("n")) || 0;
  section.hidden = !ids.length && !promised;
  if (section.hidden) return;
  const { cards, found } = await withShelf(async (shelf) => {
    const found = await mapGently(ids, (id) => shelf.locate(id));
    return { found, cards: await mapGently(ordinalsOf(found), (ordinal) => shelf.card(ordinal)) };
  });
  const isLastCut = ids.length > 0 && !found.at(-1) && ids[ids.length - 1].length < ID_LENGTH;
  const whole = ids.length - Number(isLastCut);
  const gone = found.slice(0, whole).filter((paper) => !paper).length;
  const cut = promised ? promised - whole : Number(isLastCut);
  const add = button(t("add_shared"), () => {
    const list = emptyList();
    const start = Date.now() - cards.length;
    cards.forEach(({ id, heading }, at) => {
      list.papers[id] = savedPaper({ heading, added: new Date(start + at).toISOString() });
    });
    if (!importList(list)) return;
    history.replaceState(null, "", location.pathname);
    section.hidden = true;
    section.replaceChildren();
  });
  add.classList.add("ps-primary");
  const cite = citeMenu(t("cite_all"), "shared", (shelf) => ordinalsOfIds(shelf, ids));
  section.replaceChildren(
    element("h2", {}, t("shared_list", { n: cards.length })),
    ...(gone ? [element("p", {}, t("shared_gone", { n: gone }))] : []),
    ...(cut > 0 ? [element("p", { className: "ps-notice" }, t("shared_cut", { n: cut }))] : []),
    element("div", { className: "ps-tools", hidden: !cards.length }, add, cite),
    element("div", { className: "ps-cards" }, ...cards.map(cardElement)),
  );
  showListState();
}
