// Choosing a dungeon: a generator with its settings or a file of one's own, and its stocking.

import { fill, h } from "../dom.js";
import { field, select } from "../forms.js";
import { capital } from "../words.js";
import { controls } from "./controls.js";

/** @import { Values } from "../forms.js" */

/**
 * What to begin with.
 * @typedef {object} Given
 * @property {string} [source]
 * @property {Values} [settings]
 * @property {{ name: string, text: string }} [file]
 * @property {string} [stocking]
 */

/** @typedef {{ about?: string, more?: Element, file?: HTMLInputElement, read(): Values }} Source */

const MOST_BYTES = 5_000_000;
/** @type {Record<string, string[]>} */
const FILES = {
  map: [
    "A map from a file",
    ".json,.txt,.map",
    "The JSON that Skirmish, Watabou's One Page Dungeon or donjon exports, or a map typed as text.",
  ],
  preset: [
    "A preset from a file",
    ".toml,.txt",
    'A TOML file that changes a generator, beginning like = "maze".',
  ],
};

/**
 * Each source gives what is said of it, its fields, and its part of a request.
 * @param {Api.GeneratorReply} generator
 * @param {Given} given
 */
function generated({ id, description, controls: described }, given) {
  const { fields, read } = controls(described, given?.settings);
  const more = h("details", h("summary", "Its settings"), h("div.fields", fields));
  return { about: description, more, read: () => ({ generator: id, settings: read() }) };
}

/** @param {string} kind @param {Given} given */
function uploaded(kind, given) {
  const [, accept, about] = FILES[kind];
  const file = h("input", { type: "file", accept });
  if (given?.file) {
    const held = new DataTransfer();
    held.items.add(new File([given.file.text], given.file.name));
    file.files = held.files;
  }
  async function read() {
    const [chosen] = file.files;
    if (!chosen) throw new Error(`choose the ${kind}'s file`);
    if (chosen.size > MOST_BYTES)
      throw new Error(
        `${chosen.name} is over the limit of 5 MB: the command line takes larger maps`,
      );
    return { [kind]: await chosen.text(), settings: {} };
  }
  return { about, more: field("The file", file), read, file };
}

/**
 * With `usual`, that is the label of a first choice which asks for no dungeon at all.
 * @param {Api.CatalogueReply} catalogue
 * @param {string} usual
 * @param {Given} [given]
 */
export function placeFields({ generators, stockings }, usual, given = {}) {
  /** @param {string} id */
  const own = (id) => (id === given.source ? given : null);
  /** @type {Record<string, Source>} */
  const sources = Object.fromEntries([
    ["", { read: () => ({ settings: {} }) }],
    ...generators.map((generator) => [generator.id, generated(generator, own(generator.id))]),
    ...Object.keys(FILES).map((kind) => [kind, uploaded(kind, own(kind))]),
  ]);
  const named = [
    ...generators.map(({ id }) => [id, capital(id)]),
    ...Object.entries(FILES).map(([id, [label]]) => [id, label]),
  ];
  const source = select(null, usual ? [["", usual], ...named] : named, given.source);
  const stocking = select(
    null,
    [["", "As usual"], ...stockings.map(({ id, name }) => [id, name]), ["none", "Nothing"]],
    given.stocking,
  );
  const [about, more] = [h("small.wide"), h("div.wide")];

  function adopt() {
    fill(about, sources[source.value].about);
    fill(more, sources[source.value].more);
  }

  source.addEventListener("change", adopt);
  adopt();
  return {
    element: h(
      "div.fields",
      field("Dungeon", source),
      field("Stocked with", stocking),
      about,
      more,
    ),
    stocking,
    fileName: () => sources[source.value].file?.files[0]?.name,
    /** @type {() => Promise<Values>} */
    read: async () => ({
      ...(await sources[source.value].read()),
      stocking: stocking.value || null,
    }),
  };
}
