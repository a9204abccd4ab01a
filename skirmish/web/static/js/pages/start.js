// The first page: a new crawl on the left, and saved games and warbands on the right.

import { get, page, post } from "../api.js";
import { dice } from "../dice.js";
import { button, fill, h } from "../dom.js";
import { ask } from "../forms.js";
import { newCrawl } from "../start/new_crawl.js";
import { counted, ending } from "../words.js";

function savedGames(games, onremoved) {
  function row({ name, revision, place, party, turn, outcome, winner, saved_at }) {
    const when = new Date(saved_at * 1000).toLocaleDateString("en-GB", { day: "numeric", month: "short" });
    const warning = h("p", "A warband that is in it comes home as it set out. A backup is kept.");
    const abandon = () => ask(`Tear out ${name}?`, "Tear it out", () => post("game/abandon", { name }, { revision }).then(onremoved), warning);
    return h(
      "li",
      h("a", { href: page("play", { name }) }, h("b", name), h("small", `${party} in ${place} · ${when}`)),
      outcome ? h("span.stamp", { class: outcome }, ending({ outcome, winner })) : h("span.pen", `turn ${turn}`),
      button("×", abandon, { class: "quiet", "aria-label": `Abandon ${name}` }),
    );
  }
  if (!games.length) return h("p.empty", "Nothing here yet. A game is saved at every click, and waits on this page for your return.");
  return h("ul.entries", games.map(row));
}

function warbands(bands) {
  const row = ({ name, figures, cv, gold, adventures, game, campaign }) =>
    h(
      "li",
      h("a", { href: page("warband", { name }) }, h("b", name), h("small", `${counted(figures, "figure")}, ${cv} CV, ${gold} gold · ${counted(adventures, "adventure")}`)),
      game ? h("span.pen", "away") : campaign && h("a.pen", { href: page("campaign", { name }), "aria-label": `${name} on campaign` }, "on campaign"),
    );
  if (!bands.length) return h("p.empty", "A warband keeps its gold, its scars and its dead from one crawl to the next. You have none so far.");
  return h("ul.entries", bands.map(row));
}

export default async function start({ warband }, signal) {
  const catalogue = await get("catalogue");
  const [left, right] = [h("div.leaf.squared"), h("div.leaf.ruled")];
  const title = h("header.title", h("h1", "Skirmish"), dice({ dice: [1, 3], sides: 6, target: 1 }), h("p", "Dungeon crawls for one player, two pens and a pad of squared paper."));

  async function list() {
    const [games, bands] = await Promise.all([get("games"), get("warbands")]);
    fill(left, h("div.column", title, newCrawl(catalogue, bands, games, warband, signal)));
    fill(
      right,
      h("h2", "Saved games"),
      savedGames(games, list),
      h("h2", "Warbands"),
      warbands(bands),
      h("div.actions", h("a.button", { href: page("found") }, "Found or import a warband")),
      h("h2", "Maps"),
      h("div.actions", h("a.button", { href: page("dungeon") }, "Roll, print or import a dungeon")),
      h("footer", "Unofficial. It follows Two Hour Wargames' Warrior Heroes: Armies and Adventures as players have reported it, with house rules of its own."),
    );
  }

  await list();
  return { title: "A new crawl", leaves: [left, right] };
}
