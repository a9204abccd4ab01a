// Choosing a scenario, a band and an enemy, with the band's chance against them.

import { page, post, reopen, visit } from "../api.js";
import { fill, h, refill } from "../dom.js";
import { faultOf, field, form, input, seedField, select } from "../forms.js";
import { sentence } from "../notices.js";
import { rivals } from "../table/sides.js";
import { capital, OUTCOMES, OWN_DICE, percent, placeName } from "../words.js";
import { armyList, bandOf, bandOptions, chooseBand, freshName } from "./band.js";
import { botField } from "./bots.js";
import { controls, leading } from "./controls.js";
import { addedRulesField } from "./packs.js";
import { placeFields } from "./place.js";

/** @import { Values } from "../forms.js" */

const ROUGH_THEN_FINE = [20, 400];

/** @param {Api.EstimateReply} estimate @param {Element} closer */
function chance({ success_rate, interval, runs, outcomes, deaths }, closer) {
  const shares = Object.keys(OUTCOMES).filter((outcome) => outcomes[outcome]);
  const range = `${percent(interval[0])} to ${percent(interval[1])}`;
  return [
    h("b.figure", percent(success_rate)),
    h(
      "div",
      h(
        "p",
        h("b", "chance of success"),
        ` (${range}), with ${deaths.toFixed(1)} heroes dead on average`,
      ),
      h(
        "div.shares",
        shares.map((outcome) => h("i", { class: outcome, style: `flex: ${outcomes[outcome]}` })),
      ),
      h(
        "p.faint",
        `${runs} crawls by the careful bot: `,
        shares.map((each) => `${OUTCOMES[each].toLowerCase()} ${outcomes[each]}`).join(", "),
        ". ",
        closer,
      ),
    ),
  ];
}

/**
 * A tick for each side. Those that were ticked stay so, if they are still in the game.
 * @param {Api.SideReply[]} sides
 * @param {unknown[]} ticked
 */
function seats(sides, ticked) {
  const humans = sides.some(({ id }) => ticked.includes(id)) ? ticked : [sides[0].id];
  /** @param {Api.SideReply} side */
  const seat = ({ id, name }) =>
    h(
      "label",
      input("human", id, { type: "checkbox", checked: humans.includes(id), "data-key": id }),
      capital(name),
    );
  return [
    h("legend", "Played by hand", h("small", " at this screen. Bots play the rest")),
    sides.map(seat),
  ];
}

/**
 * `given` is the address's `scenario`, `army`, `pack`, and `party` or `warband`.
 * @param {Api.CatalogueReply} catalogue
 * @param {Api.ListedGameReply[]} games
 * @param {Api.ListedBandReply[]} bands
 * @param {Record<string, string>} given
 * @param {AbortSignal} signal
 */
