// The tutor's words in the guided first fight, and where to go after it.

import { h } from "../dom.js";
import { gentleCrawl, starter } from "../start/welcome.js";

/** @param {Api.GameReply} game */
export function lessonNote({ lesson, question }) {
  if (lesson === null || question) return lesson && h("p.lesson", { role: "note" }, lesson);
  return h(
    "div.lesson",
    h("p", "That is the lesson over. The next dungeon is rolled as you go, and has no tutor."),
    starter("On to a gentle first crawl", gentleCrawl, "primary"),
  );
}
