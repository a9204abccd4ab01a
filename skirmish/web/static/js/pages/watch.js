// Watching the bot play a crawl out, with pause, step and a slider; and taking over from it.

import { get, page, post, reopen, visit } from "../api.js";
import { button, fill, h } from "../dom.js";
import { ask, select } from "../forms.js";
import { listenForKeys } from "../keys.js";
import { complain, toast } from "../notices.js";
import { figureCard } from "../table/edits.js";
import { news } from "../table/journal.js";
import { spread } from "../table/spread.js";

const SPEEDS = [
  ["1400", "Slow"],
  ["650", "Steady"],
  ["120", "Fast"],
];

/** @param {Record<string, string>} given @param {AbortSignal} signal */
export default async function watch({ name }, signal) {
  const { game, stops } = await get("game/watch", { name });
  const { revision } = game;
  const last = stops.length - 1;
  let wanted = game.question ? stops.indexOf(game.events) : 0;
  /** @type {number} */
  let shown = null;
  /** @type {Api.MomentReply} */
  let moment = null;
  let [playing, fetching, timer] = [true, false, 0];

  const table = spread(game, {
    fetchDrawing: (level) => get("game/watch/map", { name, level, at: moment.events }),
    onpick: (id) => {
      const piece = moment.scene.pieces.find((each) => each.id === id);
      if (piece) figureCard(piece);
    },
  });
  const slider = h("input", {
    type: "range",
    min: 0,
    max: last,
    "aria-label": "Place in the crawl",
    oninput: () => goTo(Number(slider.value)),
  });
  const [heading, latest, speed] = [h("h2"), h("div"), select("speed", SPEEDS, "650")];
  const pause = button("", toggle, { class: "pause" });
  const keep = button("", takeOver, { class: "primary", hidden: Boolean(game.aftermath) });
  speed.ariaLabel = "Speed";

  function label() {
    const over = shown === last;
    const ended = game.question ? "That is how the bot would end it." : `${game.verdict.words}.`;
    fill(
      heading,
      over ? ended : game.question ? `The ${game.tactics} bot is playing.` : "As it happened.",
    );
    fill(pause, playing ? "Pause" : over ? "Again" : "Play");
    fill(keep, over ? "Keep this ending" : "Take over from here");
    slider.value = String(wanted);
    slider.ariaValueText = `Turn ${moment.turn}`;
  }

  /** @param {Error & { status?: number }} error */
  function refused(error) {
    if (error.status !== 409) return complain(error);
    toast(
      "this game was played on elsewhere, so the bot begins again from where it now stands",
      true,
    );
    if (!signal.aborted) reopen();
  }

  /** One frame is fetched at a time, so a dragged slider skips those that it has passed. */
  async function catchUp() {
    if (fetching) return;
    fetching = true;
    let takes = 0;
    try {
      while (shown !== wanted && !signal.aborted) {
        const frame = wanted;
        const since = shown === frame - 1 ? stops[shown] : null;
        [moment, shown] = [
          await get("game/watch/frame", { name, revision, at: stops[frame], since }),
          frame,
        ];
        fill(latest, news(moment.journal));
        takes = await table.show(moment);
      }
    } catch (error) {
      [playing, wanted] = [false, shown];
      if (!moment) throw error;
      refused(error);
    } finally {
      fetching = false;
    }
    playing &&= shown < last && !signal.aborted;
    label();
    clearTimeout(timer);
    const wait = Number(speed.value);
    if (playing)
      timer = setTimeout(() => goTo(shown + 1, true), Math.max(wait, Math.min(takes, 2 * wait)));
  }

  /** @param {number} frame */
  function goTo(frame, on = false) {
    clearTimeout(timer);
    [wanted, playing] = [Math.min(last, Math.max(0, frame)), on];
    catchUp();
  }

  function toggle() {
    if (playing) goTo(wanted);
    else goTo(shown === last ? 0 : shown + 1, true);
  }

  function takeOver() {
    goTo(shown);
    const at = stops[shown];
    const send = () =>
      post("game/watch/take-over", { name }, { revision, at }).then(
        () => visit("play", { name }),
        refused,
      );
    if (at >= game.events) send();
    else
      ask(
        "Go back to here?",
        "Take over",
        send,
        h(
          "p",
          `The saved game has reached turn ${game.turn}. All that it did after this point ` +
            "will be rubbed out.",
        ),
      );
  }

  // A frame is drawn from events alone, and a goal's progress is in the state.
  const goal = h("p.standing", h("span.goal", h("b", "Goal, as the bot took over: "), game.goal));
  const away = game.warband ? `, with ${game.warband} away in it,` : "";
  const saved = h(
    "p.faint",
    `The game stays saved at turn ${game.turn}${away} until you take over or keep the ending.`,
  );
  /** @param {number} by @param {string} sign @param {string} words */
  const step = (by, sign, words) => button(sign, () => goTo(wanted + by), { "aria-label": words });
  fill(
    table.slip,
    latest,
    game.question && goal,
    heading,
    slider,
    h(
      "div.transport",
      { "data-repeats": true },
      step(-1, "‹", "Step back"),
      pause,
      step(1, "›", "Step on"),
      speed,
    ),
    game.question && saved,
  );
  fill(table.tools, keep, h("a.button", { href: page("play", { name }) }, "Stop watching"));
  listenForKeys(
    signal,
    (key) =>
      ({
        p: toggle,
        ",": () => goTo(wanted - 1),
        ".": () => goTo(wanted + 1),
        t: !keep.hidden && takeOver,
      })[key],
  );
  signal.addEventListener("abort", () => clearTimeout(timer));
  await catchUp();
  return { title: `Watching ${game.name}`, leaves: table.leaves };
}
