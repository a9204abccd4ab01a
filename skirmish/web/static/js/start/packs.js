// Choosing one of the packs that have been added.

import { field, select } from "../forms.js";

/**
 * A field called `pack`, or nothing if there are none to choose from.
 * @param {string} label
 * @param {Api.PackReply[]} packs
 * @param {string} [chosen]
 */
export const packField = (label, packs, chosen) =>
  packs.length > 0 &&
  field(label, select("pack", [["", "None"], ...packs.map(({ name }) => [name, name])], chosen));

/** @param {Api.CatalogueReply} catalogue @param {string} [chosen] */
export const addedRulesField = ({ packs }, chosen) =>
  packField(
    "Added house rules",
    packs.filter((pack) => pack.has_rules),
    chosen,
  );
