// The squared paper and what is inked on it. The server draws the map, as it does for print.

import { calm, svg } from "../dom.js";
import { SQUARE } from "./camera.js";

/** @import { Box } from "./camera.js" */

/** Squares of paper around what is drawn. */
const MARGIN = 120;
const DRYING = 600;

/** @param {SVGElement} path @param {Box} box */
function rule(path, box) {
  const [left, top, right, bottom] = box.map(
    (edge, n) => (edge + (n < 2 ? -MARGIN : MARGIN)) * SQUARE,
  );
  let d = "";
  for (let x = left; x <= right; x += SQUARE) d += `M${x} ${top}V${bottom}`;
  for (let y = top; y <= bottom; y += SQUARE) d += `M${left} ${y}H${right}`;
  path.setAttribute("d", d);
}

/**
 * A layer that keeps the strokes it has already, so that only fresh ink is seen to appear.
 * @param {string} name
 */
function layer(name) {
  const group = svg(`g.${name}`);
  /** @type {Map<string, Element>} */
  let strokes = new Map();
  /** @param {string} markup @param {boolean} gently */
  function draw(markup, gently) {
    const draft = svg("g");
    draft.innerHTML = markup;
    const wanted = new Map([...draft.children].map((stroke) => [stroke.outerHTML, stroke]));
    for (const [key, stroke] of strokes) {
      if (wanted.has(key)) continue;
      if (gently) setTimeout(() => stroke.remove(), DRYING);
      else stroke.remove();
    }
    let previous = null;
    for (const [key, stroke] of wanted) {
      const kept = strokes.get(key);
      if (kept) wanted.set(key, kept);
      else if (previous) previous.after(stroke);
      else group.prepend(stroke);
      if (!kept && gently && stroke.tagName !== "use") stroke.animate({ opacity: [0, 1] }, DRYING);
      previous = kept ?? stroke;
    }
    strokes = wanted;
  }
  return { group, draw };
}

export function paper() {
  const [hatch, ground, ink] = [svg("g", { id: "hatch" }), layer("ground"), layer("ink")];
  const ruling = svg("path.ruling");
  /** @type {number} */
  let level = null;
  return {
    element: svg(
      "svg.paper",
      { "aria-hidden": "true" },
      svg("defs", hatch),
      ground.group,
      ruling,
      ink.group,
    ),
    /** @param {Api.DrawingReply} drawing @param {number} onLevel */
    draw(drawing, onLevel) {
      const gently = level === onLevel && !calm();
      level = onLevel;
      if (!hatch.firstChild) hatch.innerHTML = drawing.hatch;
      rule(ruling, drawing.box ?? [0, 0, 0, 0]);
      ground.draw(drawing.ground, gently);
      ink.draw(drawing.ink, gently);
    },
  };
}
