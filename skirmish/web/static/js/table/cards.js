// The party's index cards.

import { all, button, h, one, refill, svg } from "../dom.js";
import { kit } from "../words.js";
import { conditions, counter, penOf, standing } from "./counters.js";

/** @param {Api.PieceReply} piece @param {number} pen */
export const badge = (piece, pen) =>
  svg("svg.badge", { viewBox: "-10 -10 20 20", "aria-hidden": "true" }, counter(piece, pen));

/** @param {Api.PieceReply} piece */
function rep(piece) {
  if (piece.status !== "ready") return h("span.stamp", piece.called ?? piece.status);
  const boxes = Array.from({ length: piece.profile.rep }, (_, n) =>
    h("i", { class: n >= piece.rep && "lost" }),
  );
  return h("span.rep", `Rep ${piece.rep}`, h("span.boxes", boxes));
}

/**
 * @param {Api.SceneReply} scene
 * @param {Api.PieceReply} piece
 * @param {string} aside
 * @param {(id: string) => void} onpick
 */
function heroCard(scene, piece, aside, onpick) {
  const { profile } = piece;
  const content = [
    h(
      "span.name",
      badge(piece, penOf(scene, piece)),
      h("b", piece.name),
      profile.star && h("span.star", "★"),
    ),
    rep(piece),
    h("span.stats", conditions(piece) || `AC ${profile.ac} · Move ${profile.move}`),
    aside ? h("span.aside", aside) : h("span.kit", kit(profile)),
  ];
  return button(content, () => onpick(piece.id), {
    class: `card ${piece.called ?? piece.status}`,
    title: `${piece.name}: ${[kit(profile), aside].filter(Boolean).join("; ")}`,
    "aria-label": [piece.name, standing(piece), aside].filter(Boolean).join(", "),
    "data-key": piece.id,
  });
}

/** @param {(id: string) => void} onpick */
export function cards(onpick) {
  const element = h("div.cards", { role: "group", "aria-label": "The party" });
  let written = "";
  /**
   * @param {Api.MomentReply & Partial<Api.GameReply>} moment
   * @param {Api.QuestionReply} question
   */
  function show({ scene, asides = {} }, question) {
    const heroes = scene.pieces.filter((piece) => piece.hero);
    const now = JSON.stringify(
      heroes.map((hero) => ({ ...hero, at: false, aside: asides[hero.id] })),
    );
    if (now !== written)
      refill(
        element,
        heroes.map((hero) => heroCard(scene, hero, asides[hero.id], onpick)),
      );
    written = now;
    for (const card of all(element, ".card"))
      card.ariaCurrent = card.dataset.key === question?.figure ? "true" : null;
    const current = one(element, "[aria-current]");
    if (current)
      element.scrollLeft = current.offsetLeft - (element.clientWidth - current.offsetWidth) / 2;
  }
  return { element, show };
}
