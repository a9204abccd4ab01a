// The exact odds of a procedure between two sides, or of a table; and rolling it.

import { get, page, post } from "../api.js";
import { die } from "../dice.js";
import { button, calm, fill, grid, h } from "../dom.js";
import { faultOf, field, form, input, select, submit } from "../forms.js";
import { sentence } from "../notices.js";
import { bandOf, bandOptions } from "../start/band.js";
import { houseRules, ownText } from "../study/own_text.js";
import { procedureFields, spelt } from "../study/procedure_fields.js";
import { words } from "../table/journal.js";
import { capital, percent } from "../words.js";

/** @type {Record<string, string>} */
const USUAL = { melee: "Melee", shoot: "Shot", cast: "Spell", table: "Table" };
const MOST_ROLLS = 4;

/** @param {Api.ChartReply} chart */
function barChart({ heading, bars, notes }) {
  const top = Math.max(...bars.map(([, chance]) => chance));
  /** @param {Api.ChartReply["bars"][number]} bar */
  const row = ([label, chance, colour]) =>
    h(
      "tr",
      { class: !chance && "never" },
      h("th", { scope: "row" }, capital(label)),
      h("td", percent(chance, 1)),
      h("td", h("i", { class: colour, style: `width: ${(100 * chance) / top}%` })),
    );
  return [heading && h("h3", heading), h("table.bars", bars.map(row)), notes && h("p", notes)];
}

/** @param {Api.RulingReply} ruling */
function rolled({ title, lines, dice, result }) {
  const told = lines.filter((line) => line.rule !== "dice");
  return h(
    "li",
    h("b", capital(result)),
    h("small", title),
    told.map((line) => h("p", { title: line.detail }, words(line))),
    !told.length && h("p", `Rolled ${dice.join(", ")}.`),
  );
}

