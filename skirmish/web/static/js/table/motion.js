// Playing out what has just happened. The table is already up to date, so nothing waits for this.

import { calm, svg } from "../dom.js";
import { middle, placed } from "./camera.js";

/** @import { Square } from "./camera.js" */
/** @import { Token } from "./counters.js" */

/** @typedef {{ kind: string, time: number, from: Square, to: Square }} Stroke */

const STEP = 70;
const PAUSES = { move: 60, march: 260, shot: 240, spell: 300, blow: 130, fall: 60 };
const LONGEST = 1800;

/**
 * Each token's keyframes as `[time, square]`, the strokes between tokens, and when each fell.
 * @param {Map<string, Token>} tokens
 * @param {Api.BeatReply[]} beats
 * @param {number} level
 * @param {string[]} marchers
 */
function schedule(tokens, beats, level, marchers) {
  /** @type {Map<string, [number, Square][]>} */
  const tracks = new Map();
  for (const [id, { from, at }] of tokens) tracks.set(id, [[0, from?.[2] === level ? from : at]]);
  /** @type {Stroke[]} */
  const strokes = [];
  /** @type {Map<string, number>} */
  const falls = new Map();
  /** @type {(id: string) => [number, Square]} */
  const last = (id) => tracks.get(id)?.at(-1) ?? [0, null];
  let now = 0;
  for (const { kind, figure, target, path, through } of beats) {
    if (kind === "march" && through[2] === level) {
      for (const [rank, id] of marchers.entries()) {
        tracks.get(id)?.push([now + PAUSES.march + rank * 45, through]);
      }
    } else if (kind === "move" && tracks.has(figure)) {
      const [start, track] = [Math.max(now, last(figure)[0]), tracks.get(figure)];
      if (track.length === 1) track[0][1] = path[0];
      for (const [step, square] of path.entries()) track.push([start + step * STEP, square]);
    } else if (kind === "fall") {
      falls.set(figure, now);
    } else if (last(figure)[1] && last(target)[1]) {
      now = Math.max(now, last(figure)[0], last(target)[0]);
      strokes.push({ kind, time: now, from: last(figure)[1], to: last(target)[1] });
    }
    now += PAUSES[kind];
  }
  for (const [id, { at }] of tokens) {
    const [time, square] = last(id);
    if (at && String(at) !== String(square)) tracks.get(id).push([time + PAUSES.march, at]);
  }
  return {
    tracks,
    strokes,
    falls,
    end: Math.max(now, ...[...tracks.keys()].map((id) => last(id)[0])),
  };
}

/** @param {SVGElement} layer @param {Stroke} stroke @param {number} delay */
function strike(layer, { kind, from, to }, delay) {
  const [a, b] = [middle(from), middle(to)];
  const clash = `M${(a[0] + b[0]) / 2} ${(a[1] + b[1]) / 2}m-6-6l12 12m0-12l-12 12m6-14v16m-8-8h16`;
  const stroke = svg("path.stroke", {
    class: kind,
    d: kind === "blow" ? clash : `M${a}L${b}`,
    pathLength: 1,
  });
  layer.append(stroke);
  const frames = { opacity: [1, 1, 1, 0], strokeDashoffset: [1, 0, 0, 0] };
  stroke.animate(frames, { delay, duration: 520 }).onfinish = () => stroke.remove();
}

/**
 * Returns how many milliseconds it will take.
 * @param {SVGElement} layer
 * @param {Map<string, Token>} tokens
 * @param {Api.BeatReply[]} beats
 * @param {number} level
 * @param {string[]} marchers
 */
export function animate(layer, tokens, beats, level, marchers) {
  layer.replaceChildren();
  for (const animation of layer.parentElement.getAnimations({ subtree: true })) animation.finish();
  for (const { element, at } of tokens.values()) {
    if (!at && (calm() || !beats.length)) element.remove();
  }
  if (calm() || !beats.length) return 0;
  const { tracks, strokes, falls, end } = schedule(tokens, beats, level, marchers);
  const pace = Math.min(1, LONGEST / end);
  for (const [id, { element, at, from }] of tokens) {
    const track = tracks.get(id).filter(([, square]) => square);
    const total = track.at(-1)?.[0];
    const fell = (falls.get(id) ?? end) * pace;
    if (total) {
      const frames = track.map(([time, square]) => ({
        offset: Math.min(1, time / total),
        transform: placed(square),
      }));
      element.animate(frames, { duration: total * pace, fill: at ? "none" : "forwards" });
    }
    if (!at)
      element.animate({ opacity: [1, 0] }, { delay: fell, duration: 250 }).onfinish = () =>
        element.remove();
    else if (!from) element.animate({ opacity: [0, 1] }, 400);
  }
  for (const stroke of strokes) strike(layer, stroke, stroke.time * pace);
  return end * pace;
}
