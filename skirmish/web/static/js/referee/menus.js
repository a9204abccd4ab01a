// What is wanted less often: a figure's powers and tests, and the table's own changes.

import { get, url } from "../api.js";
import { h, svg } from "../dom.js";
import { ask, field, input, number, select } from "../forms.js";
import { card, complain, menu } from "../notices.js";
import { SQUARE } from "../table/camera.js";
import { addNote, figureCard } from "../table/edits.js";
import { explained } from "../table/journal.js";
import { paper } from "../table/paper.js";
import { OWN_DICE } from "../words.js";

/** @import { Send } from "../pages/referee.js" */
/** @import { SendToGame } from "../requests.js" */

/** @param {Send} send @param {string} words @param {...unknown} given */
const call = (send, words, ...given) => send({ do: "call", words, arguments: given.map(String) });

/**
 * @param {Api.RefereeReply} table
 * @param {Api.CardReply} figure
 * @param {Send} send
 * @param {SendToGame} change
 */
export async function figureMenu({ name }, { id, status }, send, change) {
  const { scene } = await get("game", { name });
  /** @param {string} label @param {string} words @param {...string} flags */
  const test = (label, words, ...flags) => ({
    label,
    act: () => call(send, words, id, ...flags).catch(complain),
  });
  const trap = () =>
    ask(
      "A trap of your own",
      "Spring it",
      ({ level }) => call(send, "trap", id, level),
      field("Level", number("level", 4, { min: 1, max: 20 })),
    );
  const tests = () =>
    menu("A roll of your own", [
      test("A test against Rep", "test"),
      test("A challenge", "challenge"),
      test("A Difficult challenge", "challenge", "difficult"),
      test("Pick a lock", "pick"),
      test("Break a door", "break"),
      { label: "A trap", act: trap },
      test("A wound, and any Hardiness test", "hardiness"),
    ]);
  figureCard(
    scene.pieces.find((piece) => piece.id === id),
    [
      status === "ready" && { label: "A roll of your own", act: tests },
      test("Take it off the table", "remove"),
    ],
    { send: change, map: null, fighting: false },
  );
}

/** @param {string} name */
async function showMap(name) {
  const { scene } = await get("game", { name });
  const drawing = await get("game/map", { name, level: scene.level });
  if (!drawing.box) return card("The rooms so far", h("p.empty", "Nothing has been explored yet."));
  const [left, top, right, bottom] = drawing.box;
  const box = [left - 2, top - 2, right - left + 4, bottom - top + 4].map((n) => n * SQUARE);
  const sheet = paper();
  sheet.draw(drawing, scene.level);
  const picture = svg("svg.laid-out", { viewBox: box.join(" ") }, [...sheet.element.children]);
  return card("The rooms so far", picture, h("p.faint", "A square is an inch, and north is up."));
}

/** @param {string} name */
async function showJournal(name) {
  const turns = await get("game/journal", { name });
  /** @param {Api.TurnReply} turn */
  const section = ({ turn, lines }) => [
    h("h3", turn ? `Turn ${turn}` : "Set-up"),
    lines.map((line) => explained(name, line)),
  ];
  card("Every die, the last turn first", h("div.told-now", turns.reverse().map(section)));
}

/** @param {Api.RefereeReply} table @param {Send} send @param {SendToGame} change */
export function tableMenu(table, send, change) {
  const { name, open, question, tactics } = table;
  const add = () =>
    ask(
      "Add enemies",
      "Put them on the table",
      ({ count, kind }) => change("add", { text: `${count} ${kind}` }),
      field("How many", number("count", 1, { min: 1, max: 200 })),
      field(
        "Of what",
        select(
          "kind",
          table.army.map((kind) => [kind, kind]),
        ),
      ),
    );
  const muster = () =>
    ask(
      "Muster enemies",
      "Roll them up",
      ({ cv }) => call(send, "muster", cv),
      field("Combat Value", number("cv", 12, { min: 1, max: 5000 })),
    );
  const roll = () =>
    ask(
      "Roll dice or a table",
      "Roll",
      ({ action, own }) =>
        send(own.trim() ? { do: "table", action: own } : { do: "call", words: "table", action }),
      field("Such as 2d6+1, or loot", input("action", "2d6", { required: true })),
      field(
        "Or a table of your own",
        h("textarea", { name: "own", rows: 4, placeholder: "1-4 Silence\n5-6 1d3 rats" }),
      ),
    );
  const dice = () =>
    ask(
      "Who rolls?",
      "Change",
      ({ own_dice }) => change("settings", { own_dice, tactics }),
      field("Dice", select("own_dice", Object.entries(OWN_DICE), table.own_dice)),
    );
  /** @param {string} label @param {string} outcome */
  const ending = (label, outcome) => ({
    label,
    act: () => call(send, "end", outcome).catch(complain),
  });
  const end = () =>
    menu("How does it end?", [
      ending("In success", "success"),
      ending("The party withdraws", "withdrew"),
      ending("The party is wiped out", "wiped_out"),
    ]);
  menu(name, [
    table.can_redo && { label: "Redo", act: () => send({ do: "redo" }).catch(complain) },
    open && { label: "Add enemies", act: add },
    open && { label: "Muster enemies", act: muster },
    open && { label: "Roll dice or a table", act: roll },
    { label: "The rooms so far", act: () => showMap(name).catch(complain) },
    { label: "Every die so far", act: () => showJournal(name).catch(complain) },
    question && { label: "Write a note", act: () => addNote(change) },
    question && { label: "Who rolls?", act: dice },
    { label: "The report", act: () => window.open(url("game/report", { name })) },
    open && { label: "End the adventure", act: end },
  ]);
}
