// The list of filters with their counts. A large filter stays folded, and unloaded, until it is opened.

import { findChoices } from "../common/filters.js";
import { button, element, NUMBERS, part, t } from "../common/page.js";

const FIRST_SHOWN = 8;
const MOST_SHOWN = 60;
const MOST_NAMED = 2;
/** @type {Set<string>} */
const unfolded = new Set();
/** @type {Map<string, string>} The folded filters that are open, with what is typed in their boxes. */
const opened = new Map();

/**
 * The filters to search with: those with a value, and the open ones, which need counts.
 * @param {Filters} filters
 * @returns {Filters}
 */
export function withOpenFilters(filters) {
  const chosen = Object.entries(filters).filter(([, values]) => values?.length);
  return Object.fromEntries([...[...opened.keys()].map((name) => [name, []]), ...chosen]);
}

/**
 * @param {HTMLElement} holder
 * @param {{counts: FacetCounts, manifest: Manifest}} answer
 * @param {Filters} filters
 * @param {(filters: Filters) => void} onChange
 */
export function drawFilters(holder, { counts, manifest }, filters, onChange) {
  const focused = holder.contains(document.activeElement) ? document.activeElement?.id : undefined;
  const chosenIn = (/** @type {FilterEntry} */ { name }) => (Object.hasOwn(filters, name) && filters[name]) || [];
  /** @type {string[]} */
  const labels = [];
  const groups = manifest.filters.flatMap((filter) => {
    const chosen = chosenIn(filter);
    const found = Object.hasOwn(counts, filter.name) ? counts[filter.name] : undefined;
    const missing = chosen.filter((value) => !found?.some((one) => one.value === value));
    const choices = [...(found ?? []), ...missing.map((value) => ({ value, label: value, count: 0 }))];
    labels.push(...choices.filter(({ value }) => chosen.includes(value)).map(({ label }) => label));
    const change = (/** @type {string[]} */ values) => onChange({ ...filters, [filter.name]: values });
    if (!chosen.length && (!filter.label || found?.length === 0) && !opened.has(filter.name)) return [];
    if (!filter.keepsOrder)
      choices.sort((a, b) => (filter.match === "range" ? b.value.localeCompare(a.value) : b.count - a.count));
    return filter.file && filter.label
      ? foldedGroup(filter, found && choices, chosen, change)
      : group(filter, choices, chosen, change);
  });
  const active = manifest.filters.flatMap(chosenIn).length;
  holder.replaceChildren(...(active ? [button(t("clear_filters"), () => onChange({}))] : []), ...groups);
  // On a phone the list is folded, so this alone says among which papers one is searching.
  const named = active ? ` (${active > MOST_NAMED ? active : labels.join(", ")})` : "";
  part("summary", holder.parentElement ?? document).textContent = t("filters") + named;
  if (focused !== undefined) (document.getElementById(focused) ?? holder.querySelector("input"))?.focus();
}

/**
 * @param {FilterEntry} filter
 * @param {Counted[]} choices
 * @param {string[]} chosen
 * @param {(values: string[]) => void} change
 */
function group(filter, choices, chosen, change) {
  const { name, label } = filter;
  const rows = element("div");
  const box = element("input", { type: "search", id: `ps-find-${name}`, className: "ps-find", autocomplete: "off" });
  box.ariaLabel = box.placeholder = t("find_among", { n: choices.length });
  box.value = opened.get(name) ?? "";
  const more = button(t(choices.length > MOST_SHOWN ? "more_results" : "show_all", { n: choices.length }), () => {
    unfolded.add(name);
    draw();
    rows.querySelectorAll("input")[FIRST_SHOWN]?.focus();
  });
  const draw = () => {
    const matching = box.value.trim() ? findChoices(choices, box.value) : choices;
    const first = matching.slice(0, unfolded.has(name) ? MOST_SHOWN : FIRST_SHOWN);
    const shown = new Set([...first, ...choices.filter(({ value }) => chosen.includes(value))]);
    rows.replaceChildren(...[...shown].map((choice) => row(name, choice, chosen, change)));
    more.hidden = unfolded.has(name) || first.length === matching.length;
    box.hidden =
      !box.value && choices.length <= (filter.file ? FIRST_SHOWN : unfolded.has(name) ? MOST_SHOWN : Infinity);
  };
  box.oninput = () => {
    opened.set(name, box.value);
    draw();
  };
  draw();
  return element("fieldset", {}, element("legend", {}, label || t("filters")), box, rows, more);
}

/**
 * @param {FilterEntry} filter
 * @param {Counted[] | undefined} choices none until it is loaded
 * @param {string[]} chosen
 * @param {(values: string[]) => void} change
 */
function foldedGroup(filter, choices, chosen, change) {
  const { name, label } = filter;
  const summary = element("summary", { id: `ps-open-${name}` }, label);
  const details = element("details", { className: "ps-folded", open: Boolean(choices) }, summary);
  if (choices) details.append(group(filter, choices, chosen, change));
  details.ontoggle = () => {
    if (!details.open) return opened.delete(name);
    if (!opened.has(name)) opened.set(name, "");
    if (!choices) change(chosen);
  };
  return details;
}

/**
 * @param {string} name
 * @param {Counted} choice
 * @param {string[]} chosen
 * @param {(values: string[]) => void} change
 */
function row(name, { value, label, count }, chosen, change) {
  const id = `ps-${name}-${encodeURIComponent(value)}`;
  const box = element("input", { type: "checkbox", id, checked: chosen.includes(value) });
  box.onchange = () => change(box.checked ? [...chosen, value] : chosen.filter((one) => one !== value));
  return element("label", {}, box, element("span", {}, label), element("small", {}, NUMBERS.format(count)));
}
