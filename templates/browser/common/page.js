// Small helpers for every page.

/** @type {Config} The build puts it before site.js. */
const CONFIG = papershelf.config;
export const ROOT = new URL("../../", /** @type {HTMLScriptElement} */ (document.currentScript).src).href;
export const NUMBERS = new Intl.NumberFormat("en");

/**
 * An interface string. site/strings.py does the same.
 * @param {string} key
 * @param {Record<string, string | number>} values
 */
export function t(key, values = {}) {
  const forms = CONFIG.strings[key].split("|");
  return forms[values.n === 1 ? 0 : forms.length - 1].replace(/\{(\w+)\}/g, (_, name) => {
    const value = values[name];
    return typeof value === "number" ? NUMBERS.format(value) : value;
  });
}

/** @param {string} page a path without extension, as `papers/<id>` */
export function pageUrl(page) {
  return ROOT + page + (CONFIG.directoryUrls ? "/" : ".html");
}

/**
 * Children that are strings become text, never HTML.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string)} children
 */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return /** @type {HTMLElementTagNameMap[Tag]} */ (made);
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 */
export function button(label, onclick) {
  return element("button", { type: "button", className: "ps-button", onclick }, label);
}

/**
 * An element that the page's template is known to have.
 * @param {string} selector
 * @param {ParentNode} within
 */
export function part(selector, within = document) {
  return /** @type {HTMLElement} */ (within.querySelector(selector));
}

/** @param {string} message shown for a while, and read out by screen readers */
export function toast(message) {
  const shown = element("p", {}, message);
  part(".ps-toast").replaceChildren(shown);
  setTimeout(() => shown.remove(), 2500 + 60 * message.length);
}

/** @param {() => unknown} retry */
export function failureNotice(retry) {
  return element("p", { className: "ps-notice", role: "alert" }, t("load_failed"), " ", button(t("retry"), retry));
}

/**
 * @param {string} name
 * @param {string} text
 */
export function saveFile(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} text */
export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    toast(t("copied"));
  } catch {
    toast(t("copy_failed"));
  }
}
