// The first page's own leaf: one click into a game, and what else the notebook holds.

import { get, page, post, visit } from "../api.js";
import { button, h } from "../dom.js";
import { complain } from "../notices.js";
import { freshName } from "./band.js";

const CONTENTS = [
  ["new", "A new crawl", "Choose the place, the band and the enemy. Play it, or watch it played."],
  [
    "referee",
    "At a real table",
    "You push the miniatures. It rolls, remembers and runs the enemy.",
  ],
  ["odds", "Odds and tables", "The exact chances of any blow, shot or spell. Roll any table."],
  ["simulate", "Will they make it?", "Try a band on hundreds of crawls. Compare kits and rules."],
  ["lookup", "Look it up", "Every rule, monster, spell and item, and where it comes from."],
  ["dungeon", "Roll a dungeon", "To print, to keep or to crawl. Or bring a map of your own."],
];

const lesson = () => post("learn", {}, {});

export async function gentleCrawl() {
  const scenario = "cellars";
  return post("games", {}, { scenario, name: freshName(scenario, await get("games")) });
}

/**
 * A button that begins a game, and only one.
 * @param {string} label
 * @param {() => Promise<Api.NameReply>} begin
 * @param {string} [look]
 */
export function starter(label, begin, look) {
  async function go() {
    element.disabled = true;
    try {
      visit("play", await begin());
    } catch (error) {
      element.disabled = false;
      complain(error);
    }
  }
  const element = button(label, go, { class: look });
  return element;
}

/**
 * What the player most likely came for.
 * @param {Api.ListedGameReply[]} games
 * @param {Api.ListedBandReply[]} bands
 */
export function welcome(games, bands) {
  /** @param {string} label @param {string} href */
  const onward = (label, href) => h("a.button.primary.large", { href }, label);
  const game = games.find((each) => !each.outcome && !each.undone);
  const band = bands.find((each) => each.campaign && !each.game);
  const again = starter("The guided fight", lesson, "quiet");
  const roaming = band && page("campaign", { name: band.name });
  // A campaign whose adventure was the last thing played comes before an older, unfinished game.
  if (band && (!game || (game !== games[0] && games[0].party === band.name)))
    return [
      h("h2", "The road is waiting"),
      h("p", `${band.name}, on campaign with ${band.gold} gold.`),
      h("div.actions", onward("Go on with the campaign", roaming), again),
    ];
  if (game)
    return [
      h("h2", "Where you left off"),
      h("p", `${game.party} in ${game.place}, at turn ${game.turn}.`),
      h("div.actions", onward(`Go on with ${game.name}`, page("play", { name: game.name })), again),
    ];
  if (games.length)
    return [
      h("h2", "Another dungeon?"),
      h("p", `Last time: ${games[0].party} in ${games[0].place}.`),
      h("div.actions", onward("Choose the next crawl", page("new")), again),
    ];
  return [
    h("h2", "New here?"),
    h("p", "Three friends, one door, and a noise of dice behind it. The rules come as you play."),
    h(
      "div.actions",
      starter("Play the guided fight", lesson, "primary large"),
      starter("Or a gentle first crawl", gentleCrawl),
    ),
  ];
}

export const contents = () =>
  h(
    "div.contents",
    CONTENTS.map(([name, title, about]) =>
      h("a", { href: page(name) }, h("b", title), h("span", about)),
    ),
  );
