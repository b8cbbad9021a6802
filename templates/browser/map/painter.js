// Draws the papers, and the tinted land below them. Discs are stamped into pixels here, since 50,000 calls of a
// canvas's own `arc` take longer than a frame.

import { element } from "../common/page.js";

/** @typedef {import("./atlas.js").Atlas} Atlas */
/** @typedef {import("./view.js").View} View */

const SUBPIXELS = 3;
const LAND_CELLS = 400;
const LAND_MARGIN = 0.1;
const UNLIT_OPACITY = 0.2;
const MOST_PIXELS = 3e6;

/** @param {HTMLCanvasElement} canvas */
const contextOf = (canvas, options = {}) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", options));

/**
 * Each region's colour as a pixel without its opacity. The first is for papers of no region.
 * @param {Atlas} atlas
 * @param {boolean} isDark
 */
function colours({ regions }, isDark) {
  const context = contextOf(element("canvas", { width: regions.length + 1, height: 1 }), { willReadFrequently: true });
  const lightness = isDark ? 0.7 : 0.68;
  const styles = regions.map((region) => {
    const shade = region.parent ? (((region.parent.parts.indexOf(region) + 1) * 0.618) % 1) - 0.5 : 0;
    return `oklch(${lightness + 0.13 * shade} 0.15 ${region.hue + 22 * shade})`;
  });
  [`oklch(${lightness} ${regions.length ? 0.02 : 0.12} 230)`, ...styles].forEach((style, at) => {
    context.fillStyle = style;
    context.fillRect(at, 0, 1, 1);
  });
  return new Uint32Array(context.getImageData(0, 0, regions.length + 1, 1).data.buffer).map((one) => one & 0xffffff);
}

/**
 * A disc for each place within a pixel: pairs of a pixel's offset and its opacity.
 * @param {number} radius
 * @param {number} opacity
 * @param {number} stride the pixels of a row
 */
function stamps(radius, opacity, stride) {
  const reach = Math.ceil(radius);
  return Array.from({ length: SUBPIXELS ** 2 }, (_, at) => {
    const [x, y] = [at % SUBPIXELS, Math.floor(at / SUBPIXELS)].map((step) => (step + 0.5) / SUBPIXELS - 0.5);
    const pairs = [];
    for (let row = -reach; row <= reach; row++) {
      for (let column = -reach; column <= reach; column++) {
        const cover = Math.min(1, radius + 0.5 - Math.hypot(column - x, row - y));
        if (cover > 0.05) pairs.push(row * stride + column, Math.round(255 * cover * opacity));
      }
    }
    return Int32Array.from(pairs);
  });
}

/**
 * Around each paper a soft patch of its colour. Where they meet, they make a coast.
 * @param {Atlas} atlas
 * @param {Uint32Array} palette
 */
function landOf(atlas, palette) {
  const scale = LAND_CELLS / (1 + 2 * LAND_MARGIN);
  const radius = Math.min(Math.max(4, 2.2 * atlas.spacing * scale), LAND_MARGIN * scale - 1);
  const step = Math.ceil(atlas.size / 20_000);
  const sums = new Float32Array(4 * LAND_CELLS ** 2);
  for (let n = 0; n < atlas.size; n += step) {
    const [x, y] = [(atlas.x[n] + LAND_MARGIN) * scale - 0.5, (atlas.y[n] + LAND_MARGIN) * scale - 0.5];
    const colour = palette[atlas.region[n]];
    for (let row = Math.ceil(y - radius); row < y + radius; row++) {
      for (let column = Math.ceil(x - radius); column < x + radius; column++) {
        const weight = Math.max(0, 1 - ((column - x) ** 2 + (row - y) ** 2) / radius ** 2) ** 2;
        const at = 4 * (row * LAND_CELLS + column);
        for (let channel = 0; channel < 3; channel++) sums[at + channel] += weight * ((colour >> (8 * channel)) & 255);
        sums[at + 3] += weight;
      }
    }
  }
  const full = Math.max(1, (0.25 * (radius / scale / atlas.spacing) ** 2) / step);
  const image = new ImageData(LAND_CELLS, LAND_CELLS);
  for (let at = 0; at < sums.length; at += 4) {
    for (let channel = 0; channel < 3; channel++) image.data[at + channel] = sums[at + channel] / sums[at + 3];
    image.data[at + 3] = 255 * Math.min(1, sums[at + 3] / full);
  }
  const canvas = element("canvas", { width: LAND_CELLS, height: LAND_CELLS });
  contextOf(canvas).putImageData(image, 0, 0);
  return canvas;
}

