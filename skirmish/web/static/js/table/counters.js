// The counters on the map. Each side has a pen and a shape of its own.

import { svg } from "../dom.js";
import { placed } from "./camera.js";

/** @import { Square } from "./camera.js" */

/** @typedef {{ element: SVGElement, look?: string, at?: Square, from?: Square }} Token */

const SHAPES = [
  "M0-8.6A8.6 8.6 0 1 1 0 8.6A8.6 8.6 0 1 1 0-8.6Z",
  "M-7.6-7.3Q0-8 7.5-7.6Q8 0 7.5 7.5Q0 8-7.4 7.6Q-8 0-7.6-7.3Z",
  "M0-9.5L9.5 0L0 9.5L-9.5 0Z",
  "M-4.5-8.3h9L9 0L4.5 8.3h-9L-9 0Z",
  "M-8-8H8V1Q8 7 0 10Q-8 7-8 1Z",
  "M0-10L9.5-2.5L6 8.5H-6L-9.5-2.5Z",
  "M-5-8H5L9.8 8H-9.8Z",
];
const CROWN = "M-5.5-8.5l-1-5.5l3.6 2.6L0-15.5l2.9 4.1l3.6-2.6l-1 5.5z";
const CROSS = "M-5-5L5 5M5-5L-5 5";
const CORNERS = ["6.5 -6.5", "-6.5 -6.5", "-6.5 6.5", "6.5 6.5"];

/** @param {Api.SceneReply} scene @param {Api.PieceReply} piece */
export const penOf = (scene, piece) => Math.max(0, scene.sides.indexOf(piece.side)) % SHAPES.length;

/** @param {Api.PieceReply} piece */
export const conditions = (piece) => piece.conditions.map(({ name }) => name).join(", ");

/**
 * The marks of its latest conditions, one to a corner.
 * @param {Api.PieceReply} piece
 */
function signs(piece) {
  const marked = piece.conditions.filter(({ mark }) => mark).slice(-CORNERS.length);
  return marked.map(({ mark, harmful }, n) =>
    svg(
      "g.sign",
      { class: harmful && "harmful", transform: `translate(${CORNERS[n]})` },
      svg("circle", { r: 3.7 }),
      svg("text", { y: 2 }, mark),
    ),
  );
}

/**
 * A figure's counter, about (0, 0).
 * @param {Api.PieceReply} piece
 * @param {number} pen
 */
export function counter(piece, pen) {
  const down = piece.status !== "ready";
  const classes = [
    `pen-${pen}`,
    down && "down",
    piece.hero && "hero",
    piece.big_bad && "big-bad",
    piece.conditions.some(({ harmful }) => harmful) && "afflicted",
  ];
  return svg(
    "g.counter",
    { class: classes.filter(Boolean).join(" ") },
    svg("path.base", { d: SHAPES[pen] }),
    svg("text", { y: 3.2 }, piece.tag),
    down && svg("path.cross", { d: CROSS }),
    piece.big_bad && !down && svg("path.crown", { d: CROWN }),
    !down && signs(piece),
  );
}

/** @param {Api.PieceReply} piece */
export function standing(piece) {
  if (piece.status !== "ready")
    return piece.status === "out" ? "out of the fight" : (piece.called ?? piece.status);
  const rep =
    piece.rep < piece.profile.rep ? `Rep ${piece.rep} of ${piece.profile.rep}` : `Rep ${piece.rep}`;
  return [piece.title, rep, conditions(piece)].filter(Boolean).join(", ");
}

/** @param {string} id */
const pefMarker = (id) =>
  svg("g.pef", svg("circle", { r: 8.5 }), svg("text", { y: 3.2 }, `${id}?`));

/** @param {(id: string) => void} onpick */
export function counters(onpick) {
  const [fallen, upright] = [svg("g"), svg("g")];
  /** @type {Map<string, Token>} */
  let shown = new Map();

  /**
   * @param {string} id
   * @param {Square} at
   * @param {string} look
   * @param {string} title
   * @param {() => SVGElement} drawing
   * @param {SVGElement} group
   */
  function put(id, at, look, title, drawing, group) {
    const token = shown.get(id) ?? {
      element: svg("g.token", { "data-figure": id, onclick: () => onpick(id) }),
    };
    if (token.look !== look) token.element.replaceChildren(svg("title", title), drawing());
    if (token.element.parentNode !== group) group.append(token.element);
    if (String(token.at) !== String(at)) token.element.style.transform = placed(at);
    return /** @type {const} */ ([id, { element: token.element, look, at, from: token.at }]);
  }

  return {
    element: svg("g", fallen, upright),

    /**
     * Gives every token by its id, with where it is `at` and was `from`. Some have just left.
     * @param {Api.SceneReply} scene
     * @param {number} level
     */
    show(scene, level) {
      /** @param {Api.PieceReply | Api.PefReply} thing */
      const here = ({ at }) => at?.[2] === level;
      const figures = scene.pieces.filter(here).map((piece) => {
        const title = `${piece.name}: ${standing(piece)}`;
        const group = piece.status === "ready" ? upright : fallen;
        return put(
          piece.id,
          piece.at,
          piece.tag + title,
          title,
          () => counter(piece, penOf(scene, piece)),
          group,
        );
      });
      const pefs = scene.pefs
        .filter(here)
        .map(({ id, at }) =>
          put(
            `pef ${id}`,
            at,
            id,
            `PEF ${id}: a possible enemy force`,
            () => pefMarker(id),
            upright,
          ),
        );
      /** @type {[string, Token][]} */
      const gone = [...shown].map(([id, { element, at }]) => [id, { element, from: at }]);
      shown = new Map([...figures, ...pefs]);
      return new Map([...gone, ...shown]);
    },
  };
}
