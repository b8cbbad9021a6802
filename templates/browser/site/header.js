// The search box in the header.

import { element, pageUrl, t } from "../common/page.js";

/** The theme draws no search box without its own search plugin. One added here survives any template override. */
export function addHeaderSearch() {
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
