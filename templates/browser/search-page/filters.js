// The list of filters with their counts.

import { button, element, NUMBERS, part, t } from "../common/page.js";
import { FACETS } from "../search/facets.js";

const CHOICES_SHOWN = 8;
/** @type {Set<Facet>} */
const unfoldedFacets = new Set();

/**
 * @param {HTMLElement} holder
 * @param {Answer} answer
 * @param {Filters} filters
 * @param {(filters: Filters) => void} onChange
 */
export function drawFilters(holder, answer, filters, onChange) {
  const { counts, manifest } = answer;
  const names = new Map(manifest.tracks);
  const focused = holder.contains(document.activeElement) ? document.activeElement?.id : undefined;
  const isUseful = {
    area: manifest.tracks.length > 1,
    topic: true,
    venue: manifest.venues.length > 1,
    year: new Set(manifest.runs.map((run) => run[3])).size > 1,
    code: true,
  };

  /**
   * @param {Facet} facet
   * @param {string} value
   */
  const labelOf = (facet, value) => {
    if (facet === "code") return t("has_code");
    const name = facet === "area" || facet === "topic" ? (names.get(value) ?? value) : value;
    const hasNamesake =
      facet === "topic" &&
      !filters.area?.length &&
      manifest.tracks.some((other) => other[0] !== value && other[1] === name);
    return hasNamesake ? `${names.get(value.split("/")[0])} · ${name}` : name;
  };

  const groups = FACETS.flatMap((facet) => {
    const chosen = filters[facet] ?? [];
    const size = (/** @type {string} */ value) => counts[facet].get(value) ?? 0;
    const values = [...new Set([...counts[facet].keys(), ...chosen])];
    values.sort((a, b) => (facet === "year" ? Number(b) - Number(a) : size(b) - size(a)));
    if (!values.length || !(isUseful[facet] || chosen.length)) return [];
    const shown = values.filter(
      (value, at) => at < CHOICES_SHOWN || unfoldedFacets.has(facet) || chosen.includes(value),
    );
    const rows = shown.map((value) => {
      const box = element("input", {
        type: "checkbox",
        id: `ps-${facet}-${encodeURIComponent(value)}`,
        checked: chosen.includes(value),
      });
      box.onchange = () =>
        onChange({ ...filters, [facet]: box.checked ? [...chosen, value] : chosen.filter((one) => one !== value) });
      return element(
        "label",
        {},
        box,
        element("span", {}, labelOf(facet, value)),
        element("small", {}, NUMBERS.format(size(value))),
      );
    });
    const group = element("fieldset", {}, element("legend", {}, t(`facet_${facet}`)), ...rows);
    if (shown.length < values.length) {
      const unfold = () => {
        unfoldedFacets.add(facet);
        part("input", rows[CHOICES_SHOWN - 1]).focus();
        drawFilters(holder, answer, filters, onChange);
      };
      group.append(button(t("show_all", { n: values.length }), unfold));
    }
    return [group];
  });
  const active = Object.values(filters).flat().length;
  holder.replaceChildren(...(active ? [button(t("clear_filters"), () => onChange({}))] : []), ...groups);
  part("summary", holder.parentElement ?? document).textContent = t("filters") + (active ? ` (${active})` : "");
  if (focused !== undefined) (document.getElementById(focused) ?? holder.querySelector("input"))?.focus();
}
