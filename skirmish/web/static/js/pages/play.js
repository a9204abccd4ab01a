// A game by hand: sending what the player chooses, and showing what comes back.

import { get, page, post } from "../api.js";
import { one, refill } from "../dom.js";
import { listenForKeys } from "../keys.js";
import { complain, menu, toast } from "../notices.js";
import { oneAtATime } from "../requests.js";
import { chooseArguments } from "../table/choosing.js";
import { standing } from "../table/counters.js";
import { figureCard } from "../table/edits.js";
import { news } from "../table/journal.js";
import { lessonNote } from "../table/lesson.js";
import { isOrder } from "../table/marks.js";
import { menace } from "../table/menace.js";
import { annotate, endingSlip, keysOf, optionsSlip, throwSlip } from "../table/question.js";
import { rivals, standingLine } from "../table/sides.js";
import { spread } from "../table/spread.js";
import { meanwhile } from "../table/stepping_in.js";
import { tools } from "../table/tools.js";

/** @import { Choice } from "../notices.js" */
/** @import { GameAction, SendToGame } from "../requests.js" */
/** @import { Offer } from "../table/question.js" */

/** @param {Record<string, string>} given @param {AbortSignal} signal */
export default async function play({ name }, signal) {
  let game = await get("game", { name });
  if (game.refereed) {
    location.replace(page("referee", { name }));
    return { title: name, leaves: null };
  }
  /** @type {Offer} */
  let offer;
  const requests = oneAtATime();
  const table = spread(game, {
    fetchDrawing: (level) => get("game/map", { name, level }),
    onpick,
    live: true,
  });
  /** @type {SendToGame} */
  const send = (action, body) => requests.inTurn(() => change(action, body));
  const undo = () => requests.inTurn(() => game.can_undo && change("undo")).catch(complain);
  const redo = () => requests.inTurn(() => game.can_redo && change("redo")).catch(complain);
  const toolbar = tools(() => game, { send, play: attempt, undo, redo, advise, figures });
  /** @param {string} id */
  const pieceOf = (id) => game.scene.pieces.find((piece) => piece.id === id);

  function writeSlip() {
    const { question, figure } = offer;
    /** @param {number[]} faces */
    const roll = async (faces) => requests.busy || send("roll", { faces });
    const content = !question
      ? endingSlip(game)
      : question.throw
        ? throwSlip(question, roll)
        : optionsSlip(offer, figure && letGo);
    const standing = [standingLine(game), menace(game), lessonNote(game)];
    refill(table.slip, news(game.journal), ...standing, meanwhile(game, attempt), content);
    table.slip.dataset.kind = question?.kind ?? "over";
  }

  /** @param {Api.QuestionReply} question @param {string} [figure] */
  function put(question, figure = null) {
    offer = { question, figure, keys: keysOf(question), odds: {}, choose };
    const asked = offer;
    writeSlip();
    if (question?.kind === "action")
      get("game/odds", { name, figure }).then((odds) => add(asked, { odds }), complain);
  }

  /**
   * Odds and advice come late, and are dropped if the question has gone by then.
   * @param {Offer} asked
   * @param {Partial<Offer>} more
   */
  function add(asked, more) {
    if (asked !== offer) return;
    table.map.offer(Object.assign(offer, more));
    annotate(table.slip, offer);
  }

  /** @param {Api.QuestionReply} question @param {string} figure */
  function direct(question, figure) {
    put(question, figure);
    table.map.offer(offer);
    table.party.show(game, question);
  }

  function letGo() {
    direct(game.question, null);
  }

  /** @param {Api.GameReply} state */
  function show(state) {
    game = state;
    put(game.question);
    toolbar.show();
    table.show(
      game,
      offer,
      game.summary.gold && !rivals(game) ? ` · ${game.summary.gold}\u00a0gold` : "",
    );
    table.slip.dataset.revision = game.revision;
    if (game.question?.throw && matchMedia("(pointer: fine)").matches)
      table.slip.querySelector("input").focus();
    if (game.remark) toast(game.remark);
  }

  async function catchUp() {
    const known = game;
    const state = await get("game", { name });
    if (game === known && state.revision !== game.revision) show(state);
  }

  /**
   * A refusal is thrown, so that a card stays open with what was typed on it.
   * @param {GameAction} action
   * @param {object} [body]
   */
  async function change(action, body) {
    table.slip.ariaBusy = "true";
    try {
      show(await post(`game/${action}`, { name }, { revision: game.revision, ...body }));
    } catch (error) {
      if (error.status !== 409) throw error;
      await catchUp();
      throw new Error(
        "this game was played on elsewhere, so that was not applied. The table has caught " +
          "up: try again if you still want it",
      );
    } finally {
      table.slip.ariaBusy = null;
    }
  }

  /** @param {GameAction} action @param {object} [body] */
  function attempt(action, body) {
    return requests.busy || send(action, body).catch(complain);
  }

  /** @param {Api.OptionReply} option @param {string[]} [given] */
  function choose(option, given) {
    const [{ figure, question }, { revision }] = [offer, game];
    const once = Boolean(one(table.slip, ".once :checked"));
    /** @param {string[]} chosen */
    const answer = (chosen) =>
      attempt("answer", { option: option.id, arguments: chosen, figure, revision, once });
    if (given || !option.choices.length) answer(given);
    else chooseArguments(option, answer, table.map, pieceOf(question.figure)?.at);
  }

  async function advise() {
    const asked = offer;
    if (asked.advice) return;
    add(asked, { advice: {} });
    const advice = await get("game/advice", { name, figure: asked.figure }).catch(complain);
    add(asked, { advice: advice || undefined });
  }

  /** @param {string} figure */
  function preview(figure) {
    const { revision } = game;
    /** @param {Api.QuestionReply} question */
    const shown = (question) => revision === game.revision && direct(question, figure);
    get("game/preview", { name, revision, figure }).then(shown, (error) => {
      if (error.status === 409) return catchUp();
      complain(error);
      // Its card says what holds it back.
      if (pieceOf(figure)?.conditions.length) lookAt(pieceOf(figure));
    });
  }

  /** @param {Api.PieceReply} piece @param {Choice[]} [deeds] */
  function lookAt(piece, deeds) {
    figureCard(
      piece,
      deeds,
      game.question && { send, map: table.map, fighting: game.scene.fighting },
    );
  }

  function figures() {
    const present = game.scene.pieces.filter((piece) => piece.hero || piece.status === "ready");
    menu(
      "Which figure?",
      present.map((piece) => ({
        label: piece.name,
        note: standing(piece),
        act: () => lookAt(piece),
      })),
    );
  }

  /**
   * A click does the one thing that it can mean. Otherwise the figure's card offers them all.
   * @param {string} id
   */
  function onpick(id) {
    const piece = pieceOf(id);
    if (!piece) return;
    const aimed = offer.question?.options.filter((o) => [o.target, ...o.band].includes(id)) ?? [];
    /** @type {Choice[]} */
    const deeds = aimed.map((option) => ({
      label: option.label,
      note: offer.odds[option.id]?.words,
      act: () => choose(option),
    }));
    if (id !== offer.question?.figure) {
      if (game.question?.directable.includes(id))
        deeds.push({ label: `Direct ${piece.name}`, act: () => preview(id) });
      if (game.question?.figure === id) deeds.push({ label: `Direct ${piece.name}`, act: letGo });
    }
    const plain = deeds.length - aimed.filter(isOrder).length;
    if (deeds.length === 1 && plain) deeds[0].act();
    else lookAt(piece, deeds);
  }

  listenForKeys(signal, (key) => {
    const [option] = [...offer.keys].find(([, number]) => number === key) ?? [];
    /** @type {Record<string, () => void>} */
    const places = {
      m: () => table.map.viewport.focus(),
      j: () => one(document.body, '.line[tabindex="0"]')?.focus(),
      Escape: offer.figure && letGo,
    };
    return option ? () => choose(option) : (toolbar.keys()[key] ?? places[key]);
  });
  addEventListener("focus", () => requests.busy || catchUp().catch(complain), { signal });
  table.tools.append(...toolbar.buttons);
  show(game);
  return { title: game.name, leaves: table.leaves };
}
