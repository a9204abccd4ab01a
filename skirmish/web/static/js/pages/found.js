// Founding a warband: from a ready roster, around a new Star, or from the player's own figures.

import { get, page, post, upload, visit } from "../api.js";
import { recruitLists } from "../bands/figures.js";
import { fill, h } from "../dom.js";
import { field, form, input, number, select, submit } from "../forms.js";
import { toast } from "../notices.js";
import { addedRulesField } from "../start/packs.js";

/** @import { Values } from "../forms.js" */

const EXAMPLE =
  "Name, Rep, Weapons, AC, Star\nRed Maud, 5, sword, 4, yes\nOsric, 4, crossbow, 2, no";
const MOST = { import: 5, restore: 500 };

/** @param {Values} values */
async function bringIn({ name, file, pasted, pack }) {
  const content = file.name ? file : new Blob([pasted]);
  if (!content.size)
    throw new Error(file.name ? `${file.name} is empty` : "choose a file, or paste a table");
  const way = (await content.slice(0, 100).text()).includes('"skirmish warband"')
    ? "restore"
    : "import";
  if (content.size > MOST[way] * 1e6) throw new Error(`that is over the limit of ${MOST[way]} MB`);
  const band = await upload(
    `warbands/${way}`,
    {
      name: name || null,
      pack: pack || null,
      untitled: file.size ? file.name.replace(/\.\w+$/, "") : null,
    },
    content,
  );
  if (band.warnings.length) toast(band.warnings.join("; "), true);
  visit("warband", { name: band.name });
}

export default async function found() {
  const catalogue = await get("catalogue");
  const { rosters, armies } = catalogue;
  /** @param {Values} values */
  const send = async (values) => visit("warband", await post("warbands", {}, values));
  /** @param {object} [more] */
  const named = (more) =>
    field("The band's name", input("name", "", { required: true, maxlength: 60, ...more }));
  /** @param {string} title @param {string} words @param {...unknown} rest */
  const way = (title, words, ...rest) =>
    h("section.pinned", h("h2", title), h("p.faint", words), rest);

  const ready = form(
    send,
    h(
      "div.fields",
      named(),
      field(
        "Roster",
        select(
          "roster",
          rosters.map((r) => [r.id, `${r.name} (${r.cv} CV)`]),
        ),
      ),
      addedRulesField(catalogue),
    ),
    h("div.actions", submit("Found it")),
  );
  const built = form(
    (values) => visit("muster", values),
    h(
      "div.fields",
      named(),
      field("The Star's name", input("star", "", { placeholder: "rolled for you" })),
      field("Followers from", select("army", recruitLists(armies))),
      field("Combat Value in all", number("cv", 8, { min: 1 })),
      addedRulesField(catalogue),
    ),
    h("div.actions", submit("Roll them up")),
  );
  const file = h("input", { type: "file", name: "file", onchange: sayWhich });
  const pasted = h("textarea", {
    name: "pasted",
    rows: 8,
    placeholder: EXAMPLE,
    spellcheck: "false",
    wrap: "off",
    oninput: putFileAway,
  });
  const which = h("p.faint", { role: "status" });
  function sayWhich() {
    fill(
      which,
      file.files.length > 0 &&
        pasted.value &&
        `${file.files[0].name} will be read, and not the pasted table.`,
    );
  }
  function putFileAway() {
    if (file.files.length)
      fill(which, `The pasted table will be read, and not ${file.files[0].name}.`);
    file.value = "";
  }
  const brought = form(
    bringIn,
    field("Paste a table", pasted),
    field("Or choose a file", file),
    which,
    named({ required: false, placeholder: "as the roster has it" }),
    addedRulesField(catalogue),
    h("div.actions", submit("Bring them in")),
  );
  const left = h(
    "div.column",
    h(
      "header",
      h("a.back", { href: page(""), "aria-label": "First page" }, "‹"),
      h("h1", "A new warband"),
    ),
    way("Roll up heroes of your own", "A new Star and followers, each rolled or chosen.", built),
    way(
      "Take a ready roster",
      "One of the bands that come with the game or a pack, to keep as your own.",
      ready,
    ),
  );
  const about = h(
    "p",
    "Cells from a spreadsheet, a table from a blog, or a file: CSV, Excel, Markdown, " +
      "TOML, or a band that Skirmish exported. Only a name and a Rep are needed.",
  );
  return {
    title: "A new warband",
    leaves: [
      h("div.leaf.squared", left),
      h("div.leaf.ruled", h("h2", "Bring your own figures"), about, brought),
    ],
  };
}
