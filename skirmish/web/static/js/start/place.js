// Choosing a dungeon: a generator with its settings or a file of one's own, and its stocking.

import { fill, h } from "../dom.js";
import { field, select } from "../forms.js";
import { capital } from "../words.js";
import { controls } from "./controls.js";

const MOST_BYTES = 5_000_000;
const FILES = {
  map: ["A map from a file", ".json", "The JSON that Skirmish, Watabou's One Page Dungeon or donjon exports."],
  preset: ["A preset from a file", ".toml,.txt", 'A TOML file that changes a generator, beginning like = "maze".'],
};

/** With `usual`, that is the label of a first choice which asks for no dungeon at all. */
export function placeFields({ generators, stockings }, usual) {
  const sources = [...generators.map(({ id }) => [id, capital(id)]), ...Object.entries(FILES).map(([id, [label]]) => [id, label])];
  const source = select(null, usual ? [["", usual], ...sources] : sources);
  const stocking = select(null, [["", "As usual"], ...stockings.map(({ id, name }) => [id, name]), ["none", "Nothing"]]);
  const [about, more, file] = [h("small.wide"), h("div.wide"), h("input", { type: "file" })];
  let settings;

  function adopt() {
    const [generator, own] = [generators.find(({ id }) => id === source.value), FILES[source.value]];
    settings = controls(generator?.controls ?? []);
    [file.value, file.accept] = ["", own?.[1] ?? ""];
    fill(about, generator?.description ?? own?.[2]);
    fill(more, own ? field("The file", file) : generator && h("details", h("summary", "Its settings"), h("div.fields", settings.fields)));
  }

  async function read() {
    const place = { stocking: stocking.value || null, settings: settings.read() };
    if (!FILES[source.value]) return { ...place, generator: source.value || null };
    const [chosen] = file.files;
    if (!chosen) throw new Error(`choose the ${source.value}'s file`);
    if (chosen.size > MOST_BYTES) throw new Error(`${chosen.name} is over the limit of 5 MB: the command line takes larger maps`);
    return { ...place, [source.value]: await chosen.text() };
  }

  source.addEventListener("change", adopt);
  adopt();
  return { element: h("div.fields", field("Dungeon", source), field("Stocked with", stocking), about, more), read };
}
