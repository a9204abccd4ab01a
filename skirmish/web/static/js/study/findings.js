// A simulation as it runs: each chance of success, narrowing, and the report's own plots.

import { fill, h, svg } from "../dom.js";
import { percent } from "../words.js";

const [WIDTH, HEIGHT] = [600, 120];
const INKS = ["blue", "red"];

/**
 * Each contender's 95% interval, from the first crawls on the left to the last on the right.
 * @param {Api.SimulationReply[]} seen
 */
function funnel(seen) {
  const { likely_runs, found } = seen.at(-1);
  const rates = found.rates.map((each) => each.success_rate);
  const reach = Math.max(0.12, found.margin / 80);
  const low = Math.max(0, Math.floor(10 * (Math.min(...rates) - reach)) / 10);
  const high = Math.min(1, Math.ceil(10 * (Math.max(...rates) + reach)) / 10);
  /** @param {number} n @param {(rate: Api.RateReply) => number} pick */
  const points = (n, pick) =>
    [{ ...seen[0], runs: 0 }, ...seen].map(({ runs, found }) => {
      const down = (high - pick(found.rates[n])) / (high - low);
      return `${(WIDTH * runs) / likely_runs},${HEIGHT * down}`;
    });
  const bands = rates.map((_, n) => {
    const [under, over] = [0, 1].map((end) => points(n, (rate) => rate.interval[end]));
    return svg(
      "g",
      { class: INKS[n] },
      svg("polygon", { points: [...over, ...under.reverse()].join(" ") }),
      svg("polyline", { points: points(n, (rate) => rate.success_rate).join(" ") }),
    );
  });
  const frame = { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, preserveAspectRatio: "none" };
  return [
    h("div.scale", h("span", percent(high)), h("span", percent(low))),
    svg("svg", { ...frame, role: "img", "aria-label": "The estimate, as it has narrowed" }, bands),
  ];
}

/** @param {Api.RateReply} rate @param {number} n */
const figure = ({ label, success_rate, interval }, n) =>
  h(
    "div.estimate",
    h("b.figure", { class: INKS[n] }, percent(success_rate)),
    h(
      "p",
      h("b", label),
      h("small", `likely ${percent(interval[0], 1)} to ${percent(interval[1], 1)}`),
    ),
  );

export function findings() {
  const [title, rates, narrowing] = [h("h2"), h("div.rates"), h("div.funnel")];
  const [plots, drawn] = [h("div"), h("div")];
  // The report's styles and the notebook's have names in common.
  plots
    .attachShadow({ mode: "open" })
    .append(
      h("link", { rel: "stylesheet", href: "css/pens.css" }),
      h("link", { rel: "stylesheet", href: "css/plots.css" }),
      drawn,
    );
  return {
    headline: [title, rates, narrowing],
    plots,
    /** @param {Api.SimulationReply[]} seen */
    show(seen) {
      const { found } = seen.at(-1);
      fill(title, found.title);
      fill(rates, found.rates.map(figure));
      fill(narrowing, funnel(seen));
      // The server has escaped its own text.
      drawn.innerHTML = found.plots;
    },
  };
}
