// A list's link to the same papers in the reader's order.

import { element, pageUrl, t } from "../common/page.js";

/** @param {string} selection a filter's `name=value`, or `*` */
export function forYouLink(selection) {
  const [, name, value] = /^([^=]+)=(.*)/s.exec(selection) ?? [];
  const href = pageUrl("for-you") + (name ? `?${new URLSearchParams({ [name]: value })}` : "");
  return element("a", { className: "ps-button", href }, t("order_for_me"));
}

export function addForYouLink() {
  const list = /** @type {HTMLElement | null} */ (document.querySelector(".ps-cards[data-filter]"));
  if (!list || document.querySelectorAll(".ps-card").length < 2) return;
  if (!document.querySelector(".ps-list-tools")) list.before(element("div", { className: "ps-list-tools" }));
  document.querySelector(".ps-list-tools")?.append(forYouLink(list.dataset.filter ?? ""));
}
