// The first page, or the choice of a new crawl, with saved games and warbands on the right.

import { get, page, post } from "../api.js";
import { dice } from "../dice.js";
import { button, fill, h } from "../dom.js";
import { ask } from "../forms.js";
import { complain, sentence } from "../notices.js";
import { newCrawl } from "../start/new_crawl.js";
import { shelf } from "../start/shelf.js";
import { contents, welcome } from "../start/welcome.js";
import { counted, UNDELETING } from "../words.js";
import lost from "./lost.js";

/** @param {Api.ListedGameReply} game @param {(game: Api.ListedGameReply) => void} abandon */
function gameEntry(game, abandon) {
  const { name, place, party, turn, saved_at } = game;
  const verdict = game.undone ? { words: "undone", won: false } : game.verdict;
  const when = new Date(saved_at * 1000).toLocaleDateString("en-GB", {
    day: "numeric",
    month: "short",
  });
  const about = `${party} in ${place} · ${when}`;
  const row = () =>
    h(
      "li",
      h("a", { href: page("play", { name }) }, h("b", name), h("small", about)),
      verdict
        ? h("span.stamp", { class: verdict.won && "success" }, verdict.words)
        : h("span.pen", `turn ${turn}`),
      button("×", () => abandon(game), { class: "quiet", "aria-label": `Abandon ${name}` }),
    );
  return { words: `${name} ${about} ${verdict?.words ?? "unfinished"}`, row };
}

/** @param {Api.ListedBandReply} band */
function bandEntry({ name, figures, cv, gold, adventures, game, campaign }) {
  const row = () =>
    h(
      "li",
      h(
        "a",
        { href: page("warband", { name }) },
        h("b", name),
        h(
          "small",
          `${counted(figures, "figure")}, ${cv} CV, ${gold} gold · ` +
            counted(adventures, "adventure"),
        ),
      ),
      game
        ? h("span.pen", "away")
        : campaign &&
            h(
              "a.pen",
              { href: page("campaign", { name }), "aria-label": `${name} on campaign` },
              "on campaign",
            ),
    );
  return { words: name, row };
}

/** @param {Api.ListedGameReply} game */
function consequence({ party, away, settled }) {
  const band = away
    ? "The warband comes home as it set out."
    : settled
      ? `What it did to ${party} stays in the band's ledger.`
      : "No warband is changed.";
  return `${band} ${UNDELETING}`;
}

/**
 * What is on the left. It is told when the games or the bands have changed.
 * @typedef {[Api.ListedGameReply[], Api.ListedBandReply[]]} Lists
 * @typedef {{ element: unknown, update: (...lists: Lists) => unknown }} Left
 */

/** @param {Lists} lists @returns {Left} */
function cover(...lists) {
  const slip = h("section.pinned.welcome", welcome(...lists));
  const title = h(
    "header.title",
    h("h1", "Skirmish"),
    dice({ dice: [1, 3], sides: 6, target: 1 }),
    h("p", "Dungeon crawls for one player, two pens and a pad of squared paper."),
  );
  return {
    element: [title, slip, contents()],
    update: (...now) => fill(slip, welcome(...now)),
  };
}

/** @param {Record<string, string>} _ @param {AbortSignal} signal */
export const first = (_, signal) => besideTheShelves("First page", signal, cover);

/** @param {Record<string, string>} chosen @param {AbortSignal} signal */
export async function choosing(chosen, signal) {
  const catalogue = await get("catalogue");
  return besideTheShelves("A new crawl", signal, (games, bands) =>
    newCrawl(catalogue, games, bands, chosen, signal),
  );
}

/** @param {string} title @param {AbortSignal} signal @param {(...lists: Lists) => Left} open */
async function besideTheShelves(title, signal, open) {
  /** @type {Api.ListedGameReply[]} */
  let games;
  const store = await get("store");
  if (store.damaged) return lost();
  const saved = shelf(
    "Search the games",
    "Nothing here yet. A game is saved at every click, and waits on this page for your return.",
  );
  const kept = shelf(
    "Search the warbands",
    "A warband keeps its gold, its scars and its dead from one crawl to the next, and can " +
      "set out on a campaign. You have none so far.",
  );

  let listed = "";
  async function list() {
    const lists = await Promise.all([get("games"), get("warbands")]);
    // Coming back to the tab is often a click, which a new row would lose.
    if (JSON.stringify(lists) === listed) return null;
    [listed, games] = [JSON.stringify(lists), lists[0]];
    saved.show(games.map((game) => gameEntry(game, abandon)));
    kept.show(lists[1].map(bandEntry));
    return lists;
  }
  const refresh = () => list().then((lists) => lists && left.update(...lists));

  /** @param {Api.ListedGameReply} seen */
  function abandon(seen) {
    const { name } = seen;
    const warning = h("p", consequence(seen));
    async function remove() {
      const failure = await post("game/abandon", { name }, { revision: seen.revision }).then(
        () => false,
        (error) => error,
      );
      await refresh();
      const now = games.find((game) => game.name === name);
      if (!failure || !now) return;
      seen = now;
      fill(warning, consequence(seen));
      throw failure.status === 409
        ? new Error(
            "this game has been played on elsewhere since. Press again if you still want it gone",
          )
        : failure;
    }
    ask(`Tear out ${name}?`, "Tear it out", remove, warning);
  }

  const left = open(...(await list()));
  addEventListener("focus", () => refresh().catch(complain), { signal });
  const right = h(
    "div.leaf.ruled",
    store.trouble && h("p.pinned.trouble", { role: "alert" }, sentence(store.trouble)),
    h("h2", "Saved games"),
    saved.element,
    h("h2", "Warbands"),
    kept.element,
    h(
      "div.actions",
      h("a.button", { href: page("found") }, "Found or import a warband"),
      h("a.button", { href: page("lost") }, "Lost something?"),
    ),
    h("h2", "Packs"),
    h("div.actions", h("a.button", { href: page("packs") }, "Add monsters and adventures")),
    h(
      "footer",
      "Unofficial. It follows Two Hour Wargames' Warrior Heroes: Armies and Adventures as " +
        "players have reported it, with house rules of its own.",
    ),
  );
  return {
    title,
    leaves: [h("div.leaf.squared", h("div.column", left.element)), right],
  };
}