/** @param {Record<string, string>} given @param {AbortSignal} signal */
export default async function odds(given, signal) {
  const [catalogue, bands] = await Promise.all([get("catalogue"), get("warbands")]);
  const armies = catalogue.armies.map(({ id, name }) => [`army:${id}`, name]);
  /** @param {string} wanted @param {string} usual */
  function sideList(wanted, usual) {
    const lists = armies.map(([value, name]) => h("option", { value }, name));
    const list = h(
      "select",
      bandOptions(catalogue.rosters, bands, true),
      h("optgroup", { label: "Armies" }, lists),
    );
    list.value = [...list.options].some(({ value }) => value === wanted) ? wanted : usual;
    return list;
  }
  const ours = sideList(given.ours, "party:brass-dragons");
  const theirs = sideList(given.theirs, "army:undead");
  const rules = houseRules(catalogue);
  const [kinds, fields, sheet] = [h("div.chips"), h("div"), h("section.pinned.chances")];
  const rolls = h("ol.rolls", { "aria-live": "polite" });
  const own = ownText("One row a line", "table", "1-3 A cold wind\n4-5 Dripping water\n6 2d6 rats");
  const [dice, modifier] = [
    input(null, "2d6+1"),
    input(null, "", { type: "number", min: -100, max: 100, placeholder: "0" }),
  ];
  /** @type {Record<string, string>} */
  const kept = {};
  /** @type {Api.SidesReply} */
  let sides;
  /** @type {() => object} */
  let read;
  let [procedure, table, latest] = [given.procedure ?? "melee", given.table, 0];

  const between = () => ({
    ours: bandOf(ours.value),
    theirs: bandOf(theirs.value),
    ...rules.read(),
  });

  function tableFields() {
    const rulebook = sides.tables.map((id) => [id, spelt(id)]);
    const lists = armies.map(([id, name]) => [id, `Army list: ${name}`]);
    const list = select(
      null,
      [["own", "A table of my own"], ["dice", "Any dice"], ...rulebook, ...lists],
      table ?? sides.tables[0],
    );
    const more = h("div");
    function adopt() {
      table = list.value;
      fill(more, { own: own.element, dice: field("Dice", dice) }[table]);
    }
    list.addEventListener("change", adopt);
    adopt();
    read = () => {
      const how = { modifier: Number(modifier.value) };
      if (table === "own") return { arguments: how, table: own.box.value || own.box.placeholder };
      if (table.startsWith("army:"))
        return { arguments: { ...how, name: "army" }, theirs: bandOf(table) };
      return { arguments: { ...how, name: table === "dice" ? dice.value : table } };
    };
    return [field("Which table?", list), more, field("Add to the dice", modifier)];
  }

  function layOut() {
    const chosen = sides.procedures.find(({ id }) => id === procedure) ?? sides.procedures[0];
    procedure = chosen.id;
    const others = sides.procedures.filter(({ id }) => !(id in USUAL));
    const list = select(
      null,
      [
        ["", "More…"],
        ...others.map(({ id }) => [
          id,
          id.startsWith("pef") ? id.replace("pef", "PEF") : spelt(id),
        ]),
      ],
      procedure,
    );
    list.ariaLabel = "Another procedure";
    list.addEventListener("change", () => list.value && choose(list.value, "select"));
    /** @param {[string, string]} kind */
    const chip = ([id, label]) =>
      button(label, () => choose(id, "[aria-pressed=true]"), {
        "aria-pressed": String(id === procedure),
      });
    fill(kinds, Object.entries(USUAL).map(chip), list);
    pair.hidden = !chosen.parameters.some(({ key }) => key.startsWith("figure"));
    if (procedure === "table") return fill(fields, tableFields());
    const made = procedureFields(chosen, sides, kept);
    read = () => ({ arguments: made.read() });
    fill(
      fields,
      !(procedure in USUAL) && h("p.about", chosen.about.replace("FIGURE", "The first figure")),
      made.elements,
    );
  }

  /** @param {string} id @param {string} focus */
  function choose(id, focus) {
    procedure = id;
    layOut();
    /** @type {HTMLElement} */ (kinds.querySelector(focus)).focus();
    weigh();
  }

  /** Only the answer to the latest question is shown. */
  async function weigh(newSides = false) {
    const mine = ++latest;
    const current = () => mine === latest && !signal.aborted;
    sheet.ariaBusy = "true";
    try {
      if (newSides || !sides) {
        sides = null;
        const reply = await post("odds/sides", {}, between());
        if (!current()) return;
        sides = reply;
        layOut();
      }
      const address = { ours: ours.value, theirs: theirs.value, procedure, table };
      history.replaceState(null, "", page("odds", address));
      /** @type {HTMLInputElement} */
      const bad = fields.querySelector(":invalid");
      if (bad) throw new Error(faultOf(bad));
      const { title, charts, harm, warnings } = await post("odds", {}, asked());
      if (!current()) return;
      const doubts = warnings.map((each) => h("p.faint", sentence(each)));
      fill(sheet, h("h2", title), doubts, charts.map(barChart), h("div.scrolls", grid(harm)));
    } catch (error) {
      if (current()) fill(sheet, h("p.fault", { role: "alert" }, sentence(error.message)));
    }
    if (current()) sheet.ariaBusy = null;
  }

  const asked = () => ({ ...between(), procedure, ...read() });

  async function roll() {
    if (!sides) throw new Error("the two sides are not ready yet");
    rolls.prepend(rolled(await post("odds/roll", {}, asked())));
    rolls.children[MOST_ROLLS]?.remove();
    rolls.firstElementChild.scrollIntoView({
      block: "nearest",
      behavior: calm() ? "auto" : "smooth",
    });
  }

  function swap() {
    [ours.value, theirs.value] = [theirs.value, ours.value];
    [kept.doer, kept.foe] = [kept.foe, kept.doer];
    weigh(true);
  }

  const recast = { onchange: () => weigh(true) };
  const pair = h(
    "div.sides",
    recast,
    h("div.blue", field("One side", ours)),
    button("⇄", swap, { class: "quiet", "aria-label": "Swap the sides", "data-repeats": true }),
    h("div.red", field("The other", theirs)),
  );
  fields.addEventListener("change", () => weigh());
  const asking = form(
    roll,
    kinds,
    pair,
    fields,
    h("div.actions", { "data-repeats": true }, submit([die(5), " Roll it"])),
    h(
      "details",
      { ...recast, open: Boolean(rules.read().house_rules) },
      h("summary", "With house rules"),
      rules.element,
    ),
  );
  fill(sheet, h("p.waiting", "Counting every way that the dice can fall"));
  weigh();
  return {
    title: "Odds",
    leaves: [
      h(
        "div.leaf.ruled.asking",
        h("h1", "Odds", h("small", "Exact, and by the rules themselves")),
        asking,
      ),
      h("div.leaf.squared", h("div.column", rolls, sheet)),
    ],
  };
}
