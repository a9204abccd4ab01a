// The player's last word: changing a figure, putting it elsewhere, and adding to the story.

import { h } from "../dom.js";
import { figureFields, figureValues } from "../figure_fields.js";
import { ask, changed, field, number, select } from "../forms.js";
import { complain, menu } from "../notices.js";
import { capital, kit } from "../words.js";
import { standing } from "./counters.js";

/** @import { Values } from "../forms.js" */
/** @import { Choice } from "../notices.js" */
/** @import { SendToGame } from "../requests.js" */
/** @import { Board } from "./board.js" */

/** @typedef {{ send: SendToGame, map: Board, fighting: boolean }} Editing */

const STATUSES = ["ready", "out", "dead", "fled"].map((status) => [status, capital(status)]);

/** @param {Api.PieceReply} piece @param {SendToGame} send */
function editFigure(piece, send) {
  /** @type {Values} */
  const before = figureValues(piece.profile);
  /** @param {Values} values */
  function save(values) {
    /** @param {[string, string]} entry */
    const typed = ([key, text]) => [
      key,
      key === "star" ? text === "yes" : typeof before[key] === "number" ? Number(text) : text,
    ];
    const profile = Object.fromEntries(Object.entries(changed(values, before)).map(typed));
    const { now, status } = changed(values, { now: piece.rep, status: piece.status });
    if (now || status || Object.keys(profile).length)
      return send("edit", { figure: piece.id, profile, rep: now && Number(now), status });
  }
  const state = [
    field("Playing at Rep", number("now", piece.rep, { min: 1 })),
    field("Status", select("status", STATUSES, piece.status)),
  ];
  ask(`Change ${piece.name}`, "Change", save, h("div.fields", state, figureFields(before)));
}

/** @param {Api.PieceReply} piece @param {SendToGame} send @param {Board} map */
async function placeFigure(piece, send, map) {
  const square = await map.pickSquare(`Choose a square for ${piece.name}`, piece.at);
  if (square) await send("edit", { figure: piece.id, square: square.slice(0, 2) }).catch(complain);
}

/**
 * A figure's card, with whatever can be done to it now. `editing` is left out when nothing can.
 * @param {Api.PieceReply} piece
 * @param {Choice[]} [deeds]
 * @param {Editing} [editing]
 */
export function figureCard(piece, deeds = [], editing = null) {
  const { rep, hardiness, ac, move, cv } = piece.profile;
  const stats = Object.entries({ Rep: rep, Hardiness: hardiness, AC: ac, Move: move, CV: cv });
  const star = piece.profile.star ? "A Star. " : "";
  const placeable = editing?.fighting && piece.status === "ready";
  menu(
    piece.name,
    [
      ...deeds,
      editing && { label: "Change this figure", act: () => editFigure(piece, editing.send) },
      placeable && {
        label: "Put it on another square",
        act: () => placeFigure(piece, editing.send, editing.map),
      },
    ],
    h("p", `${capital(standing(piece))}. ${star}${capital(kit(piece.profile))}.`),
    h(
      "dl.tally",
      stats.map(([name, value]) => h("div", h("dt", name), h("dd", value))),
    ),
    piece.powers?.length > 0 &&
      h(
        "dl.powers",
        { tabindex: 0, "aria-label": "Its powers" },
        piece.powers.map(({ heading, text, working }) => [
          h("dt", heading),
          h("dd", text, working && h("details", h("summary", "Exactly"), working)),
        ]),
      ),
  );
}

/** @param {SendToGame} send */
export function addNote(send) {
  const text = h("textarea", { name: "text", rows: 3, maxlength: 2000, required: true });
  ask(
    "A note in the margin",
    "Write it in",
    (values) => send("note", values),
    field("It goes into the journal and the story", text),
  );
}
