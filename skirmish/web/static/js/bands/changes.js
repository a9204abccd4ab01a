// The cards on which a warband is changed.

import { get, url, visit } from "../api.js";
import { h } from "../dom.js";
import { figureFields, figureValues } from "../figure_fields.js";
import { ask, changed, field, input, number, select } from "../forms.js";
import { complain, menu } from "../notices.js";
import { capital, counted, UNDELETING } from "../words.js";
import { recruitLists } from "./figures.js";

/** @import { Values } from "../forms.js" */
/** @import { SendToBand } from "../requests.js" */

const STANDINGS = [
  ["active", "In the party"],
  ["home", "Stays at home"],
  ["retired", "Retired"],
  ["dead", "Dead"],
];
const FORMATS = {
  json: "The whole band, with its history",
  xlsx: "Excel",
  csv: "CSV",
  md: "Markdown",
  toml: "TOML",
};
/** @type {Record<string, string>} */
const ROSTER_NOTES = { json: "To import again", toml: "The figures, with their friendships" };

/** @param {Api.BandReply} band */
const names = (band) => band.figures.map(({ name }) => [name, name]);

/** @param {SendToBand} send @param {Values} before @param {string} [figure] */
function edit(send, before, figure) {
  return (/** @type {Values} */ typed) => {
    const values = changed(typed, before);
    return Object.keys(values).length && send("edit", { figure, values });
  };
}

/** @param {Api.MemberReply} figure @param {SendToBand} send */
export function editMember(figure, send) {
  const before = { ...figureValues(figure), status: figure.status, notes: figure.notes ?? "" };
  const { joined, adventures, kills, wounds } = figure.career;
  ask(
    figure.name,
    "Change",
    edit(send, before, figure.name),
    h(
      "p.faint",
      `Joined in ${joined}. ${counted(adventures, "adventure")}, ` +
        `${counted(kills, "kill")}, ${counted(wounds, "wound")}.`,
    ),
    h(
      "div.fields",
      figureFields(before),
      field("Status", select("status", STANDINGS, figure.status)),
      field("Notes", input("notes", before.notes)),
    ),
  );
}

/** @param {Api.BandReply} band @param {SendToBand} send */
export async function recruit(band, send) {
  const lists = recruitLists((await get("catalogue")).armies);
  const led = band.figures.some((figure) => figure.star);
  const seek = () =>
    ask(
      "Look for recruits",
      "Roll",
      (values) => send("seek", values),
      field("Among", select("army", lists)),
    );
  const raise = () =>
    ask(
      "A new Star",
      "Take them on",
      (values) => send("star", values),
      field("Name", input("star", "", { placeholder: "rolled for you" })),
    );
  menu("Recruit", [
    led && {
      label: "Look for recruits",
      note: "The best Star tests its Rep to see who is for hire",
      act: seek,
    },
    {
      label: "Take on a new Star",
      note: led ? "At the usual price" : "Free, since the band has none",
      act: raise,
    },
  ]);
}

/** @param {Api.BandReply} band @param {SendToBand} send */
export function shop(band, send) {
  /** @param {Api.WareReply} ware */
  const ware = ({ item, price, effect }) =>
    h(
      "label.ware",
      input("item", item, { type: "radio", required: true }),
      h("span", h("b", capital(item)), h("small", effect)),
      h("span.pen", { class: price > band.gold && "red" }, price),
    );
  /** @param {Api.WareReply} each @param {number} n */
  const shelved = (each, n) => [
    each.shelf !== band.wares[n - 1]?.shelf && h("h3", each.shelf),
    ware(each),
  ];
  ask(
    `Buy, with ${band.gold} gold`,
    "Buy it",
    (values) => send("buy", values),
    field("For", select("figure", names(band))),
    h("div.wares", band.wares.map(shelved)),
  );
}

/** @param {Api.BandReply} band @param {SendToBand} send */
export function stash(band, send) {
  /** @param {Api.SpareReply} spare */
  function dealWith({ figure, item, gold }) {
    /** @param {string} label @param {Api.Action<"warband">} action @param {object} body */
    const choice = (label, action, body) => ({
      label,
      act: () => send(action, body).catch(complain),
    });
    /** @param {Api.MemberReply} taker */
    const give = ({ name }) =>
      figure === null
        ? choice(`Give it to ${name}`, "tend", { verb: "take", figure: name, subject: item })
        : name !== figure && choice(`Give it to ${name}`, "give", { figure, item, to: name });
    menu(figure ? `${figure}'s ${item}` : `The ${item}`, [
      choice(`Sell it for ${gold} gold`, "tend", {
        verb: "sell",
        figure: figure ?? "",
        subject: item,
      }),
      figure && choice("Put it in the stash", "tend", { verb: "stash", figure, subject: item }),
      ...band.figures.map(give),
    ]);
  }
  menu(
    "Sell, stash or hand over",
    band.spares.map((spare) => ({
      label: capital(spare.item),
      note: `${spare.figure ?? "In the stash"}; sells for ${spare.gold} gold`,
      act: () => dealWith(spare),
    })),
  );
}

/** @param {Api.BandReply} band @param {SendToBand} send */
function editBand(band, send) {
  const before = {
    name: band.name,
    description: band.description,
    gold: band.gold,
    date: band.date,
    order: band.order.join(", "),
  };
  /** @param {string} label @param {keyof typeof before} key */
  const text = (label, key) => field(label, input(key, before[key]));
  const wide = [
    text("Description", "description"),
    text("Marching order: names, front first", "order"),
  ].map((each) => h("div.wide", each));
  ask(
    band.name,
    "Change",
    edit(send, before),
    h(
      "div.fields",
      h("div.wide", text("Name", "name")),
      field("Gold", number("gold", band.gold)),
      text("Date", "date"),
      wide,
    ),
  );
}

/** @param {Api.BandReply} band @param {SendToBand} send */
export function bandMenu(band, send) {
  const home = band.game === null;
  /** @param {string[]} choice */
  const download = ([format, label]) => ({
    label,
    note: ROSTER_NOTES[format] ?? "The figures, without their friendships",
    act: () => location.assign(url("warband/export", { name: band.name, format })),
  });
  const warning = h("p", `Its figures and its ledger go with it. ${UNDELETING}`);
  menu(band.name, [
    home && { label: "Change its name, gold or marching order", act: () => editBand(band, send) },
    home &&
      band.figures.some(({ status }) => status === "active") && {
        label: "Record an adventure from a real table",
        act: () => visit("record", { name: band.name }),
      },
    home && {
      label: "Let a bot do the shopping",
      note: "It chooses for deeds, sells the stash, and buys, cures and trains. One undo reverses it",
      act: () => send("spend").catch(complain),
    },
    { label: "Will they make it?", act: () => visit("simulate", { warband: band.name }) },
    {
      label: "Export",
      act: () =>
        menu(
          "Export as",
          Object.entries(FORMATS)
            .slice(0, band.figures.length ? undefined : 1)
            .map(download),
        ),
    },
    home && {
      label: "Disband",
      act: () => ask(`Disband ${band.name}?`, "Disband it", () => send("delete"), warning),
    },
  ]);
}
