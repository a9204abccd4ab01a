// A campaign: the hex map on the left, and on the right what the band may do, and its chronicle.

import { get, page, post, url, visit } from "../api.js";
import { chart } from "../chart.js";
import { button, fill, h, one, refill, svg } from "../dom.js";
import { field, form, seedField } from "../forms.js";
import { listenForKeys } from "../keys.js";
import { complain, toast } from "../notices.js";
import { oneAtATime, redoButton, undoButton } from "../requests.js";
import { packField } from "../start/packs.js";
import { capital } from "../words.js";

/** @import { Values } from "../forms.js" */

/** @typedef {`campaign/${Api.Action<"campaign">}` | "warband/undo" | "warband/redo"} Path */
/** @typedef {Pick<Api.CampaignReply, "name" | "revision" | "game" | "map">} Band */
/** @typedef {Band & Partial<Api.ReportedReply>} Shown Until it has a map, a band has no more. */

/** @type {Record<string, string>} */
const QUARTERS = {
  quest: "The quest board",
  hire: "The tavern",
  recruit: "The tavern",
  star: "The tavern",
  wait: "The tavern",
  watch: "The tavern",
  choose: "Deeds",
  buy: "The market",
  cure: "The market",
  train: "The market",
  take: "The market",
  spend: "The market",
  delve: "The road",
  move: "The road",
};
/** One for each option, in order. U and R are undo and redo. */
const KEYS = "123456789abcdefghijklmnopqstvwxyz";
/** @param {number} n */
const keyOf = (n) => KEYS.charAt(n).toUpperCase();
/** @param {string} label @param {string} href @param {object} [more] */
const link = (label, href, more) => h("a.button", { href, "data-key": label, ...more }, label);

/** @param {Shown} campaign @param {() => unknown} showAll */
function annals({ name, chronicle, whole }, showAll) {
  /** @param {Api.MonthReply} month */
  const month = ({ month, days }) => [
    h("h3", month),
    days.map(([day, text]) => h("p.told", day && h("b", day), text)),
  ];
  const copies = [
    link("Print it", url("campaign/chronicle", { name }), { target: "_blank" }),
    link("As Markdown", url("campaign/chronicle", { name, format: "md" })),
  ];
  return [
    h("h2", "The chronicle"),
    h("div.actions", copies),
    chronicle.toReversed().map(month),
    !whole && button("Show it from the beginning", showAll, { class: "quiet" }),
  ];
}

/**
 * Each option that leads somewhere has its key there. A click goes to its button.
 * @param {Api.CampaignOptionReply[]} options
 * @param {HTMLElement} slip
 */
function leads(options, slip) {
  /** @type {string[]} */
  const marked = [];
  return options.map(({ id, at }, n) => {
    if (!at || !keyOf(n)) return "";
    const before = marked.filter((spot) => spot === String(at)).length;
    marked.push(String(at));
    const onclick = () => one(slip, `[data-key="${id}"]`).focus({ focusVisible: true });
    return svg(
      "g.lead",
      { transform: `translate(${at[0] - 20 + 23 * before} ${at[1] - 22})`, onclick },
      svg("circle", { r: 11 }),
      svg("text", { y: 5 }, keyOf(n)),
    );
  });
}

/**
 * @param {Api.CampaignOptionReply[]} options
 * @param {(option: Api.CampaignOptionReply) => unknown} choose
 */
function choices(options, choose) {
  /** @param {Api.CampaignOptionReply} option */
  const choice = (option) => {
    const key = keyOf(options.indexOf(option));
    return button([key && h("kbd", key), h("span", capital(option.label))], () => choose(option), {
      class: "option",
      "data-key": option.id,
      "aria-keyshortcuts": key || null,
    });
  };
  const quarters = Map.groupBy(options, ({ verb }) => QUARTERS[verb]);
  return [...quarters].map(([quarter, there]) => [
    quarter && h("h3", quarter),
    h("div.options", there.map(choice)),
  ]);
}

/** @param {Api.ThreatReply} threat */
const menace = ({ name, level, top, outlook }) =>
  h(
    "li",
    h("b", capital(name)),
    h(
      "span.pips",
      { role: "img", "aria-label": `level ${level} of ${top}` },
      "●".repeat(level).padEnd(top, "○"),
    ),
    h("span", outlook),
  );

/** @param {Api.PersonReply} person */
const acquaintance = ({ name, role, fate, account }) =>
  h("li", { class: `${role} ${fate}` }, h("b", capital(name)), h("span", account));

/** @param {string[][]} days */
const report = (days) =>
  h(
    "div.tidings",
    { role: "status" },
    h("h3", "What the bot did"),
    days.map(([day, text]) => h("p", day && h("b", `${day}. `), text)),
  );

