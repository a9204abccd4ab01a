// Orders stand, so turns go by unasked: what came of them, and the ways to have a say.

import { button, h } from "../dom.js";
import { menu } from "../notices.js";

/** @import { SendToGame } from "../requests.js" */

/** @typedef {(...change: Parameters<SendToGame>) => unknown} Play */

/** @param {Api.GameReply} game @param {Play} play */
export function stepIn({ unasked, can_undo, always_asks }, play) {
  const turns = (can_undo ? unasked : []).toReversed();
  menu(
    "Step in",
    [
      {
        label: always_asks ? "Let orders stand" : "Ask me every turn",
        note: always_asks ? "until something happens" : "from now on",
        act: () => play("ask", { always: !always_asks }),
      },
      ...turns.map((turn) => ({
        label: `Go back to turn ${turn}`,
        act: () => play("step-in", { turn }),
      })),
    ],
    h("p.faint", "Go back to a turn in which an order stood, and you are asked there."),
  );
}

/** @param {Api.GameReply} game @param {Play} play */
export const meanwhile = (game, play) =>
  game.question &&
  game.meanwhile &&
  h(
    "p.meanwhile",
    `${game.meanwhile} `,
    button("Step in", () => stepIn(game, play), { class: "quiet" }),
  );
