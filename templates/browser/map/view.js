// Which part of the map is shown. Nothing here needs a browser.

const MARGIN = 30;
const WIDEST_SPACING = 170;
const FLIGHT_TIME = 450;

/** @typedef {{x: number, y: number, scale: number}} Pose the place in the middle, and the pixels to the map's width */

export class View {
  /** @param {import("./atlas.js").Atlas} atlas */
  constructor(atlas) {
    this.atlas = atlas;
    this.width = 1;
    this.height = 1;
    this.x = 0.5;
    this.y = 0.5;
    this.scale = 1;
    this.wholeScale = 1;
    /** @type {{from: Pose, to: Pose, start?: number} | undefined} */
    this.flight = undefined;
  }

  /** 1 when the whole map is shown. */
  get zoom() {
    return this.scale / this.wholeScale;
  }

  /** The pixels between two papers that lie side by side. */
  get spacing() {
    return this.scale * this.atlas.spacing;
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  resize(width, height) {
    const zoom = this.zoom;
    [this.width, this.height] = [width, height];
    this.wholeScale = this.around(this.atlas.box, 0, Infinity).scale;
    this.scale = zoom * this.wholeScale;
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  toScreen(x, y) {
    return [(x - this.x) * this.scale + this.width / 2, (y - this.y) * this.scale + this.height / 2];
  }

  /** @param {number[]} point */
  toMap([left, top]) {
    return [(left - this.width / 2) / this.scale + this.x, (top - this.height / 2) / this.scale + this.y];
  }

  /**
   * The pose that shows a box.
   * @param {import("./atlas.js").Box} box
   * @param {number} covered the pixels at the right that something lies over
   * @param {number} widestSpacing how far in it may go
   * @returns {Pose}
   */
  around({ left, top, right, bottom }, covered = 0, widestSpacing = 34) {
    const across = (this.width - covered - 2 * MARGIN) / (right - left);
    const above = this.width > this.height ? MARGIN : 0; // for the controls
    const down = (this.height - 2 * MARGIN - above) / (bottom - top);
    const scale = Math.max(1, Math.min(across, down, Math.max(widestSpacing / this.atlas.spacing, this.wholeScale)));
    return { x: (left + right + covered / scale) / 2, y: (top + bottom - above / scale) / 2, scale };
  }

  /**
   * Zoom about a point of the screen, and then move by some pixels.
   * @param {number} factor
   * @param {number[]} point
   * @param {number[]} shift
   * @returns {Pose}
   */
  moved(factor, point = [this.width / 2, this.height / 2], shift = [0, 0]) {
    const widest = Math.max(WIDEST_SPACING / this.atlas.spacing, 3 * this.wholeScale);
    const scale = Math.min(Math.max(this.scale * factor, Math.min(this.scale, 0.8 * this.wholeScale)), widest);
    const [x, y] = this.toMap(point);
    const { left, top, right, bottom } = this.atlas.box;
    return {
      x: Math.min(Math.max(x - (point[0] + shift[0] - this.width / 2) / scale, left), right),
      y: Math.min(Math.max(y - (point[1] + shift[1] - this.height / 2) / scale, top), bottom),
      scale,
    };
  }

  /** @param {Pose} pose */
  jump({ x, y, scale }) {
    [this.x, this.y, this.scale, this.flight] = [x, y, scale, undefined];
  }

  /** @param {Pose} to */
  fly(to) {
    this.flight = { from: { x: this.x, y: this.y, scale: this.scale }, to };
  }

  /** @param {number} now in milliseconds */
  advance(now) {
    if (!this.flight) return;
    const { from, to } = this.flight;
    const done = Math.min(1, (now - (this.flight.start ??= now)) / FLIGHT_TIME);
    const eased = 1 - (1 - done) ** 3;
    this.scale = 1 / ((1 - eased) / from.scale + eased / to.scale);
    this.x = from.x + (to.x - from.x) * eased;
    this.y = from.y + (to.y - from.y) * eased;
    if (done === 1) this.jump(to);
  }
}
