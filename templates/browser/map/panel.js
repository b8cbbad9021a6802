// The papers that are lit or chosen, as a list beside the map.

import { LoadError } from "../common/data.js";
import { button, element, failureNotice, part, t } from "../common/page.js";
import { mapGently } from "../common/shelf.js";
import { cardElement, showListState, starAll } from "../common/stars.js";

const PAPERS_A_PAGE = 10;
const MOST_STARRED_AT_ONCE = 200;

export class Panel {
  /**
   * @param {HTMLElement} node
   * @param {Shelf} shelf
   * @param {(ordinal: number) => void} point is told which row is under the mouse or in focus
   */
  constructor(node, shelf, point) {
    this.node = node;
    this.shelf = shelf;
    this.point = point;
    this.rows = part(".ps-cards", node);
    this.more = part("[name=more]", node);
    /** @type {number[]} */
    this.ordinals = [];
    this.more.onclick = () => this.extend();
  }

  /** The pixels of the map that it lies over, when it is shown. */
  get covered() {
    return getComputedStyle(this.node).position === "absolute" ? this.node.offsetWidth : 0;
  }

  /**
   * @param {string} title
   * @param {number[]} ordinals
   * @param {[label: string, href: string][]} links
   */
  show(title, ordinals, links = []) {
    this.ordinals = [...ordinals];
    this.node.hidden = false;
    this.node.scrollTop = 0;
    part("[role=status]", this.node).textContent = title;
    /** @type {HTMLElement[]} */
    const tools = links.map(([label, href]) => element("a", { href }, label));
    if (ordinals.length > 1 && ordinals.length <= MOST_STARRED_AT_ONCE) {
      const cards = () => mapGently(ordinals, (n) => this.shelf.card(n));
      const star = () => this.guarded(async () => starAll(await cards()));
      tools.push(button(t("star_all", { n: ordinals.length }), star));
    }
    part(".ps-buttons", this.node).replaceChildren(...tools);
    this.rows.replaceChildren();
    return this.extend();
  }

  /** How far the reader has come. */
  get place() {
    return { rows: this.rows.childElementCount, top: this.node.scrollTop };
  }

  /** @param {Panel["place"]} place */
  async goTo({ rows, top }) {
    while (this.rows.childElementCount < rows && !this.more.hidden) await this.extend();
    this.node.scrollTop = top;
  }

  hide() {
    [this.node.hidden, this.more.hidden, this.ordinals] = [true, true, []];
  }

  extend() {
    this.more.hidden = true;
    const { ordinals } = this;
    const next = ordinals.slice(this.rows.childElementCount).slice(0, PAPERS_A_PAGE);
    return this.guarded(async () => {
      const cards = await mapGently(next, (n) => this.shelf.card(n));
      if (ordinals !== this.ordinals) return;
      cards.map(cardElement).forEach((row, at) => {
        for (const type of ["pointerenter", "focusin"]) row.addEventListener(type, () => this.point(next[at]));
        this.rows.append(row);
      });
      this.more.hidden = this.rows.childElementCount >= ordinals.length;
      showListState();
    });
  }

  /**
   * The map's ordinals are those of one build, so what does not load is mended by loading the page anew.
   * @param {() => Promise<void>} work
   */
  async guarded(work) {
    try {
      await work();
    } catch (error) {
      if (!(error instanceof LoadError)) throw error;
      this.show("", []);
      this.rows.append(failureNotice(() => location.reload()));
    }
  }
}
