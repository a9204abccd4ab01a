// Packs: adding one on the left, and those that have been added on the right.

import { get, page, post, reopen, upload } from "../api.js";
import { button, h } from "../dom.js";
import { ask, field, form, submit } from "../forms.js";
import { toast } from "../notices.js";
import { capital } from "../words.js";

/** @import { Values } from "../forms.js" */

const MOST_MB = 20;

/** @param {Values} values */
async function add({ file }) {
  if (!file.size) throw new Error(file.name ? `${file.name} is empty` : "choose a file");
  if (file.size > MOST_MB * 1e6) throw new Error(`that is over the limit of ${MOST_MB} MB`);
  const { name, replaced, bands, warnings } = await upload("packs", { filename: file.name }, file);
  const news = [
    `${replaced ? "Updated" : "Added"} the pack “${name}”`,
    bands.length > 0 && `brought up to date: ${bands.join(", ")}`,
    ...warnings,
  ];
  toast(news.filter(Boolean).join("; "), warnings.length > 0);
  reopen();
}

/** @param {string} name */
function remove(name) {
  const send = () => post("packs/remove", {}, { name }).then(reopen);
  const words =
    "Saved games and warbands keep what they need of it. For 30 days it can be put back " +
    "from “Lost something?”.";
  ask(`Remove ${name}?`, "Remove it", send, h("p", words));
}

/** @param {Api.PackReply} pack @param {Api.CatalogueReply} catalogue */
function entry(pack, { scenarios, rosters, armies }) {
  /**
   * @param {string} label
   * @param {string} key
   * @param {string[]} ids
   * @param {{ id: string, name?: string, title?: string }[]} known
   */
  function links(label, key, ids, known) {
    const own = known.filter(({ id }) => ids.includes(id));
    return (
      own.length > 0 && [
        h("dt", label),
        h(
          "dd",
          own.map(({ id, name, title }) =>
            h("a", { href: page("new", { [key]: id }) }, capital(title ?? name)),
          ),
        ),
      ]
    );
  }
  const { name } = pack;
  return h(
    "section.pinned.pack",
    h(
      "header",
      h("h3", name),
      button("×", () => remove(name), { class: "quiet", "aria-label": `Remove ${name}` }),
    ),
    pack.text && h("p.faint", pack.text),
    h(
      "dl",
      links("Scenarios", "scenario", pack.scenarios, scenarios),
      links("Bands", "party", pack.rosters, rosters),
      links("Armies", "army", pack.armies, armies),
      links("Rules", "pack", pack.has_rules ? [name] : [], [{ id: name, name: "Use in any game" }]),
      pack.needs.length > 0 && [h("dt", "Needs"), h("dd", pack.needs.join(", "))],
    ),
  );
}

export default async function packs() {
  const catalogue = await get("catalogue");
  const adding = form(
    add,
    field("A pack or a file", h("input", { type: "file", name: "file" })),
    h("div.actions", submit("Add it")),
  );
  const left = h(
    "div.column",
    h("header", h("a.back", { href: page(""), "aria-label": "First page" }, "‹"), h("h1", "Packs")),
    h(
      "section.pinned",
      h("h2", "Add a pack"),
      h(
        "p.faint",
        "A zip of monsters, spells, items and adventures; or a single roster, army list, " +
          "scenario or rules file. It is checked and played a little first. Add it again to " +
          "update it.",
      ),
      adding,
    ),
    h("p", "A pack changes no game that uses nothing of it."),
    h("p", "To write your own, begin with ", h("code", "skirmish pack new"), " in a terminal."),
  );
  const right = h(
    "div.leaf.ruled",
    h("h2", "Your packs"),
    catalogue.warnings.map((words) => h("p.fault", words)),
    catalogue.packs.map((pack) => entry(pack, catalogue)),
    !catalogue.packs.length && h("p.empty", "You have none so far."),
  );
  return { title: "Packs", leaves: [h("div.leaf.squared", left), right] };
}
