// Fields, and forms that are sent once and show their own errors.

import { fill, h } from "./dom.js";
import { card, complain, sentence } from "./notices.js";

export const field = (label, control) => h("label.field", h("span", label), control);
export const input = (name, value = "", more = {}) => h("input", { name, value, autocomplete: "off", ...more });
export const number = (name, value, more = {}) => input(name, value, { type: "number", min: 0, required: true, ...more });
export const seedField = () => field("Seed", input("seed", "", { type: "number", min: 0, placeholder: "drawn for you" }));
export const submit = (label) => h("button.primary", label);

/** `choices` are pairs of a value and its label. */
export function select(name, choices, chosen) {
  return h("select", { name }, choices.map(([value, label]) => h("option", { value, selected: value === chosen }, label)));
}

const labelOf = (control) => control.closest(".field")?.firstChild.textContent;

/** In place of the browser's own words, which it cannot show for a field that is folded away. */
export function faultOf(control) {
  const { type, min, max } = control;
  if (type === "radio") return "choose one from the list";
  const range = max ? ` from ${min} to ${max}` : min && `, ${min} or more`;
  return `${labelOf(control)}: ${type === "number" ? `give a whole number${range}` : "this must be filled in"}`;
}

/** The field that a complaint begins by naming. */
function blamed(form, words) {
  const names = (label) => [`${label}:`, `the ${label} is`].some((start) => words.toLowerCase().startsWith(start.toLowerCase()));
  return [...form.elements].find((control) => labelOf(control) && names(labelOf(control)));
}

/** `send` is given the values by name. If it fails, they stay as they were typed. */
export function form(send, ...content) {
  const fault = h("p.fault.wide", { role: "alert" });

  function explain(words, control, submitter) {
    for (let fold = control?.closest("details"); fold; fold = fold.parentNode.closest("details")) fold.open = true;
    (control?.closest(".numbers, .setting") ?? control?.closest(".field") ?? submitter?.closest(".actions") ?? element.lastChild).after(fault);
    control?.focus();
    fill(fault, sentence(words)).scrollIntoView({ block: "nearest" });
  }

  async function onsubmit(event) {
    event.preventDefault();
    if (element.ariaBusy) return;
    const bad = element.querySelector(":is(input, select, textarea):invalid");
    if (bad) return explain(faultOf(bad), bad, event.submitter);
    element.ariaBusy = "true";
    element.append(fill(fault));
    try {
      await send(Object.fromEntries(new FormData(element, event.submitter)));
    } catch (error) {
      if (element.isConnected) explain(error.message, blamed(element, error.message), event.submitter);
      else complain(error);
    } finally {
      element.ariaBusy = null;
    }
  }
  const element = h("form", { onsubmit, oninput: () => fill(fault), novalidate: true }, content, fault);
  return element;
}

/** A form on a card, which closes once it has been sent. */
export function ask(title, verb, send, ...content) {
  const sendAndClose = async (values) => {
    await send(values);
    dialog.close();
  };
  const dialog = card(title, form(sendAndClose, content, h("div.actions", submit(verb))));
  return dialog;
}

/** The values that differ from what the form began with. */
export const changed = (values, before) =>
  Object.fromEntries(Object.entries(values).filter(([key, value]) => key in before && value !== String(before[key])));
