// A band's Combat Value and gold over its adventures, plotted on squared paper.

import { h, svg } from "../dom.js";

const [LEFT, RIGHT, TOP, FOOT] = [14, 322, 24, 88];
const MOST_LABELLED = 12;

/**
 * @param {string} title
 * @param {string} pen
 * @param {Api.PageReply[]} points
 * @param {"cv" | "gold"} key
 */
function plot(title, pen, points, key) {
  const values = points.map((point) => point[key]);
  const [low, high] = [Math.min(...values), Math.max(...values)];
  /** @param {number} n */
  const x = (n) => LEFT + ((RIGHT - LEFT) * n) / (points.length - 1);
  /** @param {number} value */
  const y = (value) =>
    high === low ? (TOP + FOOT) / 2 : FOOT - ((FOOT - TOP) * (value - low)) / (high - low);
  /** @param {number} n */
  const labelled = (n) =>
    points.length <= MOST_LABELLED || [0, points.length - 1, values.indexOf(high)].includes(n);
  /** @param {Api.PageReply} point @param {number} n */
  const mark = (point, n) =>
    svg(
      "g",
      { transform: `translate(${x(n)} ${y(point[key])})` },
      svg("title", `${point.date}: ${point.text}`),
      svg("circle", { r: labelled(n) ? 3.2 : 1.5 }),
      labelled(n) && svg("text", { y: -8 }, String(point[key])),
      key === "cv" &&
        point.adventure?.figures.some((figure) => figure.death) &&
        svg("text.red", { y: 18 }, "†"),
    );
  const line = svg("path", { d: `M${values.map((value, n) => `${x(n)} ${y(value)}`).join("L")}` });
  const drawing = svg(
    "svg",
    { viewBox: "0 0 336 110", role: "img", "aria-label": `${title}: ${values.join(", ")}` },
    line,
    points.map(mark),
  );
  return h("figure.plot", { class: pen }, h("figcaption", title), drawing);
}

/**
 * A point for the founding, for each adventure, and for the band as it now stands.
 * @param {Api.PageReply[]} ledger
 */
export function growth(ledger) {
  if (!ledger.some((entry) => entry.adventure))
    return h("p.empty", "There will be a plot here once the band has been on an adventure.");
  const points = ledger.filter((entry, n) => entry.adventure || n === 0 || n === ledger.length - 1);
  const span = h(
    "p.span.faint",
    h("span", points[0].date),
    h("span", "† a death"),
    h("span", points.at(-1).date),
  );
  return [plot("Combat Value", "blue", points, "cv"), plot("Gold", "", points, "gold"), span];
}
