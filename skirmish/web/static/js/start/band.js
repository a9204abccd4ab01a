// The lists of who can go in, and of whom they can meet.

import { h } from "../dom.js";
import { select } from "../forms.js";

/** @param {Api.ArmyReply[]} armies @param {string} [chosen] */
export const armyList = (armies, chosen) =>
  select(
    "army",
    [
      ["", "The usual enemy"],
      ...armies.map(({ id, name }) => [id, name]),
      ["random", "Dice for it"],
    ],
    chosen,
  );

/**
 * A band that is away cannot set out, but it can be studied.
 * @param {Api.RosterReply[]} rosters
 * @param {Api.ListedBandReply[]} bands
 */
export function bandOptions(rosters, bands, studying = false) {
  const own = bands.map(({ name, cv, game }) =>
    h(
      "option",
      { value: `warband:${name}`, "data-cv": cv, disabled: game !== null && !studying },
      `${name} (${game === null || studying ? `${cv} CV` : "away"})`,
    ),
  );
  const bundled = rosters.map(({ id, name, cv }) =>
    h("option", { value: `party:${id}`, "data-cv": cv }, `${name} (${cv} CV)`),
  );
  return [
    own.length > 0 && h("optgroup", { label: "Your warbands" }, own),
    h("optgroup", { label: studying ? "Rosters" : "For one crawl" }, bundled),
  ];
}

/**
 * Choose the band that an address names, or else the `usual` one.
 * @param {HTMLSelectElement} list
 * @param {Record<string, string>} given
 * @param {string} usual
 */
export function chooseBand(list, { warband, party }, usual) {
  const wanted = warband ? `warband:${warband}` : `party:${party}`;
  list.value = [...list.options].some(({ value, disabled }) => value === wanted && !disabled)
    ? wanted
    : usual;
}

/**
 * The list's value, as a request has it.
 * @param {string} value
 */
export function bandOf(value) {
  const colon = value.indexOf(":");
  return value ? { [value.slice(0, colon)]: value.slice(colon + 1) } : {};
}

/** @param {string} stem @param {Api.ListedGameReply[]} games */
export function freshName(stem, games) {
  let number = 1;
  while (games.some((game) => game.name.toLowerCase() === `${stem}-${number}`)) number++;
  return `${stem}-${number}`;
}
