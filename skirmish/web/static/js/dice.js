// Dice, drawn as dice.

import { h, svg } from "./dom.js";

const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/**
 * A die that counts is inked in, so that it stands out without colour.
 * @param {number} face
 * @param {{ sides?: number, counts?: boolean }} [how]
 */
export function die(face, { sides = 6, counts = false } = {}) {
  const marks =
    sides === 6
      ? [
          svg("rect", { x: 1, y: 1, width: 18, height: 18, rx: 4 }),
          PIPS[face].map((n) =>
            svg("circle", { cx: 5.6 + 4.4 * (n % 3), cy: 5.6 + 4.4 * Math.floor(n / 3), r: 1.8 }),
          ),
        ]
      : [
          svg("path", { d: "M10 .5l8.6 4.7v9.6L10 19.5l-8.6-4.7V5.2z" }),
          svg("text", { x: 10, y: 14 }, String(face)),
        ];
  return svg(
    "svg.die",
    { viewBox: "0 0 20 20", class: counts && "counts", "aria-hidden": "true" },
    marks,
  );
}

/** @param {Api.DiceReply} roll */
export function dice({ dice: faces, sides, target = 0 }) {
  const drawn = faces.map((face) => die(face, { sides, counts: face <= target }));
  return h("span.dice", { role: "img", "aria-label": faces.join(", ") }, drawn);
}
