// A page's changes go one at a time, since each names the revision that the last one left.

import { button } from "./dom.js";
import { complain } from "./notices.js";

export function oneAtATime() {
  let flight = null;
  return {
    get busy() {
      return flight !== null;
    },

    /** Refused while another is in flight: it was chosen from a page that is about to change. */
    async now(work) {
      if (flight) return;
      flight = work().finally(() => (flight = null));
      await flight;
    },

    /** For what means the same whenever it is done, as Undo does. */
    async next(act) {
      while (flight) await flight.catch(() => {});
      await act()?.catch(complain);
    },
  };
}

/** Keep it on the page between changes: a button that is replaced loses a click in progress. */
export const undoButton = (undo) => button("Undo", undo, { "data-key": "undo", "data-repeats": true });
