// The alarm as a gauge, which unfolds to what is known of the villain.

import { h } from "../dom.js";

/** @param {Api.AlarmReply} alarm */
function gauge({ level, most, stage }) {
  const marks = Array.from({ length: most }, (_, n) => h(n < level ? "i.lit" : "i"));
  return [
    h("b", "Alarm"),
    h("span.gauge", { "aria-hidden": "true" }, ...marks),
    `${level} ${stage}`,
  ];
}

/** @param {Api.GameReply | Api.RefereeReply} game */
export function menace({ question, alarm, known }) {
  const notes = Object.entries(known).map(([name, text]) => h("p", h("b", `${name}: `), text));
  return (
    question &&
    alarm &&
    h(
      "details.menace",
      h("summary", { title: "What is known of the alarm and the villain" }, ...gauge(alarm)),
      ...notes,
    )
  );
}
