// The notebook, open at a crawl: the map and the party on the left, the journal on the right.

import { page } from "../api.js";
import { fill, h } from "../dom.js";
import { capital } from "../words.js";
import { board } from "./board.js";
import { cards } from "./cards.js";
import { journal } from "./journal.js";
import { rivals } from "./sides.js";

/** @import { Offer } from "./question.js" */

/**
 * @typedef {object} Wiring
 * @property {(level: number) => Promise<Api.DrawingReply>} fetchDrawing
 * @property {(id: string) => void} onpick
 * @property {boolean} [live]
 */

/** @param {Api.SceneReply} scene */
function situation(scene) {
  if (!scene.fighting) return scene.pieces.some((piece) => piece.at) ? scene.place : "outside";
  const foes = scene.pieces.filter((piece) => !piece.hero && piece.status === "ready");
  const reserves = foes.filter((foe) => !foe.at).length;
  const enemies = `${foes.length} ${foes.length === 1 ? "enemy" : "enemies"}`;
  const odds = reserves ? `${enemies}, ${reserves} in reserve` : enemies;
  return h("span.red", `fight for ${scene.place}: ${odds}`);
}

/** @param {Api.GameReply} game @param {Wiring} wiring */
export function spread(game, { fetchDrawing, onpick, live }) {
  const [map, party, log] = [board(fetchDrawing, onpick), cards(onpick), journal(game.name, live)];
  const [turn, slip, tools] = [h("p.turn"), h("section.slip"), h("div.tools")];
  const outside = h(
    "div.outside",
    h("p", game.intro),
    h("p.faint", "The page is blank. The map is drawn as you explore it."),
  );
  const title = h(
    "h1",
    capital(game.place),
    h(
      "small",
      game.party,
      rivals(game)
        ? ", each for themselves"
        : ` against the ${game.army?.toLowerCase().replace(/^the /, "") ?? "unknown"}`,
    ),
  );
  const heading = h(
    "header",
    h("a.back", { href: page(""), "aria-label": "First page" }, "‹"),
    title,
    turn,
  );
  map.clear.append(outside);
  return {
    leaves: [
      h("div.leaf.map", map.viewport, heading, map.clear, party.element),
      h("div.leaf.notes", slip, tools, log.element),
    ],
    map,
    party,
    slip,
    tools,

    /**
     * Gives how many milliseconds the moves will take.
     * @param {Api.MomentReply} moment
     * @param {Offer} [offer]
     */
    show(moment, offer, aside = "") {
      fill(turn, h("b", `Turn ${moment.turn}`), h("span", situation(moment.scene), aside));
      outside.hidden = moment.scene.levels.length > 0;
      party.show(moment, offer?.question);
      log.show(moment.journal);
      return map.show(moment.scene, moment.beats, offer);
    },
  };
}
