// What the pages of a band, a hero and a founding all show of a figure.

import { fill, h } from "../dom.js";
import { field, select } from "../forms.js";
import { capital } from "../words.js";

/** @type {[keyof Api.FigureReply, string][]} */
export const STATS = [
  ["rep", "Rep"],
  ["hardiness", "Hard"],
  ["ac", "AC"],
  ["move", "Move"],
  ["ss", "SS"],
  ["cv", "CV"],
];

/**
 * A choice among traits, with what the chosen one does. An empty name is left to the dice.
 * @param {string} kind
 * @param {string[]} names
 * @param {string} chosen
 * @param {Record<string, string>} effects
 */
export function explained(kind, names, chosen, effects) {
  const choices = names.map((name) => [name, capital(name) || "Roll for it"]);
  const [list, words] = [select(kind, choices, chosen), h("small", effects[chosen])];
  list.addEventListener("change", () => fill(words, effects[list.value]));
  for (const option of list.options) option.title = effects[option.value] ?? "";
  return h("div.explained", field(capital(kind), list), words);
}

/** @param {Api.CatalogueReply["armies"]} armies */
export const recruitLists = (armies) => [
  ["", "Adventurers"],
  ...armies.map(({ id, name }) => [id, name]),
];
