// What interrupts: a passing remark, and a card laid over the page.

import { button, fill, h } from "./dom.js";
import { capital } from "./words.js";

/** @typedef {{ label: string, note?: string, act: () => unknown }} Choice */

let fading = 0;

/** @param {string} text */
export const sentence = (text) => capital(text) + (/[.?!)]$/.test(text) ? "" : ".");

/** @param {string} text */
export function toast(text, trouble = false) {
  const place = document.getElementById("toast");
  fill(place, h("p", { class: trouble && "trouble", onclick: () => fill(place) }, sentence(text)));
  clearTimeout(fading);
  fading = setTimeout(() => fill(place), trouble ? 9000 : 4000);
}

/** @param {Error} error */
export const complain = (error) => toast(error.message, true);

/** @param {string} title @param {...unknown} content */
export function card(title, ...content) {
  const close = button("×", () => dialog.close(), { class: "close", "aria-label": "Close" });
  const dialog = h(
    "dialog",
    {
      "aria-label": title,
      onclose: () => dialog.remove(),
      onmousedown: (/** @type {Event} */ event) => event.target === dialog && dialog.close(),
    },
    h("div.sheet", h("h2", title), content, close),
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** @param {string} title @param {Choice[]} choices @param {...unknown} preface */
export function menu(title, choices, ...preface) {
  const buttons = choices.filter(Boolean).map(({ label, note, act }) =>
    button([h("span", label), note && h("small", note)], () => {
      dialog.close();
      act();
    }),
  );
  const dialog = card(title, preface, h("div.menu", buttons));
}
