// Choosing the bot's tactics.

import { fill, h } from "../dom.js";
import { field, select } from "../forms.js";
import { capital } from "../words.js";

/** @param {string} label @param {Record<string, string>} tactics @param {string} [chosen] */
export function botField(label, tactics, chosen) {
  const list = select(
    "tactics",
    Object.keys(tactics).map((each) => [each, capital(each)]),
    chosen,
  );
  const help = h("small", tactics[list.value]);
  list.addEventListener("change", () => fill(help, tactics[list.value]));
  return h("div.setting", field(label, list), help);
}
