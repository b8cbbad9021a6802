// The author index's box: names as one types.

import { LoadError, withShelf } from "../common/data.js";
import { choicesOf, findChoices } from "../common/filters.js";
import { element, failureNotice, NUMBERS, pageUrl, part, t } from "../common/page.js";

const MOST_SHOWN = 40;
const form = /** @type {HTMLFormElement} */ (part("#ps-names"));
const box = /** @type {HTMLInputElement} */ (part("input", form));
const status = element("p", { className: "ps-aside", role: "status" });
const list = element("ul", { className: "ps-names" });
form.after(status, list);

/** @param {Choice} person */
function item({ value, label, ordinals: { length } }) {
  const hasPage = length >= Number(form.dataset.fewest);
  const href = hasPage ? pageUrl(`authors/${value}`) : `${pageUrl("search")}?author=${value}`;
  const papers = length > 1 ? [" ", element("small", {}, NUMBERS.format(length))] : [];
  return element("li", {}, element("a", { href }, label), ...papers);
}

async function show() {
  try {
    const everyone = await withShelf((shelf) => choicesOf(shelf, "author"));
    const typed = box.value.trim();
    const found = typed ? findChoices(everyone, typed).sort((a, b) => b.ordinals.length - a.ordinals.length) : [];
    status.textContent = typed ? t("n_authors", { n: found.length }) : "";
    list.replaceChildren(...found.slice(0, MOST_SHOWN).map(item));
  } catch (error) {
    if (!(error instanceof LoadError)) throw error;
    status.replaceChildren(failureNotice(show));
  }
}

box.onfocus = box.oninput = show;
form.onsubmit = async (/** @type {Event} */ event) => {
  event.preventDefault();
  await show();
  list.querySelector("a")?.focus();
};
form.hidden = false;
