// The fields of a procedure, made from what the server says that it takes.

import { fill, h } from "../dom.js";
import { field, input, select } from "../forms.js";
import { capital, kit } from "../words.js";

/** @typedef {{ element: HTMLElement, read: () => unknown }} Control */

/** Each figure has a list for these. */
const IN_ITS_STATE = ["lost", "dazzled"];
/** @type {Record<string, string>} */
const LABELS = { figure: "Who", figures: "Who", spell: "What", inches: "Range", cv: "CV" };
const TYPED = "\n";

/** @param {string} key */
export const spelt = (key) => capital(key.replace(/[_-]/g, " "));

/**
 * One figure, from a list or as a stat line, and how it stands.
 * @param {string} label
 * @param {Api.FighterReply[]} fighters
 * @param {string[]} conditions
 * @param {string} chosen Empty for nobody, if that is allowed.
 * @param {boolean} optional
 */
function figureControl(label, fighters, conditions, chosen, optional) {
  const names = fighters.map(({ figure }) => [figure.name, `${figure.name} (Rep ${figure.rep})`]);
  const nobody = optional ? [["", "Nobody"]] : [];
  const list = select(null, [...nobody, ...names, [TYPED, "A stat line…"]], chosen);
  const state = select(null, [
    ["", "fresh"],
    ...[1, 2, 3].map((lost) => [`:-${lost}`, `${lost} Rep lost`]),
    ...[...conditions].sort().map((name) => [`:${name}`, name]),
  ]);
  const typed = input(null, "Ogre, Rep 5, AC 4, axe", { "aria-label": `${label}: stat line` });
  const about = h("small");
  const fighter = () => fighters.find(({ figure }) => figure.name === list.value);
  function show() {
    const { figure } = fighter() ?? {};
    fill(about, figure && `AC ${figure.ac}, Hardiness ${figure.hardiness}; ${kit(figure)}`);
    [typed.hidden, state.disabled] = [list.value !== TYPED, !list.value];
  }
  [list.ariaLabel, state.ariaLabel] = [label, `${label}: state`];
  list.addEventListener("change", show);
  show();
  return {
    list,
    state,
    fighter,
    element: h("div.fighter", field(label, list), state, typed, about),
    read: () => list.value && (list.value === TYPED ? typed.value : list.value) + state.value,
  };
}

/** @param {Api.ParameterReply} parameter @returns {Control} */
function plainControl({ key, kind, required, help, low, high }) {
  const [words, usual] = help.replaceAll("FIGURE", "the figure").split(/\s*\[default: |\]/);
  const label = LABELS[key] ?? spelt(key);
  if (kind === "flag") {
    const box = input(null, "", { type: "checkbox" });
    const element = h("label.tick", box, h("span", label, h("small", capital(words))));
    return { element, read: () => box.checked };
  }
  const box = input(null, required ? 4 : "", {
    type: "number",
    min: low,
    max: high,
    required,
    placeholder: usual ?? "as usual",
  });
  return {
    element: h("label.field.number", h("span", label), h("small", capital(words)), box),
    read: () => (box.value === "" ? null : Number(box.value)),
  };
}

/**
 * `kept` is whom each list last named, so that a figure stays chosen from one procedure to the next.
 * @param {Api.ProcedureReply} procedure
 * @param {Api.SidesReply} sides
 * @param {Record<string, string>} kept
 */
export function procedureFields({ id, parameters }, { ours, theirs, conditions }, kept) {
  /** @param {Api.FighterReply} each */
  const acts = (each) => Object.keys(each.actions).length > 0;
  /** @param {Api.FighterReply} each */
  const suits = (each) => ({ shoot: each.shoots, cast: acts(each), heal: each.heals })[id] ?? true;
  /** @param {Api.FighterReply} each */
  const fights = (each) => !each.shoots && !acts(each);
  /** @param {string} role @param {string} label @param {Api.FighterReply[]} among */
  function pick(role, label, among, optional = false, fit = among) {
    const { figure } =
      fit.find((each) => each.figure.name === kept[role]) ?? fit.find(fights) ?? fit[0] ?? among[0];
    const control = figureControl(label, among, conditions, optional ? "" : figure.name, optional);
    if (!optional) control.list.addEventListener("change", () => (kept[role] = control.list.value));
    return control;
  }
  const doer = pick("doer", "Who", ours, false, ours.filter(suits));
  if (id === "rest") doer.state.selectedIndex = 1;

  /** @param {Api.FighterReply[]} among @param {string} label @returns {Control} */
  function several(among, label, needed = true) {
    const lists = [pick("foe", label, among, !needed)];
    const element = h("div", lists[0].element);
    element.addEventListener("change", () => {
      if (!lists.at(-1).list.value) return;
      lists.push(pick("", "And", among, true));
      element.append(lists.at(-1).element);
    });
    element.dispatchEvent(new Event("change"));
    return { element, read: () => lists.map((each) => each.read()).filter(Boolean) };
  }

  /** A spell is one of the doer's, and says whom it may be aimed at. @returns {Control[]} */
  function casting() {
    const [list, targets] = [h("select"), h("div")];
    const actions = () =>
      doer.fighter()?.actions ?? Object.assign({}, ...ours.map((f) => f.actions));
    /** @type {Control} */
    let aimed;
    function aim() {
      const side = actions()[list.value];
      aimed = several(side === "friend" ? ours : theirs, "At", side !== "self");
      fill(targets, aimed.element);
    }
    function offer() {
      const names = Object.keys(actions());
      fill(
        list,
        names.length
          ? names.map((value) => h("option", { value }, capital(value)))
          : h("option", { value: "" }, "It has none"),
      );
      aim();
    }
    doer.list.addEventListener("change", offer);
    list.addEventListener("change", aim);
    offer();
    function spell() {
      if (!list.value) throw new Error("choose a figure that has a spell or an action");
      return list.value;
    }
    return [
      { element: field("What", list), read: spell },
      { element: targets, read: () => aimed.read() },
    ];
  }

  const [spell, targets] = id === "cast" ? casting() : [];
  /** @type {Record<string, () => Control>} */
  const named = {
    figure: () => doer,
    spell: () => spell,
    targets: () => targets,
    opponent: () => pick("foe", "Against", theirs),
    target: () => pick("foe", "At", theirs),
    opponents: () => several(theirs, "Against"),
    figures: () => several(theirs, "Who"),
    patient: () => pick("", "Tends", ours, true),
  };
  const controls = parameters
    .filter(({ key }) => !IN_ITS_STATE.includes(key))
    .sort((a, b) => Number(b.key === "figure") - Number(a.key === "figure"))
    .map((each) => ({
      key: each.key,
      ...(each.kind.startsWith("word") ? named[each.key]() : plainControl(each)),
    }));
  return {
    elements: controls.map(({ element }) => element),
    read: () =>
      Object.fromEntries(
        controls
          .map(({ key, read }) => [key, read()])
          .filter(([, value]) => value !== null && value !== ""),
      ),
  };
}
