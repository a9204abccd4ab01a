// What a simulation's first contender is compared with: the same, but for one thing.

import { post } from "../api.js";
import { fill, h } from "../dom.js";
import { field, input, number, select } from "../forms.js";
import { sentence } from "../notices.js";
import { armyList, bandOf, bandOptions } from "../start/band.js";
import { capital } from "../words.js";
import { houseRules } from "./own_text.js";

/** @import { Values } from "../forms.js" */

/**
 * `read` gives what is laid over the first contender, and what over the second.
 * @typedef {{ element: unknown, read: () => Values[] }} Difference
 */

/** @param {HTMLSelectElement} list */
const chosenIn = (list) => list.selectedOptions[0].text.slice(0, 100);

/**
 * @param {string} label
 * @param {HTMLSelectElement} first
 * @param {unknown} options
 * @param {(value: string) => Values} change
 * @returns {Difference}
 */
function another(label, first, options, change) {
  const list = h("select", options);
  if (list.value === first.value) list.selectedIndex = (list.selectedIndex + 1) % list.length;
  const read = () => [{ label: chosenIn(first) }, { label: chosenIn(list), ...change(list.value) }];
  return { element: field(label, list), read };
}

/** @param {Api.CatalogueReply} catalogue @returns {Difference} */
function otherRules(catalogue) {
  const rules = houseRules(catalogue);
  function read() {
    if (!Object.values(rules.read()).some(Boolean))
      throw new Error("type the house rules, or choose their file");
    return [{ label: "As it is" }, { label: "With the house rules", ...rules.read() }];
  }
  return { element: rules.element, read };
}

/** @param {Values} band @returns {Promise<Difference>} */
async function otherKit(band) {
  const { ours } = await post("odds/sides", {}, { ours: band });
  const rows = ours.map(({ figure }) => ({
    name: figure.name,
    boxes: {
      weapons: input(null, figure.weapons.join(", ")),
      ac: number(null, figure.ac, { max: 8 }),
      traits: input(null, figure.traits.join(", ")),
    },
  }));
  const list = select(
    null,
    rows.map(({ name }, n) => [n, name]),
  );
  const sheets = rows.map(({ boxes }) =>
    h(
      "div.kit",
      field("Weapons", boxes.weapons),
      field("AC", boxes.ac),
      field("Traits and kit", boxes.traits),
    ),
  );
  const changed = () =>
    rows.filter(({ boxes }) => Object.values(boxes).some((box) => box.value !== box.defaultValue));
  const note = h("small");
  function show() {
    for (const [n, sheet] of sheets.entries()) sheet.hidden = n !== list.selectedIndex;
    const names = changed().map(({ name }) => name);
    fill(
      note,
      names.length ? `Changed: ${names.join(", ")}.` : "Change as many figures as you like.",
    );
  }
  function read() {
    if (!changed().length) throw new Error("change a figure's weapons, armour or kit first");
    const kit = changed().map(({ name, boxes: { weapons, ac, traits } }) => [
      name,
      { weapons: weapons.value, ac: Number(ac.value), traits: traits.value },
    ]);
    return [{ label: "As they are" }, { label: "With the new kit", kit: Object.fromEntries(kit) }];
  }
  show();
  return { element: h("div", { oninput: show }, field("Whose?", list), sheets, note), read };
}

/**
 * @param {Api.CatalogueReply} catalogue
 * @param {Api.ListedBandReply[]} bands
 * @param {Record<"band" | "army" | "bot", HTMLSelectElement>} first
 */
export function rivalFields(catalogue, bands, { band, army, bot }) {
  /** @type {Record<string, () => Difference | Promise<Difference>>} */
  const ways = {
    Nothing: () => ({ element: null, read: () => [{}] }),
    "Another band": () =>
      another("The other band", band, bandOptions(catalogue.rosters, bands, true), (value) => ({
        party: null,
        warband: null,
        ...bandOf(value),
      })),
    "Other kit": () => otherKit(bandOf(band.value)),
    "House rules": () => otherRules(catalogue),
    "Another enemy": () =>
      another("The other enemy", army, [...armyList(catalogue.armies).options].slice(1), (id) => ({
        army: id,
      })),
    "Other tactics": () =>
      another(
        "The other bot",
        bot,
        Object.keys(catalogue.tactics).map((value) => h("option", { value }, capital(value))),
        (tactics) => ({ tactics }),
      ),
  };
  const list = select(
    null,
    Object.keys(ways).map((way) => [way, way]),
  );
  const more = h("div");
  /** @type {Promise<Difference>} */
  let difference;
  function adopt() {
    const mine = Promise.resolve(ways[list.value]());
    difference = mine;
    mine
      .then(
        ({ element }) => element,
        (error) => h("p.fault", sentence(error.message)),
      )
      .then((shown) => mine === difference && fill(more, shown));
  }
  list.addEventListener("change", adopt);
  band.addEventListener("change", () => list.value === "Other kit" && adopt());
  adopt();
  return {
    element: [field("Compare with", list), more],
    read: async () => (await difference).read(),
  };
}