/** @param {Record<string, string>} given @param {AbortSignal} signal */
export default async function campaign({ name }, signal) {
  const { packs } = await get("catalogue");
  /** @type {Shown} */
  let now = null;
  const [left, question, chronicle] = [h("div.column"), h("div"), h("section.annals")];
  const known = h("section.cast");
  const requests = oneAtATime();
  /** @param {Path} path @param {object} [body] */
  const send = (path, body) => requests.inTurn(() => change(path, body));
  /** @param {Path} path @param {object} [body] */
  const attempt = (path, body) => requests.busy || send(path, body).catch(complain);
  /** @param {Api.CampaignOptionReply} option */
  const choose = (option) => attempt("campaign/choose", { option: option.id });
  const undo = () => requests.inTurn(() => tools.hidden || change("warband/undo")).catch(complain);
  const redo = () =>
    requests.inTurn(() => tools.hidden || !now.can_redo || change("warband/redo")).catch(complain);
  const redoing = redoButton(redo);
  const showAll = () => get("campaign", { name, whole: true }).then(show, complain);
  /** @type {HTMLElement} */
  const tools = h(
    "div.actions",
    undoButton(undo),
    redoing,
    button("Let a bot play one adventure", () => attempt("campaign/auto")),
  );
  const slip = h("section.slip", tools, question);

  /** @param {Path} path @param {object} [body] */
  async function change(path, body) {
    slip.ariaBusy = "true";
    try {
      const reply = await post(path, { name }, { revision: now.revision, ...body });
      if (signal.aborted) return;
      if ("played" in reply && reply.played)
        return visit(reply.game ? "play" : "aftermath", { name: reply.played });
      show("map" in reply ? reply : await get("campaign", { name }));
      // The news is at the head of the slip, and the button may have been far below it.
      slip.querySelector("h2").scrollIntoView({ block: "nearest" });
      if ("remark" in reply) toast(reply.remark);
    } catch (error) {
      if (error.status === 409) show(await get("campaign", { name }));
      throw error;
    } finally {
      slip.ariaBusy = null;
    }
  }

  const away = () => [
    h("h2", "The band is in an adventure"),
    h(
      "div.actions",
      link(`Go on with ${now.game}`, page("play", { name: now.game }), { class: "primary" }),
    ),
  ];
  /** @param {...string} words */
  const heading = (...words) =>
    h(
      "header",
      h("a.back", { href: page("warband", { name }), "aria-label": "The warband" }, "‹"),
      h("h1", now.name, h("small", words)),
    );

  function showBlank() {
    const tables = field(
      "Your own tables, if you have any",
      h("input", { type: "file", name: "tables", accept: ".toml,.txt" }),
    );
    /** @param {Values} values */
    const begin = async (values) =>
      send("campaign/begin", {
        seed: values.seed || null,
        tables: await values.tables.text(),
        pack: values.pack || null,
      });
    refill(
      left,
      heading("A campaign"),
      h(
        "p.pinned.empty",
        "No map has been drawn yet. On campaign, the band lives in a settlement, takes " +
          "quests, and hunts one of three threats to its source before they overrun the land.",
      ),
    );
    refill(
      question,
      now.game
        ? away()
        : [
            h("h2", "Settle in a new land"),
            form(
              begin,
              seedField(),
              tables,
              packField("With the armies and tables of a pack", packs),
              h("div.actions", h("button.primary", { "data-key": "begin" }, "Begin the campaign")),
            ),
          ],
    );
    fill(known);
    fill(chronicle);
  }

  /** @param {Shown} state */
  function show(state) {
    now = state;
    slip.dataset.revision = now.revision;
    tools.hidden = !now.map || Boolean(now.game);
    redoing.disabled = !now.can_redo;
    if (!now.map) return showBlank();
    const map = chart(now.map, `The map of the region. The band is at ${now.place}`);
    map.querySelector("svg").append(...leads(now.options, slip));
    refill(
      left,
      heading(now.date),
      h("p", now.standing.join(" ")),
      h("section.cast", { "aria-label": "Threats" }, h("ul", now.threats.map(menace))),
      map,
    );
    const news = now.report
      ? report(now.report)
      : h(
          "div.tidings.fresh",
          { role: "status" },
          now.news.map((words) => h("p", words)),
        );
    const title = h("h2", now.ended ? `The campaign is ${now.ended}` : now.place);
    refill(question, now.game ? away() : [title, news, choices(now.options, choose)]);
    fill(known, now.people.length > 0 && h("h2", "People"), h("ul", now.people.map(acquaintance)));
    fill(chronicle, annals(now, showAll));
  }

  show(await get("campaign", { name }));
  listenForKeys(signal, (key) => {
    if (!now.map || now.game) return null;
    const option = key.length === 1 && now.options[KEYS.indexOf(key)];
    return option ? () => choose(option) : { u: undo, r: redo }[key];
  });
  return {
    title: `${now.name} on campaign`,
    leaves: [h("div.leaf.squared", left), h("div.leaf.ruled", slip, known, chronicle)],
  };
}
