// The slip of paper that holds the question: options, a call for dice, or how it all ended.

import { page, url } from "../api.js";
import { die } from "../dice.js";
import { all, button, fill, h } from "../dom.js";
import { form, input, submit } from "../forms.js";
import { complain } from "../notices.js";
import { percent } from "../words.js";

/** @typedef {(option: Api.OptionReply, given?: string[]) => void} Choose */

/**
 * The question on show: the game's own, or a preview for the `figure` that was clicked.
 * @typedef {object} Offer
 * @property {Api.QuestionReply} question
 * @property {string} figure
 * @property {Map<Api.OptionReply, string>} keys
 * @property {Record<string, Api.OddsReply>} odds
 * @property {Partial<Api.AdviceReply>} [advice] Empty while it is being worked out.
 * @property {Choose} choose
 */

const LONG_PROMPT = 80;

/**
 * The first nine options that are listed each get a number key.
 * @param {Api.QuestionReply} question
 */
export function keysOf(question) {
  const listed = question?.options.filter((option) => option.listed) ?? [];
  return new Map(listed.slice(0, 9).map((option, n) => [option, String(n + 1)]));
}

/** @param {Api.OptionReply} option @param {Offer} offer */
function optionButton(option, { keys, choose }) {
  const key = h("kbd", { class: !keys.has(option) && "none" }, keys.get(option));
  return button([key, h("span", option.label, h("span.notes"))], () => choose(option), {
    class: "option",
    "aria-keyshortcuts": keys.get(option),
    "data-key": option.id,
  });
}

/** @param {Api.ProspectReply} prospect @param {boolean} tallied */
function weight({ wins, lost, score, margin }, tallied) {
  if (!tallied) return `scores ${Math.round(100 * score)} ± ${Math.round(100 * margin)}`;
  return `wins ${percent(wins)}, loses ${Math.max(0, lost).toFixed(1)} heroes`;
}

/**
 * Write in the odds and advice. The buttons stay, since one may be half way through a click.
 * @param {HTMLElement} slip
 * @param {Offer} offer
 */
export function annotate(slip, { odds, advice }) {
  const counsel =
    advice &&
    (advice.verdict ? h("p.verdict", advice.verdict) : h("p.waiting", "Playing each option out"));
  fill(slip.querySelector(".advice"), counsel);
  for (const option of all(slip, ".option")) {
    const prospect = advice?.options?.find((each) => each.id === option.dataset.key);
    const weighed = prospect && weight(prospect, advice.tallied);
    fill(
      option.querySelector(".notes"),
      [odds[option.dataset.key]?.words, weighed].map((note) => note && h("small", note)),
    );
    option.classList.toggle("advised", Boolean(prospect) && prospect === advice.options[0]);
  }
}

/** @param {Offer} offer @param {() => unknown} back */
export function optionsSlip(offer, back) {
  const { question } = offer;
  /** @param {boolean} listed */
  const buttons = (listed) =>
    question.options.filter((o) => o.listed === listed).map((o) => optionButton(o, offer));
  const more = buttons(false);
  const aimed = question.options.some((option) => option.target && !option.listed);
  const pointer = question.options.some((option) => option.at)
    ? "Or click a door on the map."
    : !aimed && question.directable.length > 0 && "Or click a hero to direct it.";
  return [
    h("h2", { class: question.prompt.length > LONG_PROMPT && "long" }, question.prompt),
    h("div.advice", { role: "status" }),
    h("div.options", { class: question.options.length > 4 && "many" }, buttons(true)),
    question.stands &&
      h("label.once", input("once", "", { type: "checkbox" }), "For this turn only"),
    more.length > 0 &&
      h(
        "details",
        h("summary", `${more.length} more${aimed ? ", or click any figure" : ""}`),
        h("div.options.many", more),
      ),
    back
      ? button("‹ Back to the whole party", back, { class: "quiet", "data-key": "back" })
      : pointer && h("p.faint", pointer),
  ];
}

/** @param {Api.QuestionReply} question @param {(faces: number[]) => Promise<unknown>} roll */
export function throwSlip({ prompt, throw: { count, sides, target } }, roll) {
  const typed = input("faces", "", {
    inputmode: "numeric",
    "aria-label": "Your dice",
    placeholder: count > 1 ? "such as 1 3" : "such as 2",
    "data-key": "faces",
  });
  const tray = h("div.tray");
  const faces = () => (typed.value.match(sides < 10 ? /\d/g : /\d+/g) ?? []).map(Number);
  const legible = () => /^[\d\s,]*$/.test(typed.value);
  function draw() {
    const thrown = faces()
      .filter((face) => legible() && face >= 1 && face <= sides)
      .slice(0, count);
    const blanks = Array.from({ length: count - thrown.length }, () => h("i"));
    fill(
      tray,
      thrown.map((face) => die(face, { sides, counts: face <= target })),
      blanks,
    );
  }
  /** @param {number} face */
  function add(face) {
    if (faces().length >= count) return;
    typed.value = `${typed.value} ${face}`.trim();
    draw();
  }
  function takeBack() {
    typed.value = faces().slice(0, -1).join(" ");
    draw();
  }
  /** No dice at all would have the engine roll them. */
  function use() {
    if (!faces().length) throw new Error("give the number on each die");
    if (!legible())
      throw new Error(`give only the numbers on the dice, from 1 to ${sides}, with spaces between`);
    return roll(faces());
  }
  typed.addEventListener("input", draw);
  draw();
  const pad =
    sides === 6 &&
    [1, 2, 3, 4, 5, 6].map((face) =>
      button(die(face), () => add(face), { "aria-label": `Add a ${face}` }),
    );
  const rubber = button("‹", takeBack, { "aria-label": "Take the last die back" });
  const actions = h(
    "div.actions",
    typed,
    submit("Use these"),
    button("Roll for me", () => roll([]).catch(complain)),
  );
  return [
    h("h2", prompt),
    form(use, tray, h("div.pad", { "data-repeats": true }, pad && [pad, rubber]), actions),
  ];
}

/** @param {Api.SummaryReply} summary @param {Api.SceneReply} scene */
export function tally({ turns, chambers, fights, kills, gold }, scene) {
  const entries = Object.entries({
    turns,
    ...(!scene.open_ground && { chambers }),
    fights,
    kills,
    gold: gold.toLocaleString("en"),
  });
  return h(
    "dl.tally",
    entries.map(([name, value]) => h("div", h("dt", name), h("dd", value))),
  );
}

/** @param {Api.VerdictReply} verdict */
export const outcomeStamp = ({ won, words }) =>
  h("h2.stamp.large", { class: won && "success" }, words);

/** @param {Api.GameReply} game */
export function endingSlip({ name, summary, verdict, scene, aftermath }) {
  return [
    outcomeStamp(verdict),
    tally(summary, scene),
    h(
      "div.actions",
      h(
        "a.button.primary",
        { href: page("aftermath", { name }) },
        aftermath ? "On to the aftermath" : "How it ended",
      ),
      h("a.button", { href: url("game/report", { name }), target: "_blank" }, "Print the report"),
    ),
  ];
}
