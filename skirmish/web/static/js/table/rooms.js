// The names of rooms, and what was found in them, written on the map.

import { fill, h, svg } from "../dom.js";
import { card } from "../notices.js";
import { SQUARE } from "./camera.js";

const LINE = 10;

/** @param {Api.RoomReply} room */
function lookAt({ name, text, finds }) {
  const decided = finds.map((find) => [h("dt", find.heading), h("dd", find.text)]);
  card(name || finds[0].heading, text && h("p", text), h("dl.powers", decided));
}

/**
 * It is written outside the wall, clear of any fight.
 * @param {Api.RoomReply} room
 */
function label(room) {
  const [left, top, right, bottom] = room.box.map((edge) => edge * SQUARE);
  const finds = [...new Set(room.finds.map(({ heading }) => heading))];
  const [x, y] = [(left + right) / 2, room.below ? bottom + 14 : top - 6 - LINE * finds.length];
  return svg(
    "g.room",
    { onclick: () => lookAt(room) },
    svg("text", { x, y }, room.name),
    finds.map((find, n) => svg("text.find", { x, y: y + LINE * (n + 1) }, `• ${find}`)),
  );
}

export function rooms() {
  const element = svg("g");
  let written = "";
  /** @param {Api.SceneReply} scene @param {number} level */
  function show(scene, level) {
    const here = scene.rooms.filter((room) => room.level === level);
    if (JSON.stringify(here) !== written) fill(element, here.map(label));
    written = JSON.stringify(here);
  }
  return { element, show };
}
