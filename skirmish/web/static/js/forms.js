// Fields, and forms that are sent once and show their own errors.

import { fill, h } from "./dom.js";
import { card, sentence } from "./notices.js";

export const field = (label, control) => h("label.field", h("span", label), control);
export const input = (name, value = "", more = {}) => h("input", { name, value, autocomplete: "off", ...more });
export const number = (name, value, more = {}) => input(name, value, { type: "number", min: 0, required: true, ...more });
export const submit = (label) => h("button.primary", label);

/** `choices` are pairs of a value and its label. */
export function select(name, choices, chosen) {
  return h("select", { name }, choices.map(([value, label]) => h("option", { value, selected: value === chosen }, label)));
}

/** `send` is given the values by name. If it fails, they stay as they were typed. */
export function form(send, ...content) {
  const fault = h("p.fault", { role: "alert" });
  async function onsubmit(event) {
    event.preventDefault();
    if (element.ariaBusy) return;
    element.ariaBusy = "true";
    fill(fault);
    try {
      await send(Object.fromEntries(new FormData(element, event.submitter)));
    } catch (error) {
      fill(fault, sentence(error.message)).scrollIntoView({ block: "nearest" });
    } finally {
      element.ariaBusy = null;
    }
  }
  const element = h("form", { onsubmit }, content, fault);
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
