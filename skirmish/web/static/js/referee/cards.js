// A card for each figure on the table, and the melees that are still to be fought.

import { all, button, fill, h, one } from "../dom.js";

/** @param {Api.CardReply} figure @param {number} place @param {() => void} toggle */
function card(figure, place, toggle) {
  const { name, rep, full_rep, ac, move, status, notes } = figure;
  const [, kind, number] = figure.hero ? [name, name, ""] : name.match(/^(.*?)( \d+)?$/s);
  const face = [
    h("span.name", figure.big_bad && h("span.star", "★ "), kind, number && h("b", number)),
    status === "ready" &&
      h(
        "span.numbers",
        h(
          "b.rep",
          { class: rep < full_rep && "red" },
          rep,
          rep < full_rep && h("small", `/${full_rep}`),
        ),
        h("span", `AC ${ac}`, h("br"), `${move}″`),
      ),
    notes.length > 0 && h("span.notes", notes.join(", ")),
  ];
  return button(face, toggle, {
    class: `figure ${status} ${figure.hero ? "hero" : "foe"} ${figure.done ? "done" : ""}`,
    "data-key": figure.id,
    "data-place": place || null,
    "aria-pressed": String(place > 0),
  });
}

/**
 * The enemy's dead and fled have left the table, and its reserves have yet to come on.
 * @param {Api.RefereeReply} table
 * @param {string[]} picked
 * @param {(id: string) => void} toggle
 */
export function cards(table, picked, toggle) {
  /** @param {Api.CardReply[]} side */
  const laid = (side) =>
    side.length > 0 &&
    h(
      "div.side",
      side.map((each) => card(each, picked.indexOf(each.id) + 1, () => toggle(each.id))),
    );
  const foes = table.cards.filter((each) => !each.hero);
  foes.sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
  const waiting = foes.filter((each) => each.reserve).length;
  const fallen = foes.filter((each) => each.status === "out");
  return [
    laid(table.cards.filter((each) => each.hero)),
    laid(foes.filter((each) => each.status === "ready" && !each.reserve)),
    waiting > 0 &&
      h("p.faint", `${waiting} in reserve, to come on at the far side when you are told.`),
    laid(fallen),
  ];
}

/**
 * Those that the last round did not part. A tap picks all who are in one.
 * @param {Api.RefereeReply} table
 * @param {(ids: string[]) => void} pick
 */
export function melees({ cards: figures }, pick) {
  /** @param {string} id */
  const named = (id) => figures.find((each) => each.id === id);
  const lone = figures.filter(
    ({ foes, hero, done }) =>
      !done && (foes.length > 1 || (hero && foes.length && named(foes[0]).foes.length === 1)),
  );
  /** @param {Api.CardReply} figure */
  const melee = ({ id, name, foes }) =>
    button(`⚔ ${name} v ${foes.map((foe) => named(foe).name).join(", ")}`, () =>
      pick([id, ...foes]),
    );
  return lone.length > 0 && h("div.melees", lone.map(melee));
}

const FEW_LINES = 190;

/**
 * A step that is tapped is done. A phone shows only the next few lines, unless asked for all.
 * @param {string[]} guide
 * @param {Set<string>} done
 */
export function steps(guide, done) {
  const list = h("ul.guide", { "data-repeats": true });
  function draw() {
    let told = 0;
    /** @param {string} words */
    function step(words) {
      const [, who, what] = words.match(/^(.*?: )?(.*)$/s);
      const onclick = () => (done.delete(words) || done.add(words)) && draw();
      const later = told > 0 && told + words.length > FEW_LINES;
      if (!done.has(words)) told += words.length;
      const state = done.has(words) ? "done" : later && "later";
      return h("li", { class: state, onclick }, who && h("b", who), what);
    }
    fill(list, guide.map(step));
    const left = all(list, ".later").length;
    const words = left ? `Tap each when it is done. ${left} more: show all` : "Show all";
    if (one(list, ".later, .done"))
      list.append(h("li.rest", { onclick: () => list.classList.add("whole") }, words));
  }
  draw();
  return guide.length > 0 && list;
}
