// The pages, and turning from one to another.
//
// A page is a module whose default export takes the address's values and a signal that aborts when
// the page is left, and gives `{ title, leaves }`.

import { page } from "./api.js";
import { button, fill, h } from "./dom.js";
import { sentence } from "./notices.js";
import aftermath from "./pages/aftermath.js";
import campaign from "./pages/campaign.js";
import dungeon from "./pages/dungeon.js";
import found from "./pages/found.js";
import hero from "./pages/hero.js";
import lookup from "./pages/lookup.js";
import lost from "./pages/lost.js";
import muster from "./pages/muster.js";
import odds from "./pages/odds.js";
import packs from "./pages/packs.js";
import play from "./pages/play.js";
import record from "./pages/record.js";
import referee from "./pages/referee.js";
import simulate from "./pages/simulate.js";
import { choosing, first } from "./pages/start.js";
import warband from "./pages/warband.js";
import watch from "./pages/watch.js";

/** @typedef {{ title: string, leaves: unknown }} Page */

/** @typedef {(given: Record<string, string>, signal: AbortSignal) => Promise<Page>} Opener */

/** @type {Opener} */
const start = (given, signal) => (Object.keys(given).length ? choosing : first)(given, signal);

/** @type {Record<string, Opener>} */
const PAGES = {
  "": start,
  new: choosing,
  play,
  referee,
  watch,
  aftermath,
  warband,
  found,
  muster,
  hero,
  record,
  dungeon,
  campaign,
  odds,
  simulate,
  lookup,
  packs,
  lost,
};
/** A game on one of these has the whole screen. */
const TABLES = ["play", "watch", "referee"];

const notebook = document.getElementById("notebook");
const index = document.getElementById("index");
let leaving = new AbortController();

/** @param {string} cause */
function failure(cause) {
  const ways = h(
    "div.actions",
    button("Try again", turn, { class: "primary" }),
    h("a.button", { href: page("") }, "First page"),
    h("a.button", { href: page("lost") }, "Lost something?"),
  );
  const leaf = h(
    "div.leaf.squared.blank",
    h("h1", "A cave-in blocks the way"),
    h("p", { role: "alert" }, sentence(cause)),
    ways,
  );
  return { title: "Trouble", leaves: leaf };
}

async function turn() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const [name, query] = location.hash.replace(/^#\/?/, "").split("?");
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  notebook.inert = true;
  const given = Object.fromEntries(new URLSearchParams(query));
  const shown = Object.hasOwn(PAGES, name)
    ? await PAGES[name](given, signal).catch((error) => failure(error.message))
    : failure("the notebook has no such page");
  if (signal.aborted) return;
  document.title = `${shown.title} · Skirmish`;
  index.hidden = TABLES.includes(name) && "name" in given;
  for (const tab of index.querySelectorAll("a"))
    tab.ariaCurrent = tab.hash === page(name) ? "page" : null;
  fill(notebook, shown.leaves).inert = false;
  scrollTo(0, 0);
}

// The second half of a double click would land on whatever the first half brought up.
/** @param {MouseEvent} event */
function dropSecondClick(event) {
  const target = /** @type {Element} */ (event.target);
  if (
    event.detail &&
    event.detail % 2 === 0 &&
    !target.closest("[data-repeats], input, textarea")
  ) {
    event.stopPropagation();
    event.preventDefault();
  }
}

addEventListener("click", dropSecondClick, { capture: true });
addEventListener("hashchange", turn);
turn();
