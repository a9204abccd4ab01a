// Building elements. Children that are strings stay text, so no name can become markup.

/**
 * The kind of element that a tag such as "p.note" makes.
 * @template Kinds
 * @template {string} Tag
 * @typedef {Kinds[(Tag extends `${infer Name}.${string}` ? Name : Tag) & keyof Kinds]} Made
 */

/** @param {Element} element @param {string[]} classes @param {any[]} rest @returns {any} */
function build(element, classes, rest) {
  if (classes.length) element.classList.add(...classes);
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [key, value] of Object.entries(attributes)) {
    if (value === false || value == null) continue;
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (key === "class") element.classList.add(...value.split(" ").filter(Boolean));
    else element.setAttribute(key, value === true ? "" : value);
  }
  return fill(element, rest);
}

/**
 * `h("p.note", { title }, "words", child)`. The attributes may be left out.
 * @template {string} Tag
 * @param {Tag} tag
 * @param {...unknown} rest
 * @returns {Made<HTMLElementTagNameMap, Tag>}
 */
export function h(tag, ...rest) {
  const [name, ...classes] = tag.split(".");
  return build(document.createElement(name), classes, rest);
}

/**
 * @template {string} Tag
 * @param {Tag} tag
 * @param {...unknown} rest
 * @returns {Made<SVGElementTagNameMap, Tag>}
 */
export function svg(tag, ...rest) {
  const [name, ...classes] = tag.split(".");
  return build(document.createElementNS("http://www.w3.org/2000/svg", name), classes, rest);
}

/**
 * Replace an element's children. Those that are false, null or empty are left out.
 * @template {Element} Parent
 * @param {Parent} element
 * @param {...any} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

/** @param {Element} element @param {string} selector */
export const all = (element, selector) =>
  /** @type {HTMLElement[]} */ ([...element.querySelectorAll(selector)]);

/** @param {Element} element @param {string} selector @returns {HTMLElement} */
export const one = (element, selector) => element.querySelector(selector);

/**
 * As `fill`, but the keyboard stays on the control with the same `data-key`, or on the first.
 * @param {HTMLElement} element
 * @param {...unknown} children
 */
export function refill(element, ...children) {
  const focused = element.contains(document.activeElement) && document.activeElement;
  fill(element, children);
  if (!focused) return;
  const controls = all(element, "[data-key]:enabled");
  const same = controls.find((control) => control.dataset.key === focused.getAttribute("data-key"));
  (same ?? controls[0])?.focus({ preventScroll: true });
}

/** @param {unknown} label @param {() => unknown} onclick */
export const button = (label, onclick, attributes = {}) =>
  h("button", { type: "button", onclick, ...attributes }, label);

/**
 * A table, headings first; or nothing, if there are no rows.
 * @param {unknown[][]} rows
 */
export function grid([headings, ...rows]) {
  /** @param {"th" | "td"} tag */
  const row = (tag) => (/** @type {unknown[]} */ cells) =>
    h(
      "tr",
      cells.map((cell) => h(tag, cell)),
    );
  return headings && h("table", h("thead", row("th")(headings)), h("tbody", rows.map(row("td"))));
}

export const calm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
