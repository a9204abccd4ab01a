// What lies under the thumb: the options, what the picked figures can do, or dice to tap in.

import { die } from "../dice.js";
import { button, fill, h } from "../dom.js";
import { form, number, submit } from "../forms.js";
import { chooseArguments } from "../table/choosing.js";

/** @import { Send } from "../pages/referee.js" */

/** @param {Api.QuestionReply} question @param {string[]} picked @param {Send} tap */
export function optionButtons({ options, kind }, picked, tap) {
  /** @param {Api.OptionReply} option @param {number} n */
  function choice(option, n) {
    /** @param {string[]} chosen */
    const answer = (chosen) => tap({ do: "option", words: option.id, arguments: chosen });
    if (option.verb === "near")
      return button("Those that I have tapped", () => answer(picked), { disabled: !picked.length });
    const act = () =>
      option.choices.length ? chooseArguments(option, answer, null, null) : answer([]);
    const usual = !n && ["declare", "explore"].includes(kind);
    return button(option.label, act, { class: usual && "primary", "data-key": option.id });
  }
  return options.filter((option) => option.id !== "declare").map(choice);
}

/**
 * @param {Api.CardReply[]} chosen
 * @param {Api.CallReply[]} offers
 * @param {Send} tap
 * @param {() => void} letGo
 * @param {() => void} look
 */
export function offerButtons([doer, ...marks], offers, tap, letGo, look) {
  /** @param {Api.CallReply} offer @param {number} n */
  const deed = ({ label, call, action, arguments: given }, n) =>
    button(
      [label, h("small.odds")],
      () => tap({ do: "call", words: call, action, arguments: given }),
      { class: !n && marks.length > 0 && "primary" },
    );
  const whom = marks.map((mark) => mark.name).join(", ");
  const early = doer.waiting && offers.some(({ call }) => call !== "melee");
  const hint = marks.length
    ? (!offers.length && "They can do nothing together.") || (early && "It is not their turn.")
    : "Tap a target, or all in its melee.";
  return [
    h(
      "div.picked",
      h("h2", doer.name, whom && ` → ${whom}`, hint && h("small", hint)),
      !marks.length && button("Look", look),
      button("×", letGo, { "aria-label": "Let go" }),
    ),
    h("div.buttons", { class: offers.length > 2 && "in-pairs" }, offers.map(deed)),
  ];
}

/**
 * The last die that is tapped sends the throw.
 * @param {Api.QuestionReply} question
 * @param {Send} tap
 */
export function keypad({ prompt, throw: { count, sides, target } }, tap) {
  /** @type {number[]} */
  const faces = [];
  const thrown = h("div.thrown");
  const draw = () =>
    fill(
      thrown,
      Array.from({ length: count }, (_, n) =>
        n < faces.length
          ? button(die(faces[n], { sides, counts: faces[n] <= target }), () => enter(n, 1), {
              "aria-label": `Take back the ${faces[n]}`,
            })
          : h("span.to-come"),
      ),
    );
  /** @param {number} at @param {number} dropped @param {...number} added */
  function enter(at, dropped, ...added) {
    faces.splice(at, dropped, ...added);
    draw();
    if (faces.length === count) tap({ do: "roll", faces });
  }
  /** @param {unknown} _ @param {number} n */
  const key = (_, n) =>
    button(die(n + 1, { sides }), () => faces.length < count && enter(faces.length, 0, n + 1), {
      "aria-label": String(n + 1),
    });
  draw();
  const keys =
    sides <= 20
      ? h("div.keys", Array.from({ length: sides }, key))
      : form(
          ({ face }) => enter(faces.length, 0, Number(face)),
          number("face", "", { min: 1, max: sides, "aria-label": `A d${sides}` }),
          submit("Enter"),
        );
  return [
    h("h2", prompt),
    h("div", { "data-repeats": true }, thrown, keys),
    button("Roll for me", () => tap({ do: "roll" })),
  ];
}
