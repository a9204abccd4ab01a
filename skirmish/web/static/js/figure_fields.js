// The fields of a figure's stat line, for changing it in a game or in a warband.

import { h } from "./dom.js";
import { field, input, number, select } from "./forms.js";

/** @import { Values } from "./forms.js" */

/** @type {[keyof Api.FigureReply, string][]} */
const NUMBERS = [
  ["rep", "Rep"],
  ["hardiness", "Hardiness"],
  ["ac", "AC"],
  ["move", "Move"],
  ["ss", "Standing"],
  ["cv", "CV"],
];
const CLASSES = ["Melee", "Missile", "Mtd Melee", "Mtd Missile"].map((name) => [name, name]);

/** @param {Api.FigureReply} figure */
export function figureValues(figure) {
  const numbers = Object.fromEntries(NUMBERS.map(([key]) => [key, figure[key]]));
  const [weapons, traits] = [figure.weapons.join(", "), figure.traits.join(", ")];
  return {
    ...numbers,
    name: figure.name,
    class: figure.class,
    star: figure.star ? "yes" : "no",
    weapons,
    traits,
  };
}

/** @param {Values} values */
export function figureFields(values) {
  /** @param {string} label @param {string} name */
  const wide = (label, name) => h("div.wide", field(label, input(name, values[name])));
  return [
    field("Class", select("class", CLASSES, values.class)),
    field(
      "A Star?",
      select(
        "star",
        [
          ["yes", "Yes"],
          ["no", "No"],
        ],
        values.star,
      ),
    ),
    wide("Name", "name"),
    h(
      "div.wide.numbers",
      NUMBERS.map(([key, label]) => field(label, number(key, values[key]))),
    ),
    wide("Weapons, with commas between", "weapons"),
    wide("Traits and kit", "traits"),
  ];
}
