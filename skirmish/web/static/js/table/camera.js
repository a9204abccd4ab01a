// Which part of the paper is in view: dragging, pinching, the wheel, and following the action.

/** @typedef {number[]} Square Its column and row, and perhaps its level. */
/** @typedef {number[]} Box Its left, top, right and bottom, in squares. */

export const SQUARE = 20;
const [FURTHEST, NEAREST] = [0.15, 4.5];
/** @param {number} value @param {number} low @param {number} high */
const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

/**
 * `clear` is the part of `viewport` that nothing is laid over.
 * @param {HTMLElement} viewport
 * @param {HTMLElement} world
 * @param {HTMLElement} clear
 */
export function camera(viewport, world, clear) {
  let [x, y, scale] = [0, 0, 2];
  /** @type {Map<number, number[]>} */
  const fingers = new Map();
  let dragged = 0;

  /** @param {boolean} glide */
  function show(glide) {
    world.classList.toggle("gliding", glide);
    world.style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
  }

  function room() {
    const [outer, inner] = [viewport.getBoundingClientRect(), clear.getBoundingClientRect()];
    return {
      left: inner.left - outer.left,
      top: inner.top - outer.top,
      width: inner.width,
      height: inner.height,
    };
  }

  /** @param {MouseEvent} event */
  function local(event) {
    const { left, top } = viewport.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }

  /** @param {number[]} point @param {number} factor */
  function zoomAbout([u, v], factor) {
    const by = clamp(scale * factor, FURTHEST, NEAREST) / scale;
    [x, y, scale] = [u + (x - u) * by, v + (y - v) * by, scale * by];
  }

  /** @param {PointerEvent} event */
  function onmove(event) {
    const before = fingers.get(event.pointerId);
    if (!before) return;
    const now = local(event);
    fingers.set(event.pointerId, now);
    const [dx, dy] = [now[0] - before[0], now[1] - before[1]];
    dragged += Math.hypot(dx, dy);
    if (dragged < 6) return;
    viewport.setPointerCapture(event.pointerId);
    const other = [...fingers.values()].find((finger) => finger !== now);
    /** @param {number[]} finger */
    const apart = (finger) => Math.hypot(finger[0] - other[0], finger[1] - other[1]) || 1;
    if (other) zoomAbout(other, apart(now) / apart(before));
    else [x, y] = [x + dx, y + dy];
    view.steered = true;
    show(false);
  }

  /** @param {WheelEvent} event */
  function onwheel(event) {
    event.preventDefault();
    zoomAbout(
      local(event),
      Math.exp(-clamp(event.deltaY, -100, 100) * (event.ctrlKey ? 0.01 : 0.002)),
    );
    view.steered = true;
    show(false);
  }

  viewport.addEventListener("pointerdown", (event) => {
    if (event.isPrimary) fingers.clear();
    if (!event.button) fingers.set(event.pointerId, local(event));
    dragged = 0;
  });
  viewport.addEventListener("pointermove", onmove);
  for (const end of /** @type {const} */ (["pointerup", "pointercancel", "pointerleave"])) {
    viewport.addEventListener(end, (event) => fingers.delete(event.pointerId));
  }
  viewport.addEventListener(
    "click",
    (event) => event.detail && dragged >= 6 && event.stopPropagation(),
    true,
  );
  viewport.addEventListener("wheel", onwheel, { passive: false });

  const view = {
    /** Whether the player has chosen what is in view. */
    steered: false,

    /**
     * The scale at which a box of squares would just fit.
     * @param {Box} box
     */
    scaleFor([left, top, right, bottom]) {
      const { width, height } = room();
      return Math.min(width / (right - left), height / (bottom - top)) / SQUARE;
    },

    /**
     * Look at a box; but sooner at more of the `whole` around it than at blank paper.
     * @param {Box} box
     */
    centre(box, wanted = scale, glide = true, whole = box) {
      const clearing = room();
      scale = clamp(wanted, FURTHEST, NEAREST);
      [x, y] = [
        [clearing.left, clearing.width],
        [clearing.top, clearing.height],
      ].map(([start, length], axis) => {
        const half = Math.min(length / SQUARE / scale, whole[axis + 2] - whole[axis]) / 2;
        const focus = clamp(
          (box[axis] + box[axis + 2]) / 2,
          whole[axis] + half,
          whole[axis + 2] - half,
        );
        return Math.round(start + length / 2 - focus * SQUARE * scale);
      });
      show(glide);
    },

    /** @param {Square} square */
    sees([column, row]) {
      const { left, top, width, height } = room();
      const [u, v] = [
        x + (column + 0.5) * SQUARE * scale - left,
        y + (row + 0.5) * SQUARE * scale - top,
      ];
      return u > 0 && v > 0 && u < width && v < height;
    },

    /** @param {MouseEvent} event */
    squareAt(event) {
      const { left, top, width } = world.getBoundingClientRect();
      return [event.clientX - left, event.clientY - top].map((far) => Math.floor(far / width));
    },

    /** @param {number} dx @param {number} dy */
    pan(dx, dy) {
      [x, y, view.steered] = [x - dx * 80, y - dy * 80, true];
      show(true);
    },

    /** @param {number} factor */
    zoom(factor) {
      const { left, top, width, height } = room();
      zoomAbout([left + width / 2, top + height / 2], factor);
      view.steered = true;
      show(true);
    },
  };
  return view;
}

/** @param {Square[]} squares @param {number} margin */
export function boxAround(squares, margin) {
  const [xs, ys] = [0, 1].map((axis) => squares.map((square) => square[axis]));
  return [
    Math.min(...xs) - margin,
    Math.min(...ys) - margin,
    Math.max(...xs) + 1 + margin,
    Math.max(...ys) + 1 + margin,
  ];
}

/** @param {Box} box */
export const corners = ([left, top, right, bottom]) => [
  [left, top],
  [right - 1, bottom - 1],
];
/** @param {Square} square */
export const middle = ([column, row]) => [(column + 0.5) * SQUARE, (row + 0.5) * SQUARE];
/** @param {Square} square */
export const placed = (square) => `translate(${middle(square).join("px, ")}px)`;
