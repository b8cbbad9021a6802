// The names on the map: broad clusters from afar, their parts from nearer, and at last the papers' own headings.

import { element } from "../common/page.js";

/** @typedef {import("./atlas.js").Region} Region */
/** @typedef {import("./view.js").View} View */
/** @typedef {{node: HTMLElement, width: number, height: number}} Label */

const PARTS_FROM_ZOOM = 1.9;
const TITLES_FROM_SPACING = 50;
const MOST_TITLES = 80;
const GAP = 3;

/**
 * In lines of about the same length. The last is cut short if there are too many.
 * @param {string} text
 * @param {number} longest
 * @param {number} most
 */
function wrapped(text, longest, most) {
  const words = text.match(/[\u3000-\u9fff]|[^\s\u3000-\u9fff]+\s*/g) ?? [];
  const length = (/** @type {string} */ part) => part.trim().replace(/[\u3000-\u9fff]/g, "..").length;
  const goal = Math.min(longest, length(text) / Math.ceil(length(text) / longest) + 4);
  const lines = [""];
  for (const word of words) {
    if (lines[lines.length - 1] && length(lines[lines.length - 1] + word) > goal) lines.push("");
    lines[lines.length - 1] += word;
  }
  const shown = lines.slice(0, most).map((line) => line.trim());
  return shown.join("\n") + (lines.length > most ? "…" : "");
}

export class Labels {
  /**
   * @param {import("./atlas.js").Atlas} atlas
   * @param {HTMLElement} layer
   * @param {(ordinal: number) => Promise<string>} headingOf
   * @param {() => void} redraw
   */
  constructor(atlas, layer, headingOf, redraw) {
    [this.atlas, this.layer, this.headingOf, this.redraw] = [atlas, layer, headingOf, redraw];
    this.ruler = /** @type {CanvasRenderingContext2D} */ (element("canvas").getContext("2d"));
    this.font = getComputedStyle(layer).fontFamily;
    const isNarrow = layer.clientWidth < 600;
    const largest = atlas.regions[0]?.members.length;
    /** @type {Map<Region, Label>} */
    this.ofRegion = new Map();
    atlas.regions.forEach((region, number) => {
      const share = Math.sqrt(region.members.length / largest);
      const size = (region.parent ? 11 + 4 * share : 10 + 5.5 * share) * (isNarrow && !region.parent ? 0.8 : 1);
      const text = wrapped(region.label, isNarrow ? 18 : 22, 4);
      const label = this.make(text, Math.max(size, 10.5), region.hue, region.parent ? "" : "ps-broad");
      label.node.dataset.region = String(number);
      this.ofRegion.set(region, label);
    });
    /** @type {Map<number, Label | undefined>} */
    this.ofPaper = new Map();
    /** @type {Set<Label>} */
    this.shown = new Set();
    /** @type {Map<Region, number> | undefined} How many lit papers each has. */
    this.lit = undefined;
    this.timer = 0;
  }

  /**
   * @param {string} text
   * @param {number} size
   * @param {number} hue
   * @param {string} className
   * @returns {Label}
   */
  make(text, size, hue, className) {
    const node = element("span", { className }, text);
    node.style.cssText = `--size:${size.toFixed(1)}px;--hue:${hue}`;
    this.ruler.font = `${className === "ps-title" ? 400 : 700} ${size}px ${this.font}`;
    const widths = text.split("\n").map((line) => this.ruler.measureText(line).width);
    return { node, width: Math.max(...widths), height: 1.15 * size * widths.length };
  }

  /** @param {number[] | undefined} ordinals */
  light(ordinals) {
    const counts = new Map();
    for (const n of ordinals ?? []) {
      for (let one = this.atlas.regionOf(n); one; one = one.parent) counts.set(one, (counts.get(one) ?? 0) + 1);
    }
    this.lit = ordinals && counts;
    for (const [region, { node }] of this.ofRegion) node.classList.toggle("ps-faint", this.lit?.has(region) === false);
  }

  /**
   * Each is shown if none that matters more is in its way.
   * @param {View} view
   * @param {Uint8Array | undefined} litPapers
   */
  draw(view, litPapers) {
    /** @type {Map<Label, number[]>} */
    const placed = new Map();
    const place = (/** @type {Label} */ label, /** @type {number[]} */ [x, y], /** @type {number[]} */ nudges) => {
      if (x < 0 || y < 0 || x > view.width || y > view.height) return;
      const left = Math.max(GAP, Math.min(x - label.width / 2, view.width - label.width - GAP));
      for (const nudge of nudges) {
        const top = y + (nudge - 0.5) * label.height;
        const box = [left - GAP, top - GAP / 2, left + label.width + GAP, top + label.height + GAP / 2];
        let isFree = true;
        for (const [a, b, c, d] of placed.values()) isFree &&= box[0] > c || box[2] < a || box[1] > d || box[3] < b;
        if (!isFree) continue;
        placed.set(label, box);
        label.node.style.transform = `translate(calc(${Math.round(left + label.width / 2)}px - 50%),${Math.round(top)}px)`;
        return;
      }
    };
    const weight = (/** @type {Region} */ one) => (this.lit?.get(one) ?? 0) + one.members.length / this.atlas.size;
    const isNear = view.zoom >= PARTS_FROM_ZOOM;
    const regions = this.atlas.regions.filter((one) => (isNear ? !one.parts.length : !one.parent));
    for (const region of regions.sort((a, b) => weight(b) - weight(a))) {
      place(/** @type {Label} */ (this.ofRegion.get(region)), view.toScreen(region.x, region.y), [0, 0.45, -0.45]);
    }
    for (const n of this.titled(view, litPapers)) {
      const [label, [x, y]] = [this.ofPaper.get(n), view.toScreen(this.atlas.x[n], this.atlas.y[n])];
      if (label) place(label, [x, y + 8], [0.5]);
    }
    for (const label of this.shown) if (!placed.has(label)) label.node.remove();
    for (const label of placed.keys()) if (!this.shown.has(label)) this.layer.append(label.node);
    this.shown = new Set(placed.keys());
  }

  /**
   * The papers whose headings are wanted. They are loaded once the map rests.
   * @param {View} view
   * @param {Uint8Array | undefined} litPapers
   */
  titled(view, litPapers) {
    clearTimeout(this.timer);
    if (view.spacing < TITLES_FROM_SPACING) return [];
    const { x, y } = this.atlas;
    const [[left, top], [right, bottom]] = [view.toMap([0, 0]), view.toMap([view.width, view.height])];
    const inView = [...x.keys()].filter((n) => x[n] > left && x[n] < right && y[n] > top && y[n] < bottom);
    const wanted = this.atlas
      .fromTheMiddle(inView)
      .sort((a, b) => (litPapers ? litPapers[b] - litPapers[a] : 0))
      .slice(0, MOST_TITLES);
    this.timer = window.setTimeout(() => wanted.filter((n) => !this.ofPaper.has(n)).forEach((n) => this.load(n)), 150);
    return wanted.sort((a, b) => (litPapers ? litPapers[b] - litPapers[a] : 0) || a - b);
  }

  /** @param {number} ordinal */
  load(ordinal) {
    this.ofPaper.set(ordinal, undefined);
    this.headingOf(ordinal).then(
      (heading) => {
        const label = this.make(wrapped(heading, 24, 2), 11, this.atlas.regionOf(ordinal)?.hue ?? 230, "ps-title");
        label.node.dataset.paper = String(ordinal);
        this.ofPaper.set(ordinal, label);
        this.redraw();
      },
      () => this.ofPaper.delete(ordinal), // the point stays, and a tap on it says what is wrong
    );
  }
}
