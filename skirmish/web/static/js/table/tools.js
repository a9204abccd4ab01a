// The row of tools under the question, and the menus behind them.

import { get, page, url, visit } from "../api.js";
import { button, h } from "../dom.js";
import { ask, field, input, select } from "../forms.js";
import { card, complain, menu } from "../notices.js";
import { redoButton, undoButton } from "../requests.js";
import { botField } from "../start/bots.js";
import { OWN_DICE } from "../words.js";
import { addNote } from "./edits.js";
import { stepIn } from "./stepping_in.js";

/** @import { SendToGame } from "../requests.js" */

/**
 * @typedef {object} Actions
 * @property {SendToGame} send
 * @property {(...change: Parameters<SendToGame>) => unknown} play
 * @property {() => void} undo
 * @property {() => void} redo
 * @property {() => void} advise
 * @property {() => void} figures
 */

const KEYS = {
  "1 to 9": "Choose that option",
  "U, R": "Undo, redo",
  "A, W": "Advice, watch",
  B: "Let the bot make this decision",
  S: "Step in at a turn that went by, or be asked every turn",
  N: "Add a note",
  "Tab, Enter": "Reach and press anything, such as a hero's card to direct it",
  M: "Go to the map: arrows pan, + and − zoom, Page Up and Down change level",
  J: "Go to the journal: arrows choose a line, and Enter opens its rule",
  Esc: "Close a card, or let go of a figure",
};

/** @param {Api.GameReply} game */
function allTheRest({ sides, warband }) {
  const both = sides.filter((side) => side.human).length > 1 && "For every player's side.";
  return [both, warband && "The aftermath follows at once, and undo ends there."]
    .filter(Boolean)
    .join(" ");
}

function showKeys() {
  card(
    "Keys",
    h(
      "table",
      Object.entries(KEYS).map(([key, what]) => h("tr", h("th", key), h("td", what))),
    ),
  );
}

/** @param {Api.GameReply} game @param {SendToGame} send */
async function settings(game, send) {
  const { tactics } = await get("catalogue");
  ask(
    "Dice and the bot",
    "Play so",
    (values) => send("settings", values),
    field("Who rolls the dice?", select("own_dice", Object.entries(OWN_DICE), game.own_dice)),
    botField("The bot that auto hands over to", tactics, game.tactics),
  );
}

/**
 * The buttons, and what each letter key does. `send` may fail, and `play` sees to that itself.
 * @param {() => Api.GameReply} current
 * @param {Actions} actions
 */
export function tools(current, { send, play, undo, redo, advise, figures }) {
  const { name } = current();
  /** @param {Api.Auto} how_much */
  const auto = (how_much) => () => play("auto", { how_much });
  const note = () => addNote(send);
  const add = () =>
    ask(
      "Add enemies",
      "Put them in",
      (values) => send("add", values),
      field("Such as 3 skeleton", input("text", "", { required: true })),
    );

  const step = () => stepIn(current(), play);
  const mayStep = () => current().question && current().always_asks !== null;

  function autoMenu() {
    const { scene } = current();
    menu("Let the bot play", [
      { label: "This decision", act: auto("decision") },
      {
        label: scene.fighting ? "The rest of this fight" : "To the end of the next fight",
        act: auto("fight"),
      },
      { label: "All the rest", note: allTheRest(current()), act: auto("all") },
    ]);
  }

  function more() {
    const game = current();
    const choices = [
      mayStep() && { label: "Step in", note: "or be asked every turn", act: step },
      game.question && { label: "Add a note", act: note },
      game.scene.fighting && { label: "Add enemies", act: add },
      {
        label: "Look at a figure",
        note: game.question && "or change it, or put it on another square",
        act: figures,
      },
      game.question && {
        label: "Roll my own dice",
        note: OWN_DICE[game.own_dice],
        act: () => settings(game, send).catch(complain),
      },
      { label: "Look up a rule or a monster", act: () => open(page("lookup")) },
      { label: "Print the report", act: () => open(url("game/report", { name })) },
      {
        label: "Save the report for a forum",
        act: () => open(url("game/report", { name, format: "bbcode" })),
      },
      { label: "Download the log", act: () => location.assign(url("game/log", { name })) },
      { label: "Keys", act: showKeys },
    ];
    menu(name, choices, h("p.faint", `Seed ${game.summary.seed}. Every click is saved.`));
  }

  const [undoing, advice, handOver] = [
    undoButton(undo),
    button("Advice", advise, { "aria-keyshortcuts": "A" }),
    button("Auto", autoMenu),
  ];
  undoing.ariaKeyShortcuts = "U";
  const redoing = redoButton(redo);
  redoing.ariaKeyShortcuts = "R";
  const watch = h("a.button", { href: page("watch", { name }), "aria-keyshortcuts": "W" });
  return {
    buttons: [undoing, redoing, advice, handOver, watch, button("More", more)],
    show() {
      const { question, can_undo, can_redo } = current();
      redoing.disabled = !can_redo;
      [undoing.disabled, advice.disabled, handOver.disabled] = [
        !can_undo,
        !question?.options.length,
        !question,
      ];
      watch.textContent = question ? "Watch" : "Replay";
    },
    /** @returns {Record<string, () => void>} */
    keys() {
      const { question } = current();
      return {
        u: undo,
        r: redo,
        a: !advice.disabled && advise,
        b: question && auto("decision"),
        s: mayStep() && step,
        n: question && note,
        w: () => visit("watch", { name }),
        "?": showKeys,
      };
    },
  };
}
