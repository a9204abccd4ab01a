// A list on the first page, which shows a few of its entries and can be searched for the rest.

import { button, fill, h } from "../dom.js";
import { input } from "../forms.js";

/** @typedef {{ words: string, row: () => Element }} Entry */

const [AT_FIRST, MORE] = [5, 20];

/**
 * `show` takes the entries, each of which has the `words` that find it and makes its `row`.
 * @param {string} label
 * @param {string} whenEmpty
 */
export function shelf(label, whenEmpty) {
  /** @type {Entry[]} */
  let entries = [];
  let most = AT_FIRST;
  const search = input(null, "", {
    type: "search",
    "aria-label": label,
    placeholder: label,
    oninput: () => draw(AT_FIRST),
  });
  const [list, nothing] = [h("ul.entries"), h("p.empty", { role: "status" })];
  const more = button("", () => draw(most + MORE), { class: "quiet", "data-repeats": true });

  /** @param {number} count */
  function draw(count) {
    most = count;
    const wanted = search.value.toLowerCase().split(/\s+/);
    const found = entries.filter(({ words }) =>
      wanted.every((word) => words.toLowerCase().includes(word)),
    );
    const left = found.length - most;
    fill(
      list,
      found.slice(0, most).map(({ row }) => row()),
    );
    fill(nothing, entries.length ? "None has those words." : whenEmpty).hidden = found.length > 0;
    fill(more, left > MORE ? `Show ${MORE} more of ${left}` : `Show ${left} more`).hidden =
      left <= 0;
    search.hidden = entries.length <= AT_FIRST && !search.value;
  }

  return {
    element: h("div.shelf", search, list, nothing, more),
    /** @param {Entry[]} now */
    show(now) {
      entries = now;
      draw(most);
    },
  };
}
