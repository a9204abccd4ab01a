// A page's changes go one at a time, since each names the revision that the last one left.

import { button } from "./dom.js";

/** @typedef {Exclude<Api.Action<"game">, "abandon">} GameAction */
/** @typedef {(action: GameAction, body?: object) => Promise<void>} SendToGame */
/** @typedef {(action: Api.Action<"warband">, body?: object) => Promise<void>} SendToBand */

export function oneAtATime() {
  /** @type {Promise<unknown>} */
  let flight = null;
  return {
    /** An option that is chosen now comes from a page that is about to change. */
    get busy() {
      return flight !== null;
    },

    /** @param {() => unknown} work */
    async inTurn(work) {
      while (flight) await flight.catch(() => {});
      flight = Promise.resolve(work()).finally(() => (flight = null));
      await flight;
    },
  };
}

/**
 * Keep it on the page between changes: a button that is replaced loses a click in progress.
 * @param {() => unknown} undo
 */
export const undoButton = (undo) =>
  button("Undo", undo, { "data-key": "undo", "data-repeats": true });
/** @param {() => unknown} redo */
export const redoButton = (redo) =>
  button("Redo", redo, { "data-key": "redo", "data-repeats": true });
