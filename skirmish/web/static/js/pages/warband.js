// A warband's page: its figures and what can be done with them, and its history.

import { get, page, post, url } from "../api.js";
import { bandMenu, recruit, shop, stash } from "../bands/changes.js";
import { STATS } from "../bands/figures.js";
import { growth } from "../bands/growth.js";
import { button, fill, h, refill } from "../dom.js";
import { complain, toast } from "../notices.js";
import { oneAtATime, redoButton, undoButton } from "../requests.js";
import { capital, counted } from "../words.js";

/** @import { SendToBand } from "../requests.js" */

/**
 * @template {Api.MemberReply | Api.OfferReply} Figure
 * @param {Figure[]} figures
 * @param {(figure: Figure) => Element} first
 * @param {(figure: Figure) => unknown} last
 */
function figureTable(figures, first, last) {
  const head = h(
    "tr",
    h("th", "Name"),
    STATS.map(([, stat]) => h("th.n", stat)),
  );
  /** @param {Figure} figure */
  const rows = (figure) =>
    h(
      "tbody",
      { class: "career" in figure && figure.status },
      h(
        "tr",
        h("td", first(figure), figure.star && h("span.star", { title: "A Star" }, "★")),
        STATS.map(([stat]) => h("td.n", { ...figure, ...figure.outline }[stat])),
      ),
      h(
        "tr",
        h(
          "td",
          { colspan: STATS.length + 1 },
          h("span.last", last(figure)),
          figure.outline.lines.map((line) => h("small", capital(line))),
        ),
      ),
    );
  return h("table.roster.band", h("thead", head), figures.map(rows));
}

/** @param {Api.BandReply} band @param {SendToBand} send */
function roster(band, send) {
  const home = band.game === null;
  /** @param {Api.MemberReply} figure */
  const named = ({ name, career }) =>
    h(
      "a.name",
      { href: page("hero", { name: band.name, figure: name }), "data-key": name },
      [name, career.byname].filter(Boolean).join(", "),
    );
  /** @param {Api.MemberReply} member */
  const career = ({ status, career, resting, may_learn }) => [
    h("small", resting ? "mending" : status === "home" ? "at home" : counted(career.kills, "kill")),
    may_learn && h("small.red", "may learn"),
  ];
  /** @param {Api.OfferReply} offer */
  const hire = (offer) =>
    button(
      `Hire: ${offer.price} gold`,
      () => send("hire", { offer: offer.number }).catch(complain),
      { disabled: !home, "data-key": `hire ${offer.number}` },
    );
  const gone = [...band.fallen, ...band.retired];
  return [
    band.figures.length
      ? figureTable(band.figures, named, career)
      : h("p.empty", "Nobody is left. Recruit a new Star, free, and the band's name lives on."),
    band.stash.length > 0 && h("p", h("b", "In the stash: "), `${band.stash.join(", ")}.`),
    band.offers.length > 0 && [
      h("h2", "For hire"),
      figureTable(band.offers, (offer) => h("b", offer.name), hire),
    ],
    gone.length > 0 && [
      h("h2", "Gone"),
      h(
        "ul.gone",
        gone.map((figure) =>
          h(
            "li",
            figure.status === "dead" && "† ",
            named(figure),
            `: ${figure.career.end}, ${figure.career.left}. `,
            h("i", figure.epitaph),
          ),
        ),
      ),
    ],
  ];
}

/** @param {number} gold */
const signed = (gold) => h("span.gold", gold.toLocaleString("en", { signDisplay: "always" }));

/** @param {Api.PageReply} page */
function ledgerEntry({ date, text, adventure, payments, itemised }) {
  const items =
    itemised &&
    payments.map(({ what, gold }) =>
      h("small.payment", h("span", what), gold !== 0 && signed(gold)),
    );
  const sum = !itemised && payments.map(({ gold }) => signed(gold));
  return h(
    "li",
    { class: adventure && "adventure" },
    h("span.pen", date.replace(/^(...)\S*/, "$1")),
    h("span.words", h("span.payment", h("span", text.replaceAll("->", "→")), sum), items),
  );
}

