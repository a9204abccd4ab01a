// Fields for the settings of a mode or a generator, made from what the server says of them.

import { h } from "../dom.js";
import { field, input, number, select } from "../forms.js";
import { capital } from "../words.js";

const words = (key) => capital(key.replaceAll("_", " "));

/** Each kind gives its field, and a way to read it. */
const KINDS = {
  number({ key, value, low, high, optional }) {
    const box = number(null, value, { min: low, max: high, required: !optional });
    return [field(words(key), box), () => (box.value === "" ? value : Number(box.value))];
  },
  row({ key, value, choices }) {
    const rows = choices.map((title, n) => [n + 1, title ? `${n + 1}. ${capital(title)}` : `${words(key)} ${n + 1}`]);
    const list = select(null, [[0, "To suit the band"], ...rows], value);
    return [field(words(key), list), () => Number(list.value)];
  },
  choice({ key, value, choices, optional }) {
    const list = select(null, [...(optional ? [["", "Dice for it"]] : []), ...choices.map((each) => [each, words(each)])], value);
    return [field(words(key), list), () => list.value || null];
  },
  several({ key, value, choices, optional }) {
    const boxes = choices.map((each) => input(null, each, { type: "checkbox", checked: value?.includes(each) ?? false }));
    const legend = h("legend", words(key), optional && h("small", " diced for, unless you tick any"));
    function read() {
      const ticked = boxes.filter((box) => box.checked).map((box) => box.value);
      return boxes.every((box) => box.checked === box.defaultChecked) ? value : ticked;
    }
    return [h("fieldset.ticks.wide", legend, boxes.map((box) => h("label", box, words(box.value)))), read];
  },
  flag({ key, value }) {
    const box = input(null, "", { type: "checkbox", checked: value });
    return [h("div.ticks", h("label", box, words(key))), () => box.checked];
  },
  text({ key, value }) {
    const box = input(null, value, { maxlength: 100 });
    return [field(words(key), box), () => box.value || value];
  },
};

/** The first control, the lists and what is otherwise diced for are what a player comes for. */
export const leading = ({ kind, optional }, n) => n === 0 || optional || kind === "choice";

/** `read` gives only the settings that were changed. */
export function controls(described) {
  const made = described.map((control) => [control, ...KINDS[control.kind](control)]);
  const read = () => made.map(([control, , value]) => [control, value()]).filter(([control, value]) => value !== control.value);
  return {
    fields: made.map(([, element]) => element),
    read: () => Object.fromEntries(read().map(([{ key }, value]) => [key, value])),
  };
}
