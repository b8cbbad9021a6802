// What runs on every page.

/** The theme draws no search box without its own search plugin. One added here survives any template override. */
function addHeaderSearch() {
  const input = element("input", { type: "search", name: "q", placeholder: t("search"), ariaLabel: t("search") });
  input.autocomplete = "off";
  const link = element("a", { href: pageUrl("search"), ariaLabel: t("search"), title: t("search") });
  const form = element("form", { className: "ps-header-search", action: pageUrl("search") }, link, input);
  document.querySelector(".md-header__inner")?.append(form);
  addEventListener("keydown", (event) => {
    const isTyping = /** @type {Element} */ (event.target).closest?.(
      "textarea, select, [contenteditable], input:not([type=checkbox])",
    );
    if (event.key !== "/" || isTyping || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const box = /** @type {HTMLInputElement | null} */ (document.querySelector(".ps-box input")) ?? input;
    if (!box.offsetWidth) link.click();
    box.focus();
    box.select();
  });
}

function addPaperTools() {
  const tools = /** @type {HTMLElement | null} */ (document.querySelector(".ps-tools[data-paper]"));
  const id = tools?.dataset.paper;
  if (!tools || !id) return;
  const heading = (part("h1").textContent ?? "").replace(/¶$/, "");
  const cite = citeMenu(t("cite"), id, (shelf) => ordinalsOfIds(shelf, [id]));
  tools.append(starButton(id, heading, true), cite, noteEditor(id));
  // The list may know this paper under the id that it had before a merge.
  const former = (tools.dataset.former ?? "").split(" ").filter((old) => readList()?.papers[old]);
  if (former.length) followMerges(new Map(former.map((old) => [old, id])));
}

/** @param {Map<string, string>} moves from former ids to present ones */
function followMerges(moves) {
  changeList((papers) => {
    for (const [old, id] of moves) {
      if (papers[old]) addPaper(papers, id, papers[old]);
      delete papers[old];
    }
  });
}

document.body.append(element("div", { className: "ps-toast", role: "status" }));
addHeaderSearch();
addPaperTools();
for (const card of document.querySelectorAll(".ps-card")) addStar(/** @type {HTMLElement} */ (card));
showListState();
addEventListener(LIST_CHANGED, showListState);
