// One figure's page: who it is, what can be done for it, and all that it has been through.

import { get, page, post } from "../api.js";
import { editMember, shop } from "../bands/changes.js";
import { explained, STATS } from "../bands/figures.js";
import { button, fill, h, refill } from "../dom.js";
import { ask } from "../forms.js";
import { complain, toast } from "../notices.js";
import { oneAtATime, undoButton } from "../requests.js";
import { capital, counted } from "../words.js";

/** @import { SendToBand } from "../requests.js" */

/** @type {Record<string, string>} */
const VERBS = { choose: "Learn", cure: "Cure", train: "Train", take: "Take" };

/** @param {[string, string[][]]} section */
const described = ([heading, entries]) => [
  h("h2", heading),
  h(
    "dl.traits",
    entries.map(([name, text]) => [h("dt", capital(name)), h("dd", text)]),
  ),
];

/** @param {Api.HeroReply} hero @param {number} gold @param {SendToBand} send */
function offers({ wants, figure }, gold, send) {
  /** @param {Api.WantReply} want */
  const row = ({ verb, subject, price, terms }) =>
    h(
      "li",
      h("span", h("b", capital(subject)), h("small", terms)),
      button(
        VERBS[verb],
        () => send("tend", { verb, subject, figure: figure.name }).catch(complain),
        {
          disabled: price > gold,
          "aria-label": `${VERBS[verb]} ${subject}`,
          "data-key": `${verb} ${subject}`,
        },
      ),
    );
  return Object.entries(wants).map(([heading, list]) => {
    const rows = h("ul.offers", list.map(row));
    return list[0].verb === "train"
      ? h("details", h("summary", heading), rows)
      : h("section.pinned", h("h2", heading), rows);
  });
}

/** @param {Api.HeroReply} hero @param {SendToBand} send */
function askAboutThePast({ unknown, figure }, send) {
  ask(
    `Who is ${figure.name}?`,
    "So be it",
    (values) =>
      send("past", { figure: figure.name, traits: Object.values(values).filter(Boolean) }),
    Object.entries(unknown).map(([kind, effects]) =>
      explained(kind, ["", ...Object.keys(effects)], "", effects),
    ),
  );
}

/** @param {Api.HeroReply} hero */
function story({ adventures, figure: { career } }) {
  const totals = [
    counted(career.adventures, "adventure"),
    counted(career.kills, "kill"),
    counted(career.wounds, "wound"),
  ];
  /** @param {Api.HeroReply["adventures"][0]} adventure */
  const entry = ([date, text, kills, news]) =>
    h(
      "li",
      h("span.pen", date),
      h(
        "span.words",
        h("b", `${text}${kills ? `, with ${counted(kills, "kill")}` : ""}.`),
        ` ${news.replaceAll("->", "→")}`,
      ),
    );
  return [
    h("h2", "Career"),
    h("p", adventures.length ? `${totals.join(", ")}.` : "It is all still to come."),
    h("ol.ledger.career", adventures.map(entry).reverse()),
  ];
}

/** @param {Record<string, string>} given */
export default async function hero({ name, figure }) {
  /** @type {Api.BandReply} */
  let band;
  const [top, actions, below] = [h("div"), h("span"), h("div")];
  const right = h("div.leaf.ruled", { tabindex: 0 });
  const requests = oneAtATime();
  /** @type {SendToBand} */
  const send = (action, body) => requests.inTurn(() => change(action, body));
  const undo = undoButton(() => send("undo").catch(complain));

  /** @param {Api.Action<"warband">} action @param {Record<string, any>} [body] */
  async function change(action, body) {
    const sent = { revision: band.revision, ...body };
    const reply = await post(`warband/${action}`, { name }, sent).catch(async (error) => {
      if (error.status === 409) await show(await get("warband", { name }));
      throw error;
    });
    if (!("remark" in reply)) return;
    toast(reply.remark.replaceAll("->", "→"));
    figure = body?.values?.name ?? figure;
    // An undo may have taken away its name, or its place in the band.
    await show(reply).catch(() => location.replace(page("warband", { name: reply.name })));
  }

  /** @param {Api.BandReply} now */
  async function show(now) {
    const who = await get("warband/hero", { name: now.name, figure });
    [band, name, figure] = [now, now.name, who.figure.name];
    history.replaceState(null, "", page("hero", { name, figure }));
    const member = who.figure;
    const stats = { ...member, ...member.outline };
    const wares = band.wares.filter(({ item }) => who.could_use.includes(item));
    const itsOwn = { ...band, figures: [member], wares };
    const home = band.game === null;
    const present = home && band.figures.some((each) => each.name === figure);
    refill(
      top,
      h(
        "header",
        h("a.back", { href: page("warband", { name }), "aria-label": name }, "‹"),
        h(
          "h1",
          member.status === "dead" && "† ",
          [figure, member.career.byname].filter(Boolean).join(", "),
          member.star && h("span.star", { title: "A Star" }, "★"),
          h("small", who.introduction),
        ),
      ),
      member.epitaph && h("p.epitaph", member.epitaph),
      h(
        "dl.tally",
        STATS.map(([stat, label]) => h("div", h("dt", label), h("dd", stats[stat]))),
      ),
    );
    refill(
      actions,
      present &&
        button(`Buy, with ${band.gold} gold`, () => shop(itsOwn, send), {
          "data-key": "buy",
        }),
      present &&
        Object.keys(who.unknown).length > 0 &&
        button("Give it a past", () => askAboutThePast(who, send), { "data-key": "past" }),
      button("Edit", () => editMember(member, send), { disabled: !home, "data-key": "edit" }),
    );
    undo.disabled = !home || band.ledger.length < 2;
    refill(
      below,
      present && offers(who, band.gold, send),
      h("section.pinned.portrait", Object.entries(who.portrait).map(described)),
    );
    fill(right, story(who));
  }

  await show(await get("warband", { name }));
  const left = h("div.column", top, h("div.actions", actions, undo), below);
  return { title: figure, leaves: [h("div.leaf.squared", left), right] };
}