/** @param {Api.BandReply} band @param {() => unknown} showAll */
function past({ ledger }, showAll) {
  const earlier = ledger[0].number - 1;
  return [
    h("h2", earlier ? "How it has grown of late" : "How it has grown"),
    growth(ledger),
    h("h2", "The ledger"),
    h("ol.ledger", ledger.map(ledgerEntry).reverse()),
    earlier > 0 && button(`Show ${counted(earlier, "earlier page")}`, showAll, { class: "quiet" }),
  ];
}

/** @param {Record<string, string>} given */
export default async function warband({ name }) {
  /** @type {Api.BandReply} */
  let band;
  const [top, before, after, below, right] = [
    h("div"),
    h("span"),
    h("span"),
    h("div"),
    h("div.leaf.ruled"),
  ];
  const requests = oneAtATime();
  /** @type {SendToBand} */
  const send = (action, body) => requests.inTurn(() => change(action, body));
  const canUndo = () => band.game === null && band.ledger.length > 1;
  const undo = undoButton(() => requests.inTurn(() => canUndo() && change("undo")).catch(complain));
  const canRedo = () => band.game === null && band.can_redo;
  const redo = redoButton(() => requests.inTurn(() => canRedo() && change("redo")).catch(complain));
  const showAll = () => get("warband", { name: band.name, whole: true }).then(show, complain);
  const left = h("div.column", top, h("div.actions", before, undo, redo, after), below);

  /** @param {Api.Action<"warband">} action @param {object} [body] */
  async function change(action, body) {
    try {
      const reply = await post(
        `warband/${action}`,
        { name: band.name },
        { revision: band.revision, ...body },
      );
      // Of a band that is deleted, only the name is left.
      if (!("figures" in reply)) return location.replace(page(""));
      show(reply);
      toast(reply.remark.replaceAll("->", "→"));
    } catch (error) {
      if (error.status === 409) show(await get("warband", { name: band.name }));
      throw error;
    }
  }

  /** @param {Api.BandReply} now */
  function show(now) {
    band = now;
    history.replaceState(null, "", page("warband", { name: band.name }));
    const away = band.game !== null;
    /** @param {string} label @param {() => unknown} act */
    const tool = (label, act, able = true) =>
      button(label, act, { disabled: away || !able, "data-key": label });
    const facts = {
      date: band.date,
      "combat value": band.cv,
      gold: band.gold.toLocaleString("en"),
      adventures: band.adventures,
    };
    refill(
      top,
      h(
        "header",
        h("a.back", { href: page(""), "aria-label": "First page" }, "‹"),
        h("h1", band.name, h("small", band.description)),
      ),
      h(
        "dl.tally",
        Object.entries(facts).map(([fact, value]) => h("div", h("dt", fact), h("dd", value))),
      ),
      band.notes.length > 0 && h("p.record", band.notes.join(" ")),
    );
    refill(
      before,
      away
        ? h(
            "a.button.primary",
            { href: page("play", { name: band.game }) },
            `Go on with ${band.game}`,
          )
        : h("a.button.primary", { href: page("new", { warband: band.name }) }, "Set out"),
      h("a.button", { href: page("campaign", { name: band.name }) }, "Campaign"),
      tool("Recruit", () => recruit(band, send).catch(complain)),
      tool("Buy", () => shop(band, send), band.figures.length > 0),
      tool("Sell or stash", () => stash(band, send), band.spares.length > 0),
    );
    [undo.disabled, redo.disabled] = [!canUndo(), !canRedo()];
    refill(
      after,
      h("a.button", { href: url("warband/sheet", { name: band.name }), target: "_blank" }, "Print"),
      button("More", () => bandMenu(band, send), { "data-key": "more" }),
    );
    refill(
      below,
      h(
        "p.faint",
        away
          ? "The band is away, and cannot be changed until it is home."
          : "Click a name for that hero's own page: its deeds, cures and training.",
      ),
      h("section.pinned", roster(band, send)),
    );
    fill(right, past(band, showAll));
  }

  show(await get("warband", { name }));
  return { title: band.name, leaves: [h("div.leaf.squared", left), right] };
}
