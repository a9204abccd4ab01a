// The map as a whole: its layers, its levels, what it looks at, and its keys.

import { button, fill, h, refill, svg } from "../dom.js";
import { complain } from "../notices.js";
import { boxAround, camera, corners, placed, SQUARE } from "./camera.js";
import { counters } from "./counters.js";
import { marks } from "./marks.js";
import { animate } from "./motion.js";
import { paper } from "./paper.js";
import { rooms } from "./rooms.js";

/** @import { Offer } from "./question.js" */
/** @import { Square, Box } from "./camera.js" */

/** @typedef {ReturnType<typeof board>} Board */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, number>} */
const ZOOMS = { "+": 1.3, "=": 1.3, "-": 1 / 1.3 };
const [LEGIBLE, CLOSE, CLOSEST] = [1.1, 1.9, 2.2];

/**
 * `fetchDrawing(level)` gives a level's ink, and `onpick` takes the id of a clicked figure.
 * @param {(level: number) => Promise<Api.DrawingReply>} fetchDrawing
 * @param {(id: string) => void} onpick
 */
export function board(fetchDrawing, onpick) {
  const [sheet, names, highlights, strokes] = [paper(), rooms(), marks(), svg("g")];
  const pieces = counters((id) => picking || onpick(id));
  const cursor = svg("rect.cursor", {
    x: -SQUARE / 2,
    y: -SQUARE / 2,
    width: SQUARE,
    height: SQUARE,
    rx: 2,
  });
  const world = h(
    "div.world",
    sheet.element,
    svg(
      "svg.live",
      names.element,
      highlights.under,
      pieces.element,
      strokes,
      highlights.over,
      cursor,
    ),
  );
  const label =
    "The map. Arrow keys pan, plus and minus zoom, and Page Up and Page Down change level.";
  const viewport = h(
    "div.viewport",
    { tabindex: 0, role: "application", "aria-label": label, onkeydown, onclick },
    world,
  );
  const [levels, hint] = [
    h("div.levels", { role: "group", "aria-label": "Level" }),
    h("p.hint", { role: "status" }),
  ];
  const zooms = h(
    "div.zooms",
    { "data-repeats": true },
    button("+", () => view.zoom(ZOOMS["+"]), { "aria-label": "Zoom in" }),
    button("−", () => view.zoom(ZOOMS["-"]), { "aria-label": "Zoom out" }),
    button("fit", () => fitLevel(), { "aria-label": "Fit the whole level in view", class: "word" }),
  );
  const clear = h("div.clear", levels, hint, zooms);
  const view = camera(viewport, world, clear);
  /** @type {Api.SceneReply} */
  let scene;
  /** @type {Offer} */
  let offer;
  /** @type {Box} */
  let extent;
  /** @type {{ done: (square: Square) => void, square?: Square }} */
  let picking;
  let [level, drawn, lookedAt, following] = [0, "", "", 0];

  const action = () =>
    scene.pieces.filter((p) => p.at?.[2] === level && p.status === "ready").map((p) => p.at);

  function fitLevel() {
    if (!extent) return;
    const box = boxAround(corners(extent), 2);
    view.centre(box, Math.min(CLOSE, view.scaleFor(box)));
    view.steered = true;
  }

  /** Keep the fight in view; or the whole level while it is legible, and after that the party. */
  function follow() {
    if (!scene?.box || !extent || !clear.clientWidth || level !== scene.level) return;
    const subject = `${level} ${scene.fighting && scene.place}`;
    const hero = scene.pieces.find((p) => p.at && (offer?.question?.figure ?? p.id) === p.id)?.at;
    const settled = subject === lookedAt;
    if (
      settled &&
      (view.steered ? !hero || view.sees(hero) : scene.fighting && action().every(view.sees))
    )
      return;
    if (settled && view.steered) return view.centre(boxAround([hero], 0));
    const room = boxAround([...corners(scene.box), ...action()], scene.fighting ? 1.2 : 2.5);
    const near =
      scene.fighting && action().length && view.scaleFor(room) < CLOSE
        ? boxAround(action(), 1)
        : room;
    const whole = boxAround([...corners(extent), ...corners(near)], 1);
    const over = !action().length;
    const box = !scene.fighting && (over || view.scaleFor(whole) >= LEGIBLE) ? whole : near;
    const most = scene.fighting ? CLOSEST : box === whole ? CLOSE : LEGIBLE * 1.15;
    const cramped = scene.fighting && hero && view.scaleFor(box) < LEGIBLE;
    if (cramped) view.centre(boxAround([hero], 0), LEGIBLE * 1.2, Boolean(lookedAt));
    else view.centre(box, Math.min(most, view.scaleFor(box)), Boolean(lookedAt), whole);
    [lookedAt, view.steered] = [subject, false];
  }

  async function ink() {
    const [wanted, onLevel] = [`${scene.drawing} ${level}`, level];
    if (wanted === drawn) return;
    drawn = wanted;
    try {
      const drawing = await fetchDrawing(onLevel);
      if (wanted !== drawn) return;
      sheet.draw(drawing, onLevel);
      extent = drawing.box;
    } catch (error) {
      drawn = "";
      complain(error);
    }
  }

  /** @param {Api.BeatReply[]} beats */
  function lay(beats) {
    /** @param {number} n */
    const tab = (n) =>
      button(`Level ${n}`, () => turnTo(n), { "aria-pressed": String(n === level), "data-key": n });
    refill(levels, scene.levels.length > 1 && scene.levels.map(tab));
    names.show(scene, level);
    highlights.show(scene, level, offer);
    const marchers = scene.pieces.filter((piece) => piece.hero).map((piece) => piece.id);
    return animate(strokes, pieces.show(scene, level), beats, level, marchers);
  }

  /** @param {number} wanted */
  async function turnTo(wanted) {
    if (!scene.levels.includes(wanted)) return;
    // A square is always chosen on the fight's level.
    stopPicking(null);
    level = wanted;
    lay([]);
    await ink();
    fitLevel();
  }

  /** @param {Square} square */
  function point(square) {
    picking.square = square;
    cursor.style.transform = placed(square);
    if (!view.sees(square)) view.centre(boxAround([square], 0));
  }

  /** @param {Square} square */
  function stopPicking(square) {
    const done = picking?.done;
    picking = null;
    viewport.classList.remove("picking");
    fill(hint);
    done?.(square);
  }

  /** @param {MouseEvent} event */
  function onclick(event) {
    if (picking) stopPicking(view.squareAt(event));
  }

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const [arrow, levelStep] = [ARROWS[event.key], { PageUp: -1, PageDown: 1 }[event.key]];
    if (arrow && picking) point([picking.square[0] + arrow[0], picking.square[1] + arrow[1]]);
    else if (arrow) view.pan(...arrow);
    else if (ZOOMS[event.key]) view.zoom(ZOOMS[event.key]);
    else if (levelStep) turnTo(level + levelStep);
    else if (picking && ["Enter", "Escape"].includes(event.key))
      stopPicking(event.key === "Enter" ? picking.square : null);
    else return;
    event.preventDefault();
  }

  new ResizeObserver(() => {
    if (!view.steered) lookedAt = "";
    follow();
  }).observe(clear);

  return {
    viewport,
    clear,

    /**
     * Gives how many milliseconds the moves will take.
     * @param {Api.SceneReply} now
     * @param {Api.BeatReply[]} beats
     * @param {Offer} offered
     */
    async show(now, beats, offered) {
      stopPicking(null);
      const fightOver = scene?.fighting && !now.fighting;
      [scene, level, offer] = [now, now.level, offered];
      world.classList.toggle("fighting", scene.fighting);
      const takes = lay(beats);
      await ink();
      clearTimeout(following);
      if (fightOver) following = setTimeout(follow, takes);
      else follow();
      return takes;
    },

    /**
     * Change what can be clicked, while the table stays as it is.
     * @param {Offer} offered
     */
    offer(offered) {
      offer = offered;
      highlights.show(scene, level, offer);
      follow();
    },

    /**
     * Have the player choose a square, by pointer or by keys. Gives null if they think better.
     * @param {string} words
     * @param {Square} from
     */
    pickSquare(words, from) {
      return new Promise((done) => {
        picking = { done };
        viewport.classList.add("picking");
        const how = matchMedia("(pointer: fine)").matches
          ? ": click it, or use the arrow keys and Enter"
          : "";
        fill(
          hint,
          `${words}${how}. `,
          button("Cancel", () => stopPicking(null)),
        );
        point(from ?? scene.box);
        viewport.focus();
      });
    },
  };
}
