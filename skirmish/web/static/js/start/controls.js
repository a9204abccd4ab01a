// Fields for the settings of a mode or a generator, made from what the server says of them.

import { h } from "../dom.js";
import { field, input, number, select } from "../forms.js";
import { capital } from "../words.js";

/** @import { Values } from "../forms.js" */

/** @typedef {(control: Api.ControlReply, value: any) => [HTMLElement, () => unknown]} Kind */

/**
 * Each kind shows a value, and gives its field and a way to read it.
 * @type {Record<Api.ControlReply["kind"], Kind>}
 */
const KINDS = {
  number({ label, low, high, optional }, value) {
    const box = number(null, value, { min: low, max: high, required: !optional });
    return [field(label, box), () => (box.value === "" ? null : Number(box.value))];
  },
  row({ label, choices }, value) {
    const rows = choices.map((title, n) => [
      n + 1,
      title ? `${n + 1}. ${capital(title)}` : `${label} ${n + 1}`,
    ]);
    const list = select(null, [[0, "To suit the band"], ...rows], value);
    return [field(label, list), () => Number(list.value)];
  },
  choice({ label, choices, labels, optional }, value) {
    const list = select(
      null,
      [...(optional ? [["", "Dice for it"]] : []), ...choices.map((each, n) => [each, labels[n]])],
      value,
    );
    return [field(label, list), () => list.value || null];
  },
  several({ label, choices, labels }, value) {
    const boxes = choices.map((each) =>
      input(null, each, { type: "checkbox", checked: value?.includes(each) ?? false }),
    );
    function read() {
      const ticked = boxes.filter((box) => box.checked).map((box) => box.value);
      return boxes.every((box) => box.checked === box.defaultChecked) ? value : ticked;
    }
    return [
      h(
        "fieldset.ticks",
        h("legend", label),
        boxes.map((box, n) => h("label", box, labels[n])),
      ),
      read,
    ];
  },
  flag({ label }, value) {
    const box = input(null, "", { type: "checkbox", checked: value });
    return [h("div.ticks", h("label", box, label)), () => box.checked];
  },
  text({ label }, value) {
    const box = input(null, value, { maxlength: 100 });
    return [field(label, box), () => box.value || null];
  },
};

/**
 * The first control, the lists and what is otherwise diced for are what a player comes for.
 * @param {Api.ControlReply} control
 * @param {number} n
 */
export const leading = ({ kind, optional }, n) => n === 0 || optional || kind === "choice";

/** @param {Api.ControlReply} control @param {unknown} given */
function setting(control, given) {
  const [element, read] = KINDS[control.kind](control, given ?? control.value);
  (element.querySelector(".field > :last-child") ?? element).setAttribute(
    "aria-description",
    control.help,
  );
  return {
    control,
    read,
    element: h(
      "div.setting",
      { class: control.kind === "several" && "wide" },
      element,
      h("small", control.help),
    ),
  };
}

/**
 * `read` gives only the settings that differ from the usual, as `given` has them.
 * @param {Api.ControlReply[]} described
 * @param {Values} [given]
 */
export function controls(described, given = {}) {
  const made = described.map((control) => setting(control, given[control.key]));
  const changes = () =>
    made
      .map(({ control, read }) => ({ control, value: read() }))
      .filter(({ control, value }) => value !== null && value !== control.value);
  return {
    fields: made.map(({ element }) => element),
    read: () => Object.fromEntries(changes().map(({ control, value }) => [control.key, value])),
  };
}
