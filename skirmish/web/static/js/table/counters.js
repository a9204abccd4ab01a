// The counters on the map. Each side has a pen and a shape of its own.

import { svg } from "../dom.js";
import { placed } from "./camera.js";

/** @import { Square } from "./camera.js" */

/** @typedef {{ element: SVGElement, look?: string, at?: Square, from?: Square }} Token */

const SHAPES = [
  "M0-9.4A9.4 9.4 0 1 1 0 9.4A9.4 9.4 0 1 1 0-9.4Z",
  "M-8.6-8.3Q0-9 8.5-8.6Q9 0 8.5 8.5Q0 9-8.4 8.6Q-9 0-8.6-8.3Z",
  "M0-9.5L9.5 0L0 9.5L-9.5 0Z",
  "M-4.5-8.3h9L9 0L4.5 8.3h-9L-9 0Z",
  "M-8-8H8V1Q8 7 0 10Q-8 7-8 1Z",
  "M0-10L9.5-2.5L6 8.5H-6L-9.5-2.5Z",
  "M-5-8H5L9.8 8H-9.8Z",
];
const CROWN = "M-4.2-7.6l-.8-4l2.8 1.9L0-12.6l2.2 2.9l2.8-1.9l-.8 4z";
const CROSS = "M-5-5L5 5M5-5L-5 5";
const CORNERS = ["7.5 -7.5", "-7.5 -7.5", "8.8 0", "-8.8 0"];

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
      svg("circle", { r: 3.3 }),
      svg("text", { y: 2 }, mark),
    ),
  );
}

/**
 * The server draws it, from its own drawings alone, so it holds no player's text.
 * @param {Api.PieceReply} piece
 */
function picture(piece) {
  const drawing = svg("g.picture");
  drawing.innerHTML = piece.picture;
  return drawing;
}

/**
 * A hero's initials, or the number that the journal knows an enemy by.
 * @param {Api.PieceReply} piece
 */
function tag(piece) {
  const letters = piece.hero ? piece.tag : piece.name.match(/ (\d+)$/)?.[1];
  return letters && svg("text.tag", { x: piece.hero ? 0 : -7.4, y: 10 }, letters);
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
    down ? "down" : piece.cut,
    piece.hero && "hero",
    piece.big_bad && "big-bad",
    piece.conditions.some(({ harmful }) => harmful) && "afflicted",
  ];
  return svg(
    "g.counter",
    { class: classes.filter(Boolean).join(" ") },
    svg("path.base", { d: SHAPES[pen] }),
    !down && piece.cut === "leader" && svg("path.edge", { d: SHAPES[pen] }),
    picture(piece),
    tag(piece),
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
  const [fallen, upright, crowned] = [svg("g"), svg("g"), svg("g")];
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
    element: svg("g", fallen, upright, crowned),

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
        const group = piece.status !== "ready" ? fallen : piece.big_bad ? crowned : upright;
        return put(
          piece.id,
          piece.at,
          piece.picture + piece.tag + title,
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
