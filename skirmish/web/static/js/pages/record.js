// Entering an adventure that was played at a real table.

import { get, page, post } from "../api.js";
import { fill, h } from "../dom.js";
import { field, form, input, number, select, submit } from "../forms.js";
import { capital, OUTCOMES } from "../words.js";
import { advancement, spoils } from "./aftermath.js";

/** @import { Values } from "../forms.js" */

const FATES = [
  ["0", "Never went down"],
  ["1", "Went down once"],
  ["2", "Went down twice"],
  ["3", "Went down three times"],
  ["dead", "Died"],
];

/** @param {Api.BandReply} band @param {Api.MemberReply[]} party @param {number} n */
function figureFields(band, party, n) {
  const { name, star } = party[n];
  const fate = select(`fate ${n}`, star ? [...FATES, ["cheated", "Cheated death"]] : FATES);
  const foe = h("div.wide", { hidden: true }, field("Killed by", input(`foe ${n}`)));
  fate.addEventListener("change", () => (foe.hidden = fate.value !== "dead"));
  const others = party.filter((each) => each.name !== name).map(({ name }) => [name, name]);
  const listed = { placeholder: "rope, potion" };
  return h(
    "fieldset.pinned",
    h("h2", name),
    h("div.fields", field("Fate", fate), field("Kills", number(`kills ${n}`, 0)), foe),
    h(
      "details",
      h("summary", "Kit, dice and feats"),
      h(
        "div.fields",
        field("Found", input(`found ${n}`, "", listed)),
        field("Used up or lost", input(`used ${n}`, "", listed)),
        field(
          "Your dice: to advance, then for injury",
          input(`dice ${n}`, "", { placeholder: "5 2 6" }),
        ),
        field("Saved the life of", select(`saved ${n}`, [["", "Nobody"], ...others])),
        Object.entries(band.feats).map(([feat, words]) =>
          field(capital(words), number(`${feat} ${n}`, 0, { max: 100 })),
        ),
      ),
    ),
  );
}

/** @param {Api.BandReply} band @param {Api.MemberReply[]} party @param {Values} values */
function account(band, party, values) {
  /** @param {(said: (key: string) => string, name: string) => unknown[]} read */
  const each = (read) => party.flatMap(({ name }, n) => read((key) => values[`${key} ${n}`], name));
  /** @param {string} key */
  const items = (key) =>
    each((said, name) => (said(key).match(/[^,\s][^,]*/g) ?? []).map((item) => [name, item]));
  /** @param {string} text */
  const faces = (text) => (text.match(/[^\s,]/g) ?? []).map((face) => Number(face) || 0);
  return {
    revision: band.revision,
    outcome: values.outcome,
    place: values.place,
    gold: Number(values.gold),
    dead: each((said, name) => (said("fate") === "dead" ? [[name, said("foe")]] : [])),
    cheated: each((said, name) => (said("fate") === "cheated" ? [name] : [])),
    out: each((said, name) => Array(Number(said("fate")) || 0).fill(name)),
    kills: each((said, name) => [[name, Number(said("kills"))]]),
    found: items("found"),
    used: items("used"),
    dice: each((said, name) => (said("dice").trim() ? [[name, faces(said("dice"))]] : [])),
    saved: each((said, name) => (said("saved") ? [[name, said("saved")]] : [])),
    feats: each((said, name) =>
      Object.keys(band.feats).flatMap((feat) => Array(Number(said(feat))).fill([name, feat])),
    ),
  };
}

/** @param {Record<string, string>} given */
export default async function record({ name }) {
  const band = await get("warband", { name });
  const party = band.figures.filter(({ status }) => status === "active");
  const home = page("warband", { name });
  /** @param {Values} values */
  async function send(values) {
    const after = await post("warband/record", { name }, account(band, party, values));
    const { adventure: aftermath, text } = after.ledger.at(-1);
    fill(
      body,
      h(
        "div.column",
        h("section.pinned", h("h2", text), spoils({ aftermath })),
        h("section.pinned", h("h2", "What they learnt"), advancement({ aftermath })),
        h("div.actions", h("a.button.primary", { href: home }, "Back to the band")),
      ),
    );
    scrollTo(0, 0);
  }
  const outcomes = Object.entries(OUTCOMES).filter(([outcome]) => outcome !== "timeout");
  const body = h(
    "div",
    form(
      send,
      h(
        "div.pair",
        field("Outcome", select("outcome", outcomes)),
        field("Place", input("place", "the Lair", { required: true })),
        field("Gold", number("gold", 0)),
      ),
      h(
        "div.muster",
        party.map((_, n) => figureFields(band, party, n)),
      ),
      h("div.actions", submit("Enter it in the ledger")),
    ),
  );
  const header = h(
    "header",
    h("a.back", { href: home, "aria-label": name }, "‹"),
    h("h1", "At a real table", h("small", `What happened to ${band.name}?`)),
  );
  return { title: "At a real table", leaves: h("div.leaf.squared.whole", header, body) };
}
