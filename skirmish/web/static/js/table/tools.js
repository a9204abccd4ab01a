// The row of tools under the question, and the menus behind them.

import { get, page, url, visit } from "../api.js";
import { button, h } from "../dom.js";
import { ask, field, select } from "../forms.js";
import { card, complain, menu } from "../notices.js";
import { OWN_DICE, capital } from "../words.js";
import { addNote } from "./last_word.js";

const KEYS = {
  "1 to 9": "Choose that option",
  "U, A, W": "Undo, advice, watch",
  B: "Let the bot make this decision",
  N: "Add a note",
  "Tab, Enter": "Reach and press anything, such as a hero's card to direct it",
  M: "Go to the map: arrows pan, + and − zoom, Page Up and Down change level",
  J: "Go to the journal: arrows choose a line, and Enter opens its rule",
  Esc: "Close a card, or let go of a figure",
};

function showKeys() {
  card("Keys", h("table", Object.entries(KEYS).map(([key, what]) => h("tr", h("th", key), h("td", what)))));
}

async function settings(game, send) {
  const bots = Object.keys((await get("catalogue")).tactics).map((name) => [name, capital(name)]);
  ask(
    "Dice and the bot",
    "Play so",
    (values) => send("settings", values),
    field("Who rolls the dice?", select("own_dice", Object.entries(OWN_DICE), game.own_dice)),
    field("The bot that auto hands over to", select("tactics", bots, game.tactics)),
  );
}

/** The buttons, and what each letter key does. `send` may fail, and `play` sees to that itself. */
export function tools(game, { send, play, advise, figures }) {
  const { name, question } = game;
  const auto = (how_much) => () => play("auto", { how_much });
  const undo = game.can_undo && (() => play("undo"));
  const advice = question?.options.length > 0 && advise;
  const note = question && (() => addNote(send));
  const autoMenu = () =>
    menu("Let the bot play", [
      { label: "This decision", act: auto("decision") },
      { label: game.scene.fighting ? "The rest of this fight" : "To the end of the next fight", act: auto("fight") },
      { label: "All the rest", note: game.warband && "The aftermath follows at once, and undo ends there", act: auto("all") },
    ]);
  const more = () =>
    menu(game.name, [
      note && { label: "Add a note", act: note },
      { label: "Look at a figure", note: question && "or change it, or put it on another square", act: figures },
      question && { label: "Roll my own dice", note: OWN_DICE[game.own_dice], act: () => settings(game, send).catch(complain) },
      { label: "Print the report", act: () => open(url("game/report", { name })) },
      { label: "Download the log", act: () => location.assign(url("game/log", { name })) },
      { label: "Keys", act: showKeys },
    ], h("p.faint", `Seed ${game.summary.seed}. Every click is saved.`));
  const tool = (label, act, key) => button(label, act || null, { disabled: !act, "aria-keyshortcuts": key, "data-key": label });
  return {
    buttons: [
      tool("Undo", undo, "U"),
      tool("Advice", advice, "A"),
      tool("Auto", question && autoMenu),
      h("a.button", { href: page("watch", { name }), "aria-keyshortcuts": "W" }, question ? "Watch" : "Replay"),
      tool("More", more),
    ],
    keys: { u: undo, a: advice, b: question && auto("decision"), n: note, w: () => visit("watch", { name }), "?": showKeys },
  };
}
