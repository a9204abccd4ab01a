// Text of the player's own, such as house rules or a table: typed, pasted, or read from a file.

import { h } from "../dom.js";
import { field } from "../forms.js";
import { complain } from "../notices.js";
import { addedRulesField } from "../start/packs.js";

const MOST_BYTES = 1_000_000;

/**
 * The box is what counts: a file only fills it. The tab keeps it, under its `name`.
 * @param {string} label
 * @param {string} name
 * @param {string} placeholder
 */
export function ownText(label, name, placeholder) {
  const keep = () => sessionStorage.setItem(name, box.value);
  const box = h(
    "textarea",
    { name, rows: 5, placeholder, spellcheck: "false", onchange: keep },
    sessionStorage.getItem(name),
  );
  async function read() {
    const [chosen] = file.files;
    if (!chosen) return;
    if (chosen.size > MOST_BYTES) throw new Error(`${chosen.name} is over the limit of 1 MB`);
    box.value = await chosen.text();
    box.dispatchEvent(new Event("change", { bubbles: true }));
  }
  const file = h("input", {
    type: "file",
    accept: ".toml,.txt,.md,.csv,.tsv",
    "aria-label": `A file for: ${label}`,
    onchange: () => read().catch(complain),
  });
  return { box, element: h("div.own", field(label, box), file) };
}

/** @param {Api.CatalogueReply} catalogue */
export function houseRules(catalogue) {
  const own = ownText(
    "House rules: only what differs",
    "house_rules",
    "[weapons.sword]\nimpact = 5",
  );
  const element = h("div", own.element, addedRulesField(catalogue));
  const read = () => ({
    house_rules: own.box.value.trim() ? own.box.value : null,
    pack: element.querySelector("select")?.value || null,
  });
  return { element, read };
}
