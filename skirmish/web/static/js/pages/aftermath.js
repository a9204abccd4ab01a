// After a crawl, a step at a time: who came home, what they learnt, and what they brought.

import { get, page, url } from "../api.js";
import { dice } from "../dice.js";
import { button, h, refill } from "../dom.js";
import { standing } from "../table/counters.js";
import { paragraphs } from "../table/journal.js";
import { outcomeStamp, tally } from "../table/question.js";
import { capital, counted } from "../words.js";

/** @type {Record<string, string>} */
const STATS = { rep: "Rep", hardiness: "Hardiness", ss: "Standing" };

/** @param {number} before @param {number} after */
const change = (before, after) =>
  before === after
    ? String(after)
    : h("b", { class: after > before ? "blue" : "red" }, `${before} → ${after}`);
/** @param {string} label @param {string} href @param {object} [more] */
const link = (label, href, more) => h("a.button", { href, ...more }, label);

/**
 * Those who joined on the way, such as captives, follow the band's own figures.
 * @param {Api.GameReply} game
 */
function homecoming({ summary, scene, fates, asides }) {
  /** @param {Api.FateReply | Api.PieceReply} figure @param {string} fate @param {unknown} last */
  const row = ({ name, status }, fate, last) =>
    h(
      "tr",
      { class: status },
      h("th", status === "dead" && "† ", name),
      h("td", capital(fate)),
      h("td.last", last),
    );
  const heroes = summary.figures.map((figure) =>
    row(figure, fates[figure.id], counted(figure.kills, "kill")),
  );
  const others = scene.pieces.filter((piece) => piece.hero && !Object.hasOwn(fates, piece.id));
  const joined = others.map((piece) =>
    row(
      piece,
      piece.status === "ready" ? "alive" : standing(piece),
      h("small", asides[piece.id] || "met on the way"),
    ),
  );
  return [tally(summary, scene), h("table.roster", heroes, joined)];
}

/** @param {{ aftermath: Api.AftermathReply }} game */
export function advancement({ aftermath }) {
  const rolled = aftermath.figures.filter((figure) => figure.rolls.length);
  if (!rolled.length) return h("p.empty", "Nobody has anything to roll for this time.");
  /** @param {Api.AdvanceReply} advance */
  const roll = ({ stat, die, before, after }) =>
    h(
      "span.advance",
      dice({ dice: [die], sides: 6, target: after === before ? 0 : die }),
      ` ${STATS[stat] ?? stat} `,
      change(before, after),
    );
  /** @param {Api.HomecomingReply} figure @param {number} n */
  const row = (figure, n) =>
    h("tr", { style: `--n: ${n}` }, h("th", figure.name), h("td", figure.rolls.map(roll)));
  return [
    h(
      "p",
      "The survivors roll to see what the crawl has made of them. An inked die has " +
        "changed something.",
    ),
    h("table.roster.rolling", rolled.map(row)),
  ];
}

/** @param {{ aftermath: Api.AftermathReply }} game */
export function spoils({ aftermath }) {
  const { gold_before, gold_after, cv_before, cv_after, figures } = aftermath;
  const marked = figures.filter((figure) => figure.remarks?.length);
  const news = [...figures.flatMap((figure) => figure.news), ...aftermath.at_home];
  return [
    h(
      "dl.tally",
      h("div", h("dt", "gold"), h("dd", change(gold_before, gold_after))),
      h("div", h("dt", "combat value"), h("dd", change(cv_before, cv_after))),
    ),
    h(
      "table.roster",
      marked.map(({ name, remarks, death }) =>
        h(
          "tr",
          { class: death && "dead" },
          h("th", death && "† ", name),
          h("td", capital(remarks.join("; "))),
        ),
      ),
    ),
    h(
      "ul.fortunes",
      news.map((line) => h("li", line)),
    ),
    h(
      "p",
      aftermath.deeds > 0 && h("b", "A deed earns a choice of what to learn, on the hero's page. "),
      "It is all in the band's ledger. Gold buys kit, cures, training and recruits.",
    ),
  ];
}

/** @param {Record<string, string>} given */
export default async function aftermath({ name }) {
  const [game, story] = await Promise.all([get("game", { name }), get("game/story", { name })]);
  if (game.question) throw new Error("this crawl is not over yet");
  /** @type {[string, (game: Api.GameReply) => unknown][]} */
  const steps = [["Who came home", homecoming]];
  if (game.aftermath) steps.push(["What they learnt", advancement], ["The reckoning", spoils]);
  const left = h("div.column");
  const onward = game.warband
    ? [
        link("Recruit and buy", page("warband", { name: game.warband }), { class: "primary" }),
        link("Set out again", page("new", { warband: game.warband })),
      ]
    : link("Another crawl", page("new"), { class: "primary" });
  const back =
    game.campaign &&
    game.warband &&
    link("Back to the campaign", page("campaign", { name: game.warband }), { class: "primary" });

  /** @param {number} step */
  function show(step) {
    const [title, content] = steps[step];
    /** @param {[string, unknown]} step @param {number} n */
    const tab = ([label], n) =>
      h(
        "li",
        button(`${n + 1}. ${label}`, () => show(n), {
          class: "quiet",
          "aria-current": n === step && "step",
          "data-key": n,
        }),
      );
    const next =
      steps[step + 1] &&
      button(`Next: ${steps[step + 1][0].toLowerCase()}`, () => show(step + 1), {
        class: "primary",
        "data-key": "next",
      });
    const when = game.aftermath ? `, ${game.aftermath.date}` : "";
    refill(
      left,
      h(
        "header",
        h("a.back", { href: page("play", { name }), "aria-label": "Back to the map" }, "‹"),
        h("h1", "The aftermath", h("small", `${game.party} in ${game.place}${when}`)),
        outcomeStamp(game.verdict),
      ),
      steps.length > 1 && h("ol.steps", steps.map(tab)),
      h("section.pinned", h("h2", title), content(game)),
      h(
        "div.actions",
        next || [
          back || onward,
          link("Print the report", url("game/report", { name }), { target: "_blank" }),
        ],
      ),
    );
  }

  show(0);
  return {
    title: "The aftermath",
    leaves: [
      h("div.leaf.squared", left),
      h("div.leaf.ruled", { tabindex: 0 }, h("h2", "The story"), paragraphs(story)),
    ],
  };
}
