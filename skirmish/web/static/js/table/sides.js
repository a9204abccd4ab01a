// Whose turn it is, and what the game is for.

import { h } from "../dom.js";
import { capital } from "../words.js";
import { badge } from "./cards.js";
import { penOf } from "./counters.js";

/** @param {Api.GameReply | Api.LineupReply} game */
export const rivals = ({ sides }) => sides.filter((side) => side.heroes).length > 1;

/**
 * One player with the one party needs no telling whose turn it is.
 * @param {Api.GameReply} game
 */
function whoseTurn(game) {
  const side = game.sides.find(({ id }) => id === game.question?.side);
  if (!side || !(rivals(game) || game.sides.some(({ human, heroes }) => human && !heroes)))
    return null;
  const piece = game.scene.pieces.find((each) => each.side === side.id);
  const named = game.question.prompt.startsWith(capital(side.name));
  return h(
    "b.whose",
    piece && badge(piece, penOf(game.scene, piece)),
    !named && `${capital(side.name)} to play`,
  );
}

/**
 * Once the game is won, there is nothing left to aim for.
 * @param {Api.GameReply} game
 */
export const standingLine = (game) =>
  (game.question || !(game.verdict.won || game.summary.outcome === "success")) &&
  h("p.standing", { role: "status" }, whoseTurn(game), h("span.goal", h("b", "Goal: "), game.goal));
