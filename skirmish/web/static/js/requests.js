// A page's changes go one at a time, since each names the revision that the last one left.

import { button } from "./dom.js";

export function oneAtATime() {
  let flight = null;
  return {
    /** An option that is chosen now comes from a page that is about to change. */
    get busy() {
      return flight !== null;
    },

    async inTurn(work) {
      while (flight) await flight.catch(() => {});
      flight = Promise.resolve(work()).finally(() => (flight = null));
      await flight;
    },
  };
}

/** Keep it on the page between changes: a button that is replaced loses a click in progress. */
export const undoButton = (undo) => button("Undo", undo, { "data-key": "undo", "data-repeats": true });
export const redoButton = (redo) => button("Redo", redo, { "data-key": "redo", "data-repeats": true });
