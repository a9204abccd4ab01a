// Looking things up: a search and its sections on the left, and what is found on the right.

import { get, page } from "../api.js";
import { button, grid, h, refill } from "../dom.js";
import { input } from "../forms.js";
import { BASES, capital } from "../words.js";

/** @type {Record<string, string>} */
const SECTIONS = {
  rule: "Rules",
  army: "Armies",
  monster: "Monsters",
  spell: "Spells",
  item: "Items",
  weapon: "Weapons",
  power: "Powers",
  action: "Actions",
  tactic: "Tactics",
  condition: "Conditions",
  kin: "Kin",
  profession: "Professions",
  attribute: "Attributes",
  injury: "Injuries",
  "spell to learn": "Spells to learn",
  perk: "Perks",
};
/** @type {Record<Api.Basis, string>} */
const STAMPS = { R: "reported", I: "inferred", H: "house rule" };
const AT_A_TIME = 30;

/** @param {string} text */
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();

/** @param {Api.EntryReply} entry */
const indexed = (entry) => ({
  entry,
  name: plain(entry.name),
  words: plain(
    [entry.name, entry.section, entry.text, entry.facts, entry.table, entry.see].join(" "),
  ),
});

/**
 * The very name comes first, then names that have the words, and then whatever mentions them.
 * @param {ReturnType<typeof indexed>[]} index
 * @param {string} query
 */
function search(index, query) {
  const wanted = plain(query).split(/\s+/);
  /** @param {string} text */
  const has = (text) => wanted.every((word) => text.includes(word));
  /** @param {{ name: string }} each */
  const rank = ({ name }) => Number(name === plain(query)) + Number(has(name));
  return index
    .filter(({ words }) => has(words))
    .sort((a, b) => rank(b) - rank(a))
    .map(({ entry }) => entry);
}

/**
 * A monster's powers and an item's actions are explained in place.
 * @param {Api.EntryReply} entry
 * @param {Map<string, string>} explained
 */
function entryCard({ section, name, text, basis, facts, table, see }, explained) {
  /** @param {string} q */
  const link = (q, words = q) => h("a", { href: page("lookup", { q }) }, words);
  const others = [...new Set(see)];
  const told = ["spell", "action"].includes(section) ? [] : others.filter((q) => explained.has(q));
  /** @param {string} cell */
  const named = (cell) => others.find((q) => cell === q || cell.endsWith(`× ${q}`));
  const rows = table.map((row) =>
    row.map((cell) => (named(cell) ? link(named(cell), cell) : cell)),
  );
  const links = table.length ? [] : others.filter((q) => !told.includes(q)).map((q) => link(q));
  return h(
    "article.entry",
    h(
      "header",
      h("h2", capital(name), " ", h("small", section)),
      h("span.stamp", { class: basis, title: BASES[basis] }, STAMPS[basis]),
    ),
    facts.length > 0 && h("p.facts", facts.join(" · ")),
    text && h("p", text),
    h("div.scrolls", grid(rows)),
    told.map((q) => h("p.explained", link(q), ": ", explained.get(q))),
    links.length > 0 && h("p.see", links),
  );
}

/** @param {Record<string, string>} given */
export default async function lookup(given) {
  const order = Object.keys(SECTIONS);
  const entries = await get("lookup");
  const index = entries
    .sort((a, b) => order.indexOf(a.section) - order.indexOf(b.section))
    .map(indexed);
  const sections = [...new Set(entries.map((entry) => entry.section))];
  const powers = entries.filter(
    (each) => !["rule", "army", "monster", "weapon"].includes(each.section),
  );
  const explained = new Map(
    powers.map(({ name, text, facts }) => [name, `${text} ${facts.join(" · ")}`]),
  );
  const box = input(null, given.q, {
    type: "search",
    "aria-label": "Search",
    placeholder: "Such as troll, dazzle or melee",
    oninput: () => show(null),
  });
  const [chips, results] = [h("div.chips.sections"), h("div.column")];
  let section = given.in;

  /** @param {string} chosen */
  function show(chosen, most = AT_A_TIME) {
    section = chosen;
    const found = search(index, box.value);
    /** @param {string} [id] */
    const within = (id) => found.filter((entry) => !id || entry.section === id);
    /** @param {string} id @param {string} label */
    const chip = (id, label) =>
      within(id).length > 0 &&
      button([label, " ", h("small", within(id).length)], () => show(id), {
        "aria-pressed": String(id === (section ?? null)),
        "data-key": label,
      });
    refill(
      chips,
      chip(null, "All"),
      sections.map((id) => chip(id, SECTIONS[id] ?? capital(id))),
    );
    const shown = within(section);
    const more = () => show(section, most + AT_A_TIME);
    refill(
      results,
      shown.slice(0, most).map((entry) => entryCard(entry, explained)),
      !shown.length && h("p.empty", { role: "status" }, "Nothing has those words."),
      shown.length > most &&
        button(`Show more of the other ${shown.length - most}`, more, { "data-key": "more" }),
    );
    if (most === AT_A_TIME) results.parentElement?.scrollTo(0, 0);
    if (box.isConnected)
      history.replaceState(null, "", page("lookup", { q: box.value || null, in: section }));
  }

  show(section);
  const key = () =>
    h(
      "dl.bases",
      Object.entries(STAMPS).map(([basis, stamp]) => [
        h("dt", h("span.stamp", { class: basis }, stamp), ` (${basis})`),
        h("dd", BASES[/** @type {Api.Basis} */ (basis)]),
      ]),
    );
  const wide = matchMedia("(min-width: 861px) and (pointer: fine)").matches;
  requestAnimationFrame(() => {
    if (wide) box.focus();
    else
      chips
        .querySelector('[aria-pressed="true"]')
        ?.scrollIntoView({ block: "nearest", inline: "center" });
  });
  return {
    title: "Look it up",
    leaves: [
      h(
        "div.leaf.ruled.asking",
        h("h1", "Look it up"),
        box,
        chips,
        h("details", { open: wide }, h("summary", "What the stamps mean"), key()),
      ),
      h("div.leaf.squared.entries-found", results),
    ],
  };
}
