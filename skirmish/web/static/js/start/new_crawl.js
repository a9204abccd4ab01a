// Choosing a scenario, a band and an enemy, with the band's chance against them.

import { post, visit } from "../api.js";
import { fill, h, refill } from "../dom.js";
import { field, form, input, select } from "../forms.js";
import { sentence } from "../notices.js";
import { rivals } from "../table/sides.js";
import { OUTCOMES, OWN_DICE, capital, percent } from "../words.js";
import { bandOf, bandSelect, freshName } from "./band.js";
import { controls, leading } from "./controls.js";
import { placeFields } from "./place.js";

const ROUGH_THEN_FINE = [20, 400];

function chance({ success_rate, interval, runs, outcomes, deaths }) {
  const shares = Object.keys(OUTCOMES).filter((outcome) => outcomes[outcome]);
  const range = `${percent(interval[0])} to ${percent(interval[1])}`;
  return [
    h("b.figure", percent(success_rate)),
    h(
      "div",
      h("p", h("b", "chance of success"), ` (${range}), with ${deaths.toFixed(1)} heroes dead on average`),
      h("div.shares", shares.map((outcome) => h("i", { class: outcome, style: `flex: ${outcomes[outcome]}` }))),
      h("p.faint", `${runs} crawls by the careful bot: `, shares.map((each) => `${OUTCOMES[each].toLowerCase()} ${outcomes[each]}`).join(", ")),
    ),
  ];
}

/** A tick for each side. Those that were ticked stay so, if they are still in the game. */
function seats(sides, ticked) {
  const humans = sides.some(({ id }) => ticked.includes(id)) ? ticked : [sides[0].id];
  const seat = ({ id, name }) => h("label", input("human", id, { type: "checkbox", checked: humans.includes(id), "data-key": id }), capital(name));
  return [h("legend", "Played by hand", h("small", " at this screen. Bots play the rest")), sides.map(seat)];
}

export function newCrawl(catalogue, bands, games, warband, signal) {
  const { scenarios, rosters, armies, tactics } = catalogue;
  const first = scenarios.find((scenario) => scenario.id === (warband ? "cellars" : "lair")) ?? scenarios[0];
  const [usualBand, usualArmy] = [h("option", { value: "" }, "The usual heroes"), h("option", { value: "" }, "The usual enemy")];
  const band = bandSelect(rosters, bands, usualBand);
  const army = select("army", [...armies.map(({ id, name }) => [id, name]), ["random", "Dice for it"]]);
  const [name, aboutBand, aboutArmy] = [input("name", "", { maxlength: 60 }), h("small"), h("small")];
  const [estimate, humans] = [h("div.estimate", { role: "status" }), h("fieldset.ticks")];
  const [options, finePrint, where] = [h("div.fields"), h("div.fields"), placeFields(catalogue, "The scenario's own")];
  const fine = h("details", { onchange: weigh }, h("summary", "This game's finer settings"), finePrint);
  let [timer, asked, settings] = [null, 0, null];
  army.prepend(usualArmy);

  /** A mode picks its own sides, by its level or its quest. */
  function adopt(scenario) {
    const mode = scenario.controls.length > 0;
    usualBand.hidden = usualArmy.hidden = !mode;
    if (!band.value.startsWith("warband:")) band.value = mode ? "" : `party:${scenario.party}`;
    [army.value, name.placeholder] = [mode ? "" : scenario.army, freshName(scenario.id, games)];
    settings = controls(scenario.controls);
    fill(options, settings.fields.filter((_, n) => leading(scenario.controls[n], n)));
    fine.hidden = !fill(finePrint, settings.fields.filter((each) => each.parentNode !== options)).firstChild;
    fill(humans);
  }

  async function choice() {
    const [{ scenario, rules }, place] = [Object.fromEntries(new FormData(element)), await where.read()];
    const house_rules = rules.size ? await rules.text() : null;
    return { ...place, ...bandOf(band.value), scenario, army: army.value || null, house_rules, settings: { ...place.settings, ...settings.read() } };
  }

  const ticked = () => new FormData(element).getAll("human");

  function weigh() {
    fill(aboutBand, rosters.find((roster) => band.value === `party:${roster.id}`)?.description ?? (band.value && "What befalls it goes into its ledger."));
    fill(aboutArmy, armies.find(({ id }) => id === army.value)?.description ?? (army.value && "You will find out when you meet them."));
    fill(estimate, h("p.waiting", "Sending the bot in first, to see how it fares"));
    const mine = ++asked;
    const current = () => mine === asked && !signal.aborted;
    async function ask() {
      const chosen = await choice();
      const lineup = await post("lineup", {}, chosen);
      if (!current()) return;
      refill(humans, seats(lineup.sides, ticked()));
      if (!band.value) fill(aboutBand, lineup.party);
      if (!army.value) fill(aboutArmy, lineup.army);
      if (rivals(lineup)) return fill(estimate, h("p.empty", "Only one of them can win."));
      for (const runs of ROUGH_THEN_FINE) {
        const shown = chance(await post("estimate", {}, { ...chosen, runs }));
        if (!current()) return;
        fill(estimate, shown);
      }
    }
    clearTimeout(timer);
    timer = setTimeout(() => current() && ask().catch((error) => current() && fill(estimate, h("p.fault", sentence(error.message)))), 350);
  }

  async function begin(values) {
    if (humans.firstChild && !ticked().length && values.then !== "watch") throw new Error("tick a side to play by hand, or watch it played");
    const how = { name: values.name || name.placeholder, seed: values.seed ? Number(values.seed) : null, own_dice: values.own_dice, tactics: values.tactics };
    visit(values.then ?? "play", await post("games", {}, { ...(await choice()), ...how, humans: ticked() }));
  }

  const place = (scenario) =>
    h("label.place", input("scenario", scenario.id, { type: "radio", checked: scenario === first, onchange: () => adopt(scenario) }), h("b", capital(scenario.title)), h("span", scenario.description));
  const element = form(
    begin,
    h("fieldset", { onchange: weigh }, h("legend", "Where?"), h("div.places", scenarios.map(place)), options),
    h("div.pair", { onchange: weigh }, h("div.blue", field("Who goes in?", band), aboutBand), h("div.red", field("Against whom?", army), aboutArmy)),
    humans,
    estimate,
    h("div.actions.setting-out", h("button.primary.large", { name: "then", value: "play" }, "Go in"), h("button.large", { name: "then", value: "watch" }, "Watch it played")),
    h("details", { onchange: weigh }, h("summary", "Another dungeon, or your own map"), where.element),
    fine,
    h(
      "details",
      h("summary", "Your own dice, house rules, a name or a seed"),
      h(
        "div.fields",
        field("Dice", select("own_dice", Object.entries(OWN_DICE))),
        field("The bot, for auto and watch", select("tactics", Object.keys(tactics).map((each) => [each, capital(each)]))),
        field("Name of the game", name),
        field("Seed", input("seed", "", { type: "number", min: 0, placeholder: "drawn for you" })),
        h("div.wide", field("House rules", h("input", { type: "file", name: "rules", accept: ".toml,.txt", onchange: weigh }))),
      ),
    ),
  );
  band.value = bands.some((each) => each.name === warband && each.game === null) ? `warband:${warband}` : "";
  adopt(first);
  weigh();
  return element;
}
