// The squared paper and what is inked on it. The server draws the map, as it does for print.

import { calm, svg } from "../dom.js";
import { SQUARE } from "./camera.js";

const [FIRST, LAST] = [-100, 600];
const DRYING = 600;

function ruling() {
  const [from, to] = [FIRST * SQUARE, LAST * SQUARE];
  let d = "";
  for (let at = from; at <= to; at += SQUARE) d += `M${at} ${from}V${to}M${from} ${at}H${to}`;
  return svg("path.ruling", { d });
}

/** A layer that keeps the strokes it has already, so that only fresh ink is seen to appear. */
function layer(name) {
  const group = svg(`g.${name}`);
  let strokes = new Map();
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
  let level = null;
  return {
    element: svg("svg.paper", { "aria-hidden": "true" }, svg("defs", hatch), ground.group, ruling(), ink.group),
    draw(drawing, onLevel) {
      const gently = level === onLevel && !calm();
      level = onLevel;
      if (!hatch.firstChild) hatch.innerHTML = drawing.hatch;
      ground.draw(drawing.ground, gently);
      ink.draw(drawing.ink, gently);
    },
  };
}