export class Painter {
  /**
   * @param {Atlas} atlas
   * @param {HTMLCanvasElement} land
   * @param {HTMLCanvasElement} points
   * @param {boolean} isDark
   */
  constructor(atlas, land, points, isDark) {
    this.atlas = atlas;
    this.land = contextOf(land);
    this.points = contextOf(points);
    this.palette = colours(atlas, isDark);
    this.landImage = landOf(atlas, this.palette);
    this.image = new ImageData(1, 1);
  }

  /** @param {View} view */
  static radius({ spacing }) {
    return Math.max(0.7, Math.min(0.33 * spacing, 1.1 * Math.sqrt(spacing), 6));
  }

  /**
   * @param {View} view
   * @param {{papers: Uint8Array, count: number} | undefined} lit the others are dimmed
   */
  draw(view, lit) {
    this.drawLand(view, (lit ? 0.07 : 0.17) / Math.max(1, view.zoom / 4));
    const ratio = Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / view.width / view.height));
    const radius = ratio * Painter.radius(view);
    // A few lit papers must be seen from afar.
    const litRadius = lit ? Math.max(1.15 * radius, ratio * Math.min(4, 45 / Math.sqrt(lit.count))) : radius;
    // The image has a rim that is not shown, so that no disc needs clipping.
    const rim = 2 * Math.ceil(7 * ratio + 2);
    const [width, height] = [view.width, view.height].map((side) => Math.max(1, Math.round(side * ratio)));
    if (this.image.width !== width + 2 * rim || this.image.height !== height + 2 * rim) {
      Object.assign(this.points.canvas, { width, height });
      this.image = new ImageData(width + 2 * rim, height + 2 * rim);
    }
    const pixels = new Uint32Array(this.image.data.buffer).fill(0);
    const stride = this.image.width;
    const kinds = [stamps(radius, lit ? UNLIT_OPACITY : 1, stride), stamps(litRadius, 1, stride)];
    const [left, top] = view.toScreen(0, 0).map((side) => side * ratio + rim);
    const scale = view.scale * ratio;
    const { x, y, region, size } = this.atlas;
    for (let n = 0; n < size; n++) {
      const across = left + x[n] * scale;
      const down = top + y[n] * scale;
      if (across < rim / 2 || down < rim / 2 || across > width + 1.5 * rim || down > height + 1.5 * rim) continue;
      const place = (((down % 1) * SUBPIXELS) | 0) * SUBPIXELS + (((across % 1) * SUBPIXELS) | 0);
      const stamp = kinds[lit ? lit.papers[n] : 0][place];
      const middle = (down | 0) * stride + (across | 0);
      const colour = this.palette[region[n]];
      for (let pair = 0; pair < stamp.length; pair += 2) {
        const at = middle + stamp[pair];
        if (stamp[pair + 1] > pixels[at] >>> 24) pixels[at] = colour | (stamp[pair + 1] << 24);
      }
    }
    this.points.putImageData(this.image, -rim, -rim);
  }

  /**
   * It is blurred anyway, so its canvas has few pixels.
   * @param {View} view
   * @param {number} opacity
   */
  drawLand(view, opacity) {
    const [width, height] = [view.width, view.height].map((side) => Math.ceil(side / 3));
    const { canvas } = this.land;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    this.land.setTransform(width / view.width, 0, 0, height / view.height, 0, 0);
    this.land.clearRect(0, 0, view.width, view.height);
    this.land.globalAlpha = opacity;
    const [left, top] = view.toScreen(-LAND_MARGIN, -LAND_MARGIN);
    const side = (1 + 2 * LAND_MARGIN) * view.scale;
    this.land.drawImage(this.landImage, left, top, side, side);
  }
}
