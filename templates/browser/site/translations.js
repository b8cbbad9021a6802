// The switch that shows or hides translations, on a site that has some.

import { button, element, ROOT, t } from "../common/page.js";

const KEY = `papershelf:${new URL(ROOT).pathname}:originals`;

export function addTranslationSwitch() {
  const list = document.querySelector(".ps-cards");
  const tools = document.querySelector(
    ".ps-tools[data-paper]:is(.ps-translated ~ *, :has(~ .ps-translated, ~ * .ps-translated)), .ps-list-tools",
  );
  if (!papershelf.config.hasTranslations || !(tools || list)) return;
  const show = (/** @type {boolean} */ isOn) => {
    document.documentElement.classList.toggle("ps-originals", !isOn);
    toggle.textContent = t(isOn ? "hide_translations" : "show_translations");
  };
  const toggle = button("", () => {
    const isOn = document.documentElement.classList.contains("ps-originals");
    show(isOn);
    try {
      localStorage.setItem(KEY, isOn ? "" : "1");
    } catch {
      // Then the choice holds for this page.
    }
  });
  try {
    show(!localStorage.getItem(KEY));
  } catch {
    show(true);
  }
  if (!tools) list?.before(element("div", { className: "ps-list-tools" }, toggle));
  else if (tools.matches(".ps-tools")) tools.querySelector(":scope > :nth-child(2)")?.after(toggle);
  else tools.append(toggle);
}
