// Fields, and forms that are sent once and show their own errors.

import { fill, h } from "./dom.js";
import { card, complain, sentence } from "./notices.js";

/** @typedef {Record<string, any>} Values What a form holds, by name: text and files. */

/** @param {string} label @param {unknown} control */
export const field = (label, control) => h("label.field", h("span", label), control);
/** @param {string} name @param {unknown} [value] */
export const input = (name, value = "", more = {}) =>
  h("input", { name, value, autocomplete: "off", ...more });
/** @param {string} name @param {unknown} value */
export const number = (name, value, more = {}) =>
  input(name, value, { type: "number", min: 0, required: true, ...more });
export const seedField = () =>
  field("Seed", input("seed", "", { type: "number", min: 0, placeholder: "drawn for you" }));
/** @param {unknown} label */
export const submit = (label) => h("button.primary", label);

/**
 * `choices` are pairs of a value and its label.
 * @param {string} name
 * @param {unknown[][]} choices
 * @param {unknown} [chosen]
 */
export function select(name, choices, chosen) {
  return h(
    "select",
    { name },
    choices.map(([value, label]) => h("option", { value, selected: value === chosen }, label)),
  );
}

/** @param {HTMLElement} control */
const labelOf = (control) => control.closest(".field")?.firstChild.textContent;

/**
 * In place of the browser's own words, which it cannot show for a field that is folded away.
 * @param {HTMLInputElement} control
 */
export function faultOf(control) {
  const { type, min, max } = control;
  if (type === "radio") return "choose one from the list";
  const range = max ? ` from ${min} to ${max}` : min && `, ${min} or more`;
  const fault = type === "number" ? `give a whole number${range}` : "this must be filled in";
  return `${labelOf(control)}: ${fault}`;
}

/**
 * The field that a complaint begins by naming.
 * @param {HTMLFormElement} form
 * @param {string} words
 */
function blamed(form, words) {
  /** @param {string} label */
  const names = (label) =>
    [`${label}:`, `the ${label} is`].some((start) =>
      words.toLowerCase().startsWith(start.toLowerCase()),
    );
  const controls = /** @type {HTMLElement[]} */ ([...form.elements]);
  return controls.find((control) => labelOf(control) && names(labelOf(control)));
}

/**
 * `send` is given the values by name. If it fails, they stay as they were typed.
 * @param {(values: Values) => unknown} send
 * @param {...unknown} content
 */
export function form(send, ...content) {
  const fault = h("p.fault.wide", { role: "alert" });

  /** @param {string} words @param {HTMLElement} control @param {HTMLElement} submitter */
  function explain(words, control, submitter) {
    for (let fold = control?.closest("details"); fold; fold = fold.parentElement.closest("details"))
      fold.open = true;
    (
      control?.closest(".numbers, .setting") ??
      control?.closest(".field") ??
      submitter?.closest(".actions") ??
      element.lastChild
    ).after(fault);
    control?.focus();
    fill(fault, sentence(words)).scrollIntoView({ block: "nearest" });
  }

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (element.ariaBusy) return;
    /** @type {HTMLInputElement} */
    const bad = element.querySelector(":is(input, select, textarea):invalid");
    if (bad) return explain(faultOf(bad), bad, event.submitter);
    element.ariaBusy = "true";
    element.append(fill(fault));
    try {
      await send(Object.fromEntries(new FormData(element, event.submitter)));
    } catch (error) {
      if (element.isConnected)
        explain(error.message, blamed(element, error.message), event.submitter);
      else complain(error);
    } finally {
      element.ariaBusy = null;
    }
  }
  const element = h(
    "form",
    { onsubmit, oninput: () => fill(fault), novalidate: true },
    content,
    fault,
  );
  return element;
}

/**
 * A form on a card, which closes once it has been sent.
 * @param {string} title
 * @param {string} verb
 * @param {(values: Values) => unknown} send
 * @param {...unknown} content
 */
export function ask(title, verb, send, ...content) {
  /** @param {Values} values */
  const sendAndClose = async (values) => {
    await send(values);
    dialog.close();
  };
  const dialog = card(title, form(sendAndClose, content, h("div.actions", submit(verb))));
  return dialog;
}

/**
 * The values that differ from what the form began with.
 * @param {Values} values
 * @param {Values} before
 */
export const changed = (values, before) =>
  Object.fromEntries(
    Object.entries(values).filter(([key, value]) => key in before && value !== String(before[key])),
  );
