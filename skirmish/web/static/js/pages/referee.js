// A phone beside a real table: pick figures, see what they can do, and be told what follows.

import { get, page, post } from "../api.js";
import { button, fill, h, refill } from "../dom.js";
import { complain, toast } from "../notices.js";
import { begin } from "../referee/begin.js";
import { cards, melees, steps } from "../referee/cards.js";
import { keypad, offerButtons, optionButtons } from "../referee/dock.js";
import { figureMenu, tableMenu } from "../referee/menus.js";
import { oneAtATime } from "../requests.js";
import { explained } from "../table/journal.js";
import { menace } from "../table/menace.js";

/** @typedef {(tap: object) => Promise<void>} Send */

/** @param {AbortSignal} signal */
function stayAwake(signal) {
  const lock = navigator.wakeLock
    ?.request("screen")
    .catch(() => /** @type {WakeLockSentinel} */ (null));
  signal.addEventListener("abort", async () => (await lock)?.release());
}

/** @param {Record<string, string>} given @param {AbortSignal} signal */
export default async function referee(given, signal) {
  const { name } = given;
  if (name === undefined) return begin(given);
  let table = await get("referee", { name });
  /** @type {string[]} */
  let picked = [];
  const requests = oneAtATime();
  const [title, told, orders] = [h("h1"), h("div.told-now", { role: "log" }), h("div")];
  const figures = h("div.figures", { "data-repeats": true });
  const [buttons, others] = [h("div.buttons"), h("div.buttons.others")];
  const dangers = h("div");
  /** @type {Set<string>} */
  const done = new Set();
  const undo = button("Undo", () => tap({ do: "undo" }), { "data-repeats": true });
  const more = button("More", () => tableMenu(table, send, change));
  const scroll = h("div.spread-out", orders, others, figures, dangers);
  const leaf = h(
    "div.leaf.referee",
    h(
      "header",
      h("a.back", { href: page(""), "aria-label": "First page" }, "‹"),
      title,
      undo,
      more,
    ),
    scroll,
    h("div.dock", told, buttons),
  );

  /** @param {() => Promise<Api.RefereeReply>} request */
  const update = (request) =>
    requests.inTurn(async () => {
      try {
        show(await request());
      } catch (error) {
        if (error.status === 409) show(await get("referee", { name }));
        throw error;
      }
    });
  /** @type {Send} */
  const send = (body) =>
    update(() => post("referee/tap", { name }, { ...body, revision: table.revision }));
  /** @type {Send} */
  const tap = async (body) => (requests.busy ? undefined : send(body).catch(complain));
  /** @type {import("../requests.js").SendToGame} */
  const change = (action, body) =>
    update(async () => {
      await post(`game/${action}`, { name }, { ...body, revision: table.revision });
      return get("referee", { name });
    });

  /** @param {string[]} ids */
  function pick(ids) {
    picked = ids;
    refill(figures, cards(table, picked, toggle));
    leaf.classList.toggle("picking", table.open && ids.length > 0);
    if (table.open && ids.length) offer(ids).catch(complain);
    else ask();
  }

  /** @param {string} id */
  const toggle = (id) =>
    pick(picked.includes(id) ? picked.filter((each) => each !== id) : [...picked, id]);

  /** @param {string[]} ids */
  async function offer(ids) {
    const asked = { name, figures: ids.join(" ") };
    const chosen = ids.map((id) => table.cards.find((card) => card.id === id));
    const look = () => figureMenu(table, chosen[0], send, change).catch(complain);
    buttons.ariaBusy = "true";
    const offers = await get("referee/offers", asked);
    if (picked !== ids) return;
    fill(
      buttons,
      offerButtons(chosen, offers, tap, () => pick([]), look),
    ).ariaBusy = null;
    if (!offers.length || !table.fighting) return;
    const weighed = await get("referee/offers", { ...asked, odds: true });
    if (picked !== ids) return;
    for (const [n, place] of buttons.querySelectorAll(".odds").entries())
      fill(place, weighed[n]?.odds);
  }

  function ask() {
    const { question } = table;
    buttons.ariaBusy = null;
    if (!question) {
      const onward = { href: page("aftermath", { name }) };
      fill(others);
      fill(buttons, h("a.button.primary", onward, "The aftermath"));
    } else if (question.throw) {
      fill(others);
      fill(buttons, keypad(question, tap));
    } else {
      const options = optionButtons(question, picked, tap);
      // Between fights there are many ways on, and the first is the usual one.
      fill(others, table.open && !table.fighting && options.splice(1));
      fill(buttons, !table.open && h("h2", question.prompt), options);
    }
  }

  /** @param {Api.RefereeReply} now */
  function show(now) {
    const moved = now.heading !== table.heading || now.turn !== table.turn;
    table = now;
    const under = [
      `Turn ${now.turn}`,
      now.question && !now.fighting && now.goal,
      now.gold && `${now.gold} gold`,
    ];
    fill(
      title,
      now.question ? now.heading : "It is over",
      h("small", under.filter(Boolean).join(" · ")),
    );
    fill(
      told,
      now.news.map((line) => explained(name, line)),
    );
    if (moved) done.clear();
    fill(orders, steps(now.guide, done), now.open && melees(now, pick));
    if (moved) scroll.scrollTop = 0;
    undo.disabled = !now.can_undo;
    leaf.classList.toggle("fighting", now.fighting);
    leaf.dataset.revision = now.revision;
    fill(dangers, menace(now));
    pick([]);
    told.scrollTop = told.scrollHeight;
    if (now.remark) toast(now.remark);
  }

  show(table);
  stayAwake(signal);
  return { title: name, leaves: leaf };
}
