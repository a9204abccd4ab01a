// Choosing a scenario, a band and an enemy, with the band's chance against them.

import { post, visit } from "../api.js";
import { fill, h } from "../dom.js";
import { field, form, input, select } from "../forms.js";
import { sentence } from "../notices.js";
import { OUTCOMES, OWN_DICE, capital, percent } from "../words.js";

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

function freshName(scenario, games) {
  let number = 1;
  while (games.some((game) => game.name.toLowerCase() === `${scenario}-${number}`)) number++;
  return `${scenario}-${number}`;
}

async function choiceOf({ scenario, band, army, rules }) {
  const [kind, id] = [band.slice(0, band.indexOf(":")), band.slice(band.indexOf(":") + 1)];
  return { scenario, army, [kind]: id, house_rules: rules.size ? await rules.text() : null };
}

export function newCrawl({ scenarios, rosters, armies, tactics }, bands, games, warband, signal) {
  const first = scenarios.find((scenario) => scenario.id === (warband ? "cellars" : "lair")) ?? scenarios[0];
  const own = bands.map((each) => h("option", { value: `warband:${each.name}`, disabled: each.game !== null }, `${each.name} (${each.game === null ? `${each.cv} CV` : "away"})`));
  const bundled = rosters.map((roster) => h("option", { value: `party:${roster.id}` }, `${roster.name} (${roster.cv} CV)`));
  const band = h("select", { name: "band" }, own.length > 0 && h("optgroup", { label: "Your warbands" }, own), h("optgroup", { label: "For one crawl" }, bundled));
  const army = select("army", [...armies.map(({ id, name }) => [id, name]), ["random", "Dice for it"]]);
  const [name, aboutBand, aboutArmy] = [input("name", "", { maxlength: 60 }), h("small"), h("small")];
  const estimate = h("div.estimate", { role: "status" });
  let [timer, asked] = [null, 0];

  function adopt(scenario) {
    if (!band.value.startsWith("warband:")) band.value = `party:${scenario.party}`;
    [army.value, name.placeholder] = [scenario.army, freshName(scenario.id, games)];
  }

  function weigh() {
    fill(aboutBand, rosters.find((roster) => band.value === `party:${roster.id}`)?.description ?? "What befalls it goes into its ledger.");
    fill(aboutArmy, armies.find(({ id }) => id === army.value)?.description ?? "You will find out when you meet them.");
    fill(estimate, h("p.waiting", "Sending the bot in first, to see how it fares"));
    const mine = ++asked;
    async function ask() {
      const choice = await choiceOf(Object.fromEntries(new FormData(element)));
      for (const runs of ROUGH_THEN_FINE) {
        if (mine !== asked || signal.aborted) return;
        const shown = await post("estimate", {}, { ...choice, runs }).then(chance, (error) => h("p.fault", sentence(error.message)));
        if (mine === asked) fill(estimate, shown);
        if (!Array.isArray(shown)) return;
      }
    }
    clearTimeout(timer);
    timer = setTimeout(ask, 350);
  }

  async function begin(values) {
    const how = { name: values.name || name.placeholder, seed: values.seed ? Number(values.seed) : null, own_dice: values.own_dice, tactics: values.tactics };
    visit(values.then ?? "play", await post("games", {}, { ...(await choiceOf(values)), ...how }));
  }

  const place = (scenario) =>
    h("label.place", input("scenario", scenario.id, { type: "radio", checked: scenario === first, onchange: () => adopt(scenario) }), h("b", capital(scenario.title)), h("span", scenario.description));
  const element = form(
    begin,
    h("fieldset", { onchange: weigh }, h("legend", "Where?"), h("div.places", scenarios.map(place))),
    h("div.pair", { onchange: weigh }, h("div.blue", field("Who goes in?", band), aboutBand), h("div.red", field("Against whom?", army), aboutArmy)),
    estimate,
    h("div.actions", h("button.primary.large", { name: "then", value: "play" }, "Go in"), h("button.large", { name: "then", value: "watch" }, "Watch it played")),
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
