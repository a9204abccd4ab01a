// What can be clicked on the map just now, picked out in highlighter.

import { fill, svg } from "../dom.js";
import { percent } from "../words.js";
import { middle, SQUARE } from "./camera.js";

/** @import { Offer, Choose } from "./question.js" */
/** @import { Square } from "./camera.js" */

/**
 * Any figure can be named in one of these, so they light none up, and a tap still explains it.
 * @param {Api.OptionReply} option
 */
export const isOrder = (option) => ["focus", "guard"].includes(option.verb);

/** @param {Square} square */
const at = (square) => `translate(${middle(square)})`;
/** @param {Api.ChoiceReply} choice */
const squareOf = (choice) => choice.id.split(",").map(Number);

/** @param {Api.OptionReply} option @param {Choose} choose */
function reach(option, choose) {
  return option.choices.map((choice) => {
    const [x, y] = squareOf(choice).map((n) => n * SQUARE + 0.5);
    const onclick = () => choose(option, [choice.id]);
    return svg("rect.reach", {
      x,
      y,
      width: SQUARE - 1,
      height: SQUARE - 1,
      rx: 2,
      onclick,
      "data-square": choice.id,
    });
  });
}

/** @param {number[]} one @param {number[]} other */
const apart = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);
/** @param {number[]} spot @param {number[][]} others */
const clearance = (spot, others) => Math.min(...others.map((other) => apart(spot, other)));
const [GLOW, ORBIT] = [13, 15];
const AROUND = [-1, 1, -3, 3, -2, 0, 2, 4].map((eighths) =>
  [Math.cos, Math.sin].map((part) => ORBIT * part((eighths * Math.PI) / 4)),
);

/**
 * Doors can be half a square apart, so no glow reaches another, and each number finds a gap.
 * @param {Api.OptionReply[]} options
 * @param {Offer["keys"]} keys
 * @param {Choose} choose
 * @param {Square[]} figures
 */
function doors(options, keys, choose, figures) {
  const spots = options.map((option) => middle(option.at));
  const taken = figures.map(middle);
  /** @param {Api.OptionReply} option @param {number[]} spot @param {...unknown} drawing */
  const mark = (option, spot, ...drawing) =>
    svg(
      "g.way",
      { transform: `translate(${spot})`, onclick: () => choose(option), "data-option": option.id },
      svg("title", option.label),
      drawing,
    );
  /** @type {SVGElement[][]} */
  const [glows, numbers] = [[], []];
  options.forEach((option, n) => {
    const [spot, others] = [spots[n], spots.toSpliced(n, 1)];
    glows.push(
      mark(
        option,
        spot,
        svg("circle.glow", { r: Math.max(5, Math.min(GLOW, clearance(spot, others) / 2)) }),
      ),
    );
    if (!keys.has(option)) return;
    /** @param {number[]} place */
    const room = (place) => Math.min(SQUARE, clearance(place, [...others, ...taken]));
    const places = AROUND.map(([dx, dy]) => [spot[0] + dx, spot[1] + dy]);
    const best = places.reduce((most, place) => (room(place) > room(most) ? place : most));
    taken.push(best);
    numbers.push(
      mark(
        option,
        best,
        svg("g.key", svg("circle", { r: 5.5 }), svg("text", { y: 2.7 }, keys.get(option))),
      ),
    );
  });
  return { glows, numbers };
}

/** @param {Square} square @param {number} chance */
function chanceTag(square, chance) {
  const tag = [
    svg("rect", { x: -7, y: 4.6, width: 14, height: 5.8, rx: 2 }),
    svg("text", { y: 9.3 }, percent(chance)),
  ];
  return svg("g.chance", { transform: at(square) }, tag);
}

export function marks() {
  const [under, ways, tags] = [svg("g"), svg("g"), svg("g")];
  /** @type {{ scene?: Api.SceneReply, level?: number, question?: Api.QuestionReply }} */
  let marked = {};

  /**
   * `keys` has the number key of each option that has one, and `odds` whatever is known so far.
   * @param {Api.SceneReply} scene
   * @param {number} level
   * @param {Partial<Offer>} [offer]
   */
  function show(scene, level, { question, keys, odds, choose } = {}) {
    const squares = new Map(
      scene.pieces.filter((piece) => piece.at?.[2] === level).map((piece) => [piece.id, piece.at]),
    );
    const options = question?.options ?? [];
    /** @type {Map<string, number>} */
    const chances = new Map();
    for (const { id, target } of options.filter((o) => squares.has(o.target) && !isOrder(o))) {
      chances.set(target, Math.max(chances.get(target) ?? -1, odds[id]?.chances.drops ?? -1));
    }
    for (const id of options.flatMap(({ band }) => band)) chances.set(id, chances.get(id) ?? -1);
    fill(
      tags,
      [...chances].map(([id, chance]) => chance >= 0 && chanceTag(squares.get(id), chance)),
    );
    // Odds that come late must not replace a square that is half way through a click.
    if (marked.scene === scene && marked.level === level && marked.question === question) return;
    marked = { scene, level, question };
    /** @param {string} name @param {string} id @param {number} r */
    const ring = (name, id, r) =>
      squares.has(id) && svg(`circle.${name}`, { r, transform: at(squares.get(id)) });
    const { glows, numbers } = doors(
      options.filter((option) => option.at?.[2] === level),
      keys,
      choose,
      [...squares.values()],
    );
    fill(
      under,
      glows,
      level === scene.level &&
        options.filter((option) => option.verb === "move").map((option) => reach(option, choose)),
      [...chances.keys()].map((id) => ring("target", id, 11)),
      question?.directable.map((id) => ring("directable", id, 10.2)),
      ring("acting", question?.figure, 13),
    );
    fill(ways, numbers);
  }

  return { under, over: svg("g", ways, tags), show };
}