export function newCrawl(catalogue, games, bands, given, signal) {
  const { scenarios, rosters, armies, tactics } = catalogue;
  /** @param {string} wanted */
  const called = (wanted) => scenarios.find(({ id }) => id === wanted);
  let scenario =
    called(given.scenario) ?? called(given.warband ? "cellars" : "lair") ?? scenarios[0];
  const army = armyList(armies, given.army);
  const [usualBand, usualArmy] = [h("option", { value: "" }, "The usual heroes"), army.options[0]];
  const band = h("select", { name: "band" }, usualBand, bandOptions(rosters, bands));
  const theMaps = h("select", { disabled: true, hidden: true });
  const [name, aboutBand, aboutArmy] = [
    input("name", "", { maxlength: 60 }),
    h("small"),
    h("small"),
  ];
  const [estimate, humans, aboutPlace] = [
    h("div.estimate", { role: "status" }),
    h("fieldset.ticks.seats"),
    h("p.about"),
  ];
  const [options, finePrint, where] = [
    h("div.fields"),
    h("div.fields"),
    placeFields(catalogue, "The scenario's own"),
  ];
  const fine = h(
    "details",
    { onchange: weigh },
    h("summary", "This game's finer settings"),
    finePrint,
  );
  const settings = new Map(scenarios.map((each) => [each, controls(each.controls)]));
  let [timer, asked] = [0, 0];

  /** @param {Api.ScenarioReply} chosen */
  function adopt(chosen) {
    scenario = chosen;
    name.placeholder = freshName(scenario.id, games);
    const { fields } = settings.get(scenario);
    fill(aboutPlace, scenario.description);
    fill(
      options,
      fields.filter((_, n) => leading(scenario.controls[n], n)),
    );
    fine.hidden = !fill(
      finePrint,
      fields.filter((each) => each.parentNode !== options),
    ).firstChild;
  }

  /** @param {[Api.ListedGameReply[], Api.ListedBandReply[]]} lists */
  function update(...lists) {
    const before = band.value;
    [games, name.placeholder] = [lists[0], freshName(scenario.id, lists[0])];
    if (JSON.stringify(lists[1]) === JSON.stringify(bands)) return;
    bands = lists[1];
    chooseBand(fill(band, usualBand, bandOptions(rosters, bands)), bandOf(before), "");
    weigh();
  }

  async function choice() {
    const [{ rules, pack }, place] = [
      Object.fromEntries(new FormData(element)),
      await where.read(),
    ];
    const house_rules = rules instanceof File && rules.size ? await rules.text() : null;
    return {
      ...place,
      ...bandOf(band.value),
      scenario: scenario.id,
      army: army.value || null,
      house_rules,
      pack: pack || null,
      settings: { ...place.settings, ...settings.get(scenario).read() },
    };
  }

  const ticked = () => new FormData(element).getAll("human");

  /** @param {Api.LineupReply} lineup */
  function announce(lineup) {
    /** @param {Api.ArmyReply[]} list @param {string} wanted */
    const about = (list, wanted) => list.find((each) => each.name === wanted)?.description;
    const ledger = lineup.borrowed
      ? "This game only borrows its figures, and will not change the band."
      : "What befalls it goes into its ledger.";
    fill(usualBand, band.value ? "The usual heroes" : `As usual: ${lineup.party}`);
    fill(
      usualArmy,
      army.value || lineup.stocked ? "The usual enemy" : `As usual: ${lineup.army ?? "diced for"}`,
    );
    fill(aboutBand, bandOf(band.value).warband ? ledger : about(rosters, lineup.party));
    fill(
      aboutArmy,
      lineup.army ? about(armies, lineup.army) : "You will find out when you meet them.",
    );
    [army.hidden, theMaps.hidden] = [lineup.stocked, !lineup.stocked];
    fill(theMaps, lineup.stocked && h("option", lineup.army));
    if (lineup.stocked)
      fill(
        aboutArmy,
        "Your map is stocked with them. For another enemy, choose a table under “Stocked with”.",
      );
    refill(humans, seats(lineup.sides, ticked()));
  }

  /** @param {unknown} news */
  const tell = (news) => (fill(estimate, news).style.height = "");

  /** @param {string} name */
  const address = (name) =>
    page(name, { scenario: scenario.id, ...bandOf(band.value), army: army.value || null });
  const remember = () => history.replaceState(null, "", address("new"));

  /**
   * Settings and files do not fit in an address, so they go with its entry in the history.
   * @param {Values} chosen
   */
  function closer(chosen) {
    /** @param {Event} event */
    function onclick(event) {
      event.preventDefault();
      history.pushState(chosen, "", address("simulate"));
      reopen();
    }
    return h("a", { href: address("simulate"), onclick }, "Look closer");
  }

  function weigh() {
    // A field changes as the pointer goes down on a button below, which must stay under it.
    estimate.style.height = estimate.isConnected ? `${estimate.offsetHeight}px` : "";
    fill(estimate, h("p.waiting", "Sending the bot in first, to see how it fares"));
    const mine = ++asked;
    const current = () => mine === asked && !signal.aborted;
    async function ask() {
      /** @type {HTMLInputElement} */
      const bad = element.querySelector(".setting :invalid");
      if (bad) throw new Error(faultOf(bad));
      const chosen = await choice();
      const lineup = await post("lineup", {}, chosen);
      if (!current()) return;
      announce(lineup);
      if (rivals(lineup)) return tell(h("p.empty", "Only one of them can win."));
      for (const runs of ROUGH_THEN_FINE) {
        const shown = chance(await post("estimate", {}, { ...chosen, runs }), closer(chosen));
        if (!current()) return;
        tell(shown);
      }
    }
    clearTimeout(timer);
    timer = setTimeout(
      () => current() && ask().catch((error) => current() && refuse(error)),
      mine > 1 ? 250 : 0,
    );
  }

  /**
   * What was said of the last choice may not be true of this one.
   * @param {Error} error
   */
  function refuse(error) {
    fill(usualBand, "The usual heroes");
    fill(usualArmy, "The usual enemy");
    [army.hidden, theMaps.hidden] = [false, true];
    for (const stale of [aboutBand, aboutArmy]) fill(stale);
    tell(h("p.fault", sentence(error.message)));
  }

  /** @param {Values} values */
  async function begin(values) {
    if (humans.firstChild && !ticked().length && values.then !== "watch")
      throw new Error("tick a side to play by hand, or watch it played");
    const how = {
      name: values.name || name.placeholder,
      seed: values.seed || null,
      own_dice: values.own_dice,
      tactics: values.tactics,
    };
    const chosen = await choice();
    // The ticks may still be those of the last choice.
    const { sides } = await post("lineup", {}, chosen);
    const playing = ticked().filter((id) => sides.some((side) => side.id === id));
    visit(values.then ?? "play", await post("games", {}, { ...chosen, ...how, humans: playing }));
  }

  /** @param {Api.ScenarioReply} each */
  const place = (each) =>
    h(
      "label.place",
      { title: each.description },
      input("scenario", each.id, {
        type: "radio",
        checked: each === scenario,
        onchange: () => adopt(each),
      }),
      h("b", placeName(each, scenarios)),
      h("span", each.description),
    );
  const enemy = field("Against whom?", [army, theMaps]);
  const addedRules = addedRulesField(catalogue, given.pack);
  if (addedRules) addedRules.addEventListener("change", weigh);
  const element = form(
    begin,
    h(
      "fieldset",
      { onchange: weigh },
      h("legend", "Where?"),
      h("div.places", scenarios.filter((each) => !each.controls.length).map(place)),
      h("small", "Or a game with rules of its own"),
      h("div.places", scenarios.filter((each) => each.controls.length).map(place)),
      aboutPlace,
      options,
    ),
    h(
      "div.pair",
      { onchange: weigh },
      h("div.blue", field("Who goes in?", band), aboutBand),
      h("div.red", enemy, aboutArmy),
    ),
    humans,
    estimate,
    h(
      "div.actions",
      h("button.primary.large", { name: "then", value: "play" }, "Go in"),
      h("button.large", { name: "then", value: "watch" }, "Watch it played"),
    ),
    h(
      "details",
      { onchange: weigh },
      h("summary", "Another dungeon, or your own map"),
      where.element,
    ),
    fine,
    h(
      "details",
      { open: Boolean(given.pack) },
      h("summary", "Your own dice, house rules, a name or a seed"),
      h(
        "div.fields",
        field("Dice", select("own_dice", Object.entries(OWN_DICE))),
        botField("The bot, for auto and watch", tactics),
        field("Name of the game", name),
        seedField(),
        addedRules,
        h(
          "div.wide",
          field(
            "House rules",
            h("input", { type: "file", name: "rules", accept: ".toml,.txt", onchange: weigh }),
          ),
        ),
      ),
    ),
  );
  element.addEventListener("change", remember);
  chooseBand(band, given, "");
  adopt(scenario);
  weigh();
  return { element, update };
}
