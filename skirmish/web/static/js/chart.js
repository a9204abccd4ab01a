// A map that the server drew, pinned to the page. It can be enlarged and scrolled.

import { button, h } from "./dom.js";

/** @param {string} drawing @param {string} label */
export function chart(drawing, label) {
  const frame = h("div.frame", { tabindex: 0, role: "group", "aria-label": label });
  // The drawing has escaped its own text.
  frame.innerHTML = drawing;
  const zoom = button(
    "Enlarge",
    () => {
      zoom.ariaPressed = String(frame.classList.toggle("enlarged"));
    },
    { class: "zoom", "aria-pressed": "false", "data-key": "zoom" },
  );
  return h("figure.pinned.chart", frame, zoom);
}
