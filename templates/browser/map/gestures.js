// Mouse, fingers and keys on the map, as the few things that they mean.

const LONGEST_TAP = 6;
const KEY_STEP = 70;
/** @type {Record<string, [factor: number, right: number, down: number]>} */
const KEYS = {
  "+": [1.5, 0, 0],
  "=": [1.5, 0, 0],
  "-": [1 / 1.5, 0, 0],
  ArrowLeft: [1, KEY_STEP, 0],
  ArrowRight: [1, -KEY_STEP, 0],
  ArrowUp: [1, 0, KEY_STEP],
  ArrowDown: [1, 0, -KEY_STEP],
};

/**
 * Points are pixels from the stage's top left.
 * @typedef {object} Actions
 * @property {(factor: number, point?: number[], shift?: number[]) => void} move
 * @property {(point: number[] | undefined) => void} hover
 * @property {(point: number[], target: HTMLElement, isTouch: boolean) => void} tap
 * @property {() => boolean} isOutlining
 * @property {(corners: number[][], isDone: boolean) => void} outline
 */

/**
 * @param {HTMLElement} stage
 * @param {Actions} actions
 */
export function watchGestures(stage, actions) {
  /** @type {Map<number, number[]>} */
  const pressed = new Map();
  /** @type {{target: HTMLElement, travelled: number, corners?: number[][]} | undefined} */
  let gesture;

  const pointOf = (/** @type {MouseEvent} */ { clientX, clientY }) => {
    const { left, top } = stage.getBoundingClientRect();
    return [clientX - left, clientY - top];
  };
  const grip = () => {
    const [a, b = a] = pressed.values();
    return { x: (a[0] + b[0]) / 2, y: (a[1] + b[1]) / 2, span: Math.hypot(a[0] - b[0], a[1] - b[1]) || 1 };
  };

  stage.onpointerdown = (event) => {
    if (event.button) return;
    pressed.set(event.pointerId, pointOf(event));
    stage.setPointerCapture(event.pointerId);
    if (gesture?.corners) actions.outline([], false); // a second finger means zooming
    const corners = pressed.size === 1 && (event.shiftKey || actions.isOutlining()) ? [pointOf(event)] : undefined;
    gesture = {
      target: /** @type {HTMLElement} */ (event.target),
      travelled: pressed.size > 1 ? Infinity : 0,
      corners,
    };
  };
  stage.onpointermove = (event) => {
    if (!gesture || !pressed.has(event.pointerId)) {
      const isOnCluster = "region" in /** @type {HTMLElement} */ (event.target).dataset;
      return actions.hover(isOnCluster ? undefined : pointOf(event));
    }
    const before = grip();
    pressed.set(event.pointerId, pointOf(event));
    const after = grip();
    const shift = [after.x - before.x, after.y - before.y];
    gesture.travelled += Math.hypot(...shift);
    if (!gesture.corners) return actions.move(after.span / before.span, [before.x, before.y], shift);
    gesture.corners.push(pointOf(event));
    actions.outline(gesture.corners, false);
  };
  stage.onpointerup = stage.onpointercancel = (event) => {
    if (!pressed.delete(event.pointerId) || pressed.size || !gesture) return;
    const { target, travelled, corners } = gesture;
    gesture = undefined;
    const isWhole = event.type === "pointerup";
    if (corners) actions.outline(isWhole && travelled > LONGEST_TAP ? closed(corners) : [], true);
    if (isWhole && travelled <= LONGEST_TAP) actions.tap(pointOf(event), target, event.pointerType !== "mouse");
  };
  stage.onpointerleave = (event) => event.pointerType === "mouse" && actions.hover(undefined);
  stage.ondblclick = (event) => actions.move(2, pointOf(event));
  stage.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      // A pinch on a touchpad comes as a wheel with Ctrl, in small steps.
      const pixels = event.deltaY * (event.deltaMode ? 30 : event.ctrlKey ? 4 : 1);
      actions.move(Math.exp(-Math.max(-400, Math.min(pixels, 400)) / 400), pointOf(event));
    },
    { passive: false },
  );
  stage.onkeydown = (event) => {
    if (!KEYS[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    const [factor, ...shift] = KEYS[event.key];
    actions.move(factor, undefined, shift);
  };
}

/**
 * A straight stroke encloses nothing, and means the rectangle whose diagonal it is.
 * @param {number[][]} corners
 */
function closed(corners) {
  const [[left, top], [right, bottom]] = [corners[0], corners[corners.length - 1]];
  const diagonal = Math.hypot(right - left, bottom - top);
  const isStraight = corners.every(
    ([x, y]) => Math.abs((x - left) * (bottom - top) - (y - top) * (right - left)) < 0.12 * diagonal ** 2,
  );
  return isStraight ? [corners[0], [right, top], [right, bottom], [left, bottom]] : corners;
}
