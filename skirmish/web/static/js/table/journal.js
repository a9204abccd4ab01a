// The right-hand page: every turn with its dice, or the story so far.

import { get } from "../api.js";
import { dice } from "../dice.js";
import { all, button, fill, grid, h } from "../dom.js";
import { card, complain } from "../notices.js";
import { BASES } from "../words.js";

/** @param {Api.LineReply} line */
export const words = (line) =>
  line.parts.map((part) => (typeof part === "string" ? part : dice(part)));

/** @param {string} name @param {Api.LineReply} line */
async function openRule(name, line) {
  const { title, text, basis, table } = await get("game/rule", { name, rule: line.rule });
  card(
    title,
    h("blockquote", h("p", words(line)), line.detail && h("p.faint", line.detail)),
    h("p", text),
    grid(table),
    h("p.faint", `(${basis}) ${BASES[basis]}`),
  );
}

/**
 * A line that opens its rule.
 * @param {string} name
 * @param {Api.LineReply} line
 */
export function explained(name, line) {
  const onclick = () => openRule(name, line).catch(complain);
  return h("p.line", { class: line.weight, role: "button", tabindex: -1, onclick }, words(line));
}

/** @param {Api.ParagraphReply[]} story */
export const paragraphs = (story) =>
  story.map(({ kind, heading, text }) =>
    h("p.told", { class: kind }, heading && h("b", heading), text),
  );

/**
 * Without `live`, it has only the turns that it is shown, and no other views.
 * @param {string} name
 * @param {boolean} live
 */
export function journal(name, live) {
  const turns = h("div.turns", { role: "log", "aria-label": "Turn by turn", onkeydown });
  const earlier = button("Read from the start", readAll, { class: "quiet earlier", hidden: true });
  const story = h("div.story", { hidden: true });
  const scroll = h("div.scroll", h("div.lined", earlier, turns, story));
  const tabs = [button("Turn by turn", () => openTab(0)), button("The story", () => openTab(1))];
  const asides = h("input", { type: "checkbox", onchange: toggleAsides });
  const head = h(
    "div.tabs",
    live ? tabs : h("h2", "Turn by turn"),
    h("label", asides, "every die"),
  );
  /** @type {Map<number, { keys: string[], element: HTMLElement }>} */
  let written = new Map();
  let first = 0;
  /** @type {Api.TurnReply[]} */
  let latest = [];
  /**
   * Every turn, once the player has asked to read from the start.
   * @type {Api.TurnReply[]}
   */
  let whole = null;

  const toFoot = () => requestAnimationFrame(() => (scroll.scrollTop = scroll.scrollHeight));

  function toggleAsides() {
    turns.classList.toggle("every-die");
    toFoot();
  }

  // The lines share one stop for Tab, or it would take hundreds of presses to get past them.
  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (step) {
      const lines = all(turns, ".line").filter((line) => line.offsetParent);
      lines[lines.indexOf(target) + step]?.focus();
    } else if (event.key === "Enter") target.click();
    else return;
    event.preventDefault();
  }

  /** @param {Api.LineReply} line */
  const entry = (line) => explained(name, line);

  /** @param {Api.TurnReply[]} told */
  function write(told) {
    const before = written;
    written = new Map();
    for (const { turn, lines } of told) {
      const section = before.get(turn) ?? {
        keys: [],
        element: h("section", h("h3", turn ? `Turn ${turn}` : "Set-up")),
      };
      const keys = lines.map((line) => JSON.stringify(line));
      let same = 0;
      while (same < keys.length && keys[same] === section.keys[same]) same++;
      for (const stale of [...section.element.children].slice(same + 1)) stale.remove();
      section.element.append(...lines.slice(same).map(entry));
      written.set(turn, { keys, element: section.element });
    }
    for (const [turn, { element }] of before) if (!written.has(turn)) element.remove();
    for (const [n, { element }] of [...written.values()].entries()) {
      if (turns.children[n] !== element) turns.insertBefore(element, turns.children[n]);
    }
    turns.querySelector('[tabindex="0"]')?.setAttribute("tabindex", "-1");
    [...turns.querySelectorAll(".line:not(.routine)")].at(-1)?.setAttribute("tabindex", "0");
    first = told[0]?.turn ?? 0;
    earlier.hidden = !live || !first || turns.hidden;
  }

  function writeLatest() {
    const from = latest[0]?.turn ?? 0;
    whole &&= [...whole.filter(({ turn }) => turn < from), ...latest];
    write(whole ?? latest);
  }

  async function fetchAll() {
    whole = await get("game/journal", { name });
    writeLatest();
  }

  async function readAll() {
    await fetchAll().catch(complain);
    scroll.scrollTop = 0;
  }

  const tell = () =>
    get("game/story", { name }).then((told) => fill(story, paragraphs(told)), complain);

  /** @param {number} chosen */
  async function openTab(chosen) {
    for (const [n, tab] of tabs.entries()) tab.ariaPressed = String(n === chosen);
    [turns.hidden, story.hidden, earlier.hidden] = [
      chosen !== 0,
      chosen !== 1,
      chosen !== 0 || !first,
    ];
    asides.parentElement.hidden = turns.hidden;
    if (chosen) await tell();
    toFoot();
  }

  openTab(0);
  new ResizeObserver(toFoot).observe(scroll);
  return {
    element: h("div.journal", head, scroll),
    /** @param {Api.TurnReply[]} told */
    show(told) {
      const skipped = whole && told[0]?.turn > whole.at(-1)?.turn;
      latest = told;
      writeLatest();
      if (skipped) fetchAll().then(toFoot, complain);
      if (story.hidden) toFoot();
      else tell().then(toFoot);
    },
  };
}

/**
 * The last thing worth saying, for a screen that has no room for the journal beside the map.
 * @param {Api.TurnReply[]} told
 */
export function news(told) {
  const lines = told.flatMap((turn) => turn.lines).filter((line) => line.weight !== "routine");
  return h(
    "div.news",
    { "aria-hidden": "true" },
    h(
      "p",
      lines.slice(-3).map((line) => [words(line), " "]),
    ),
  );
}
