// Options that take an argument: a square, one of a list, or a whole list in order.

import { button, h, refill } from "../dom.js";
import { ask } from "../forms.js";
import { menu, toast } from "../notices.js";
import { capital } from "../words.js";

/** @import { Square } from "./camera.js" */
/** @import { Board } from "./board.js" */

/** @param {Api.OptionReply} option @param {(chosen: string[]) => unknown} answer */
function putInOrder(option, answer) {
  const [order, list] = [[...option.choices], h("ol.ordering", { "data-repeats": true })];
  /**
   * @param {Api.ChoiceReply} choice
   * @param {number} step
   * @param {string} sign
   * @param {string} way
   */
  function mover(choice, step, sign, way) {
    const from = order.indexOf(choice);
    function move() {
      order.splice(Math.max(0, from + step), 0, ...order.splice(from, 1));
      draw();
    }
    return button(sign, move, {
      "aria-label": `Move ${choice.label} ${way}`,
      "data-key": choice.id + way,
    });
  }
  /** @param {Api.ChoiceReply} choice */
  const row = (choice) =>
    h(
      "li",
      h("span", choice.label),
      mover(choice, -1, "↑", "forward"),
      mover(choice, 1, "↓", "back"),
    );
  const draw = () => refill(list, order.map(row));
  draw();
  ask(option.label, "Done", () => answer(order.map((choice) => choice.id)), list);
}

/**
 * @param {Api.OptionReply} option
 * @param {(chosen: string[]) => unknown} answer
 * @param {Board} map
 * @param {Square} from
 */
async function pickSquare(option, answer, map, from) {
  const square = await map.pickSquare("Choose a shaded square", from);
  if (!square) return;
  const id = square.slice(0, 2).join(",");
  if (option.choices.some((choice) => choice.id === id)) answer([id]);
  else toast("that square is out of reach", true);
}

/**
 * `answer` is given the arguments, unless the player thinks better of it.
 * @param {Api.OptionReply} option
 * @param {(chosen: string[]) => unknown} answer
 * @param {Board} map
 * @param {Square} from
 */
export function chooseArguments(option, answer, map, from) {
  if (option.verb === "move") pickSquare(option, answer, map, from);
  else if (option.many) putInOrder(option, answer);
  else
    menu(
      option.label,
      option.choices.map(({ id, label }) => ({ label: capital(label), act: () => answer([id]) })),
    );
}
