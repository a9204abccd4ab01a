// Beginning a refereed game, or going back to one.

import { get, page, post, visit } from "../api.js";
import { h } from "../dom.js";
import { field, form, seedField, select, submit } from "../forms.js";
import { bandOf, bandOptions, chooseBand, freshName } from "../start/band.js";
import { capital, OWN_DICE } from "../words.js";

/** @param {Api.ListedGameReply} game */
const entry = ({ name, party, place, turn }) =>
  h(
    "li",
    h("a", { href: page("referee", { name }) }, h("b", name), h("small", `${party} in ${place}`)),
    h("span.pen", `turn ${turn}`),
  );

/** @param {Record<string, string>} given */
export async function begin(given) {
  const [catalogue, games, bands] = await Promise.all([
    get("catalogue"),
    get("games"),
    get("warbands"),
  ]);
  const scenarios = catalogue.scenarios.filter((each) => each.may_be_refereed);
  const scenario = select(
    "scenario",
    scenarios.map(({ id, title }) => [id, `${capital(title)} (${id})`]),
    given.scenario ?? "lair",
  );
  const band = h("select", { name: "band" }, bandOptions(catalogue.rosters, bands));
  const armies = catalogue.armies.map(({ id, name }) => [id, name]);
  const army = select("army", [["", "The scenario's own"], ...armies, ["random", "Dice for it"]]);
  const about = h("p.faint");
  function follow() {
    const chosen = scenarios.find(({ id }) => id === scenario.value);
    about.textContent = chosen.description;
    if (!band.value.startsWith("warband:") || !band.dataset.chosen)
      chooseBand(band, given, `party:${chosen.party}`);
  }
  scenario.onchange = follow;
  band.onchange = () => (band.dataset.chosen = "yes");
  follow();

  /** @param {import("../forms.js").Values} values */
  async function start(values) {
    const { name } = await post(
      "games",
      {},
      {
        name: freshName("table", await get("games")),
        refereed: true,
        scenario: values.scenario,
        ...bandOf(values.band),
        army: values.army || null,
        own_dice: values.own_dice,
        seed: values.seed || null,
      },
    );
    visit("referee", { name });
  }

  const waiting = games.filter((game) => game.refereed && !game.outcome);
  const leaf = h(
    "div.leaf.squared.whole",
    h(
      "div.column",
      h("header", h("h1", "The referee", h("small", "Your miniatures, on your own table"))),
      h(
        "p",
        "It rolls each room for you to lay out, says what the enemy does, and remembers " +
          "every wound. You move the figures, and tap who fights whom.",
      ),
      waiting.length > 0 && [h("h2", "Go on with"), h("ul.entries", waiting.map(entry))],
      h(
        "section.pinned",
        h("h2", "A new game"),
        form(
          start,
          field("Adventure", scenario),
          about,
          h(
            "div.fields",
            field("Party", band),
            field("Enemy", army),
            field("Dice", select("own_dice", Object.entries(OWN_DICE))),
            seedField(),
          ),
          h("div.actions", submit("Set out")),
        ),
      ),
    ),
  );
  return { title: "The referee", leaves: leaf };
}
