// Will they make it? Choosing a trial on the left, and watching it come out on the right.

import { get, page, post, url, visit } from "../api.js";
import { button, calm, fill, h } from "../dom.js";
import { field, form, seedField, select } from "../forms.js";
import { complain, sentence } from "../notices.js";
import { armyList, bandOf, bandOptions, chooseBand, freshName } from "../start/band.js";
import { botField } from "../start/bots.js";
import { controls } from "../start/controls.js";
import { placeFields } from "../start/place.js";
import { findings } from "../study/findings.js";
import { rivalFields } from "../study/rival.js";
import { counted, placeName } from "../words.js";

/** @import { Values } from "../forms.js" */

const MARGINS = [
  [5, "5 points: up to 400 crawls"],
  [2, "2 points: up to 2,400 crawls"],
  [1, "1 point: up to 9,600 crawls"],
];

/**
 * The server plays only while it is asked to, so leaving the page stops it too.
 * @param {Api.SimulationReply} first
 * @param {(seed: number) => unknown} watch
 * @param {() => boolean} wanted
 */
function running(first, watch, wanted) {
  /** @type {Api.SimulationReply[]} */
  const seen = [];
  const [shown, bar, words] = [
    findings(),
    h("progress", { "aria-label": "Crawls played" }),
    h("span"),
  ];
  const [examples, fault] = [h("div.examples"), h("p.fault", { role: "alert" })];
  const stop = button("Stop", () => toggle(!going), { "data-repeats": true });
  const print = h(
    "a.button",
    { href: url("simulation/report", { id: first.id }), target: "_blank" },
    "Print",
  );
  let [latest, going, asking] = [first, true, false];

  /** @param {Api.SimulationReply} reply */
  function show(reply) {
    const { runs, likely_runs, done, found } = reply;
    latest = reply;
    if (found && runs !== seen.at(-1)?.runs) {
      seen.push(reply);
      shown.show(seen);
    }
    const state = done ? "Close enough" : going ? "Playing" : "Stopped";
    const margin = found && `, and within ${found.margin.toFixed(1)} points either way`;
    const each = found?.rates.length > 1 ? " each" : "";
    fill(words, h("b", state), `: ${counted(runs, "crawl")}${each}`, margin);
    [bar.max, bar.value] = [likely_runs, runs];
    [stop.textContent, stop.hidden] = [going ? "Stop" : "Go on", done];
    print.hidden = !found || (going && !done);
    const worth = watch && !print.hidden ? found.examples : [];
    fill(
      examples,
      worth.length > 0 && h("h2", "Worth watching"),
      worth.map(([why, seed]) => button(why, () => watch(seed))),
    );
  }

  /** @param {boolean} on */
  async function toggle(on) {
    going = on;
    fill(fault);
    show(latest);
    if (asking) return;
    asking = true;
    try {
      while (going && !latest.done && wanted()) {
        show(await post("simulation/more", { id: first.id }, {}));
      }
    } catch (error) {
      going = false;
      show(latest);
      fill(fault, sentence(error.message));
    }
    asking = false;
  }

  toggle(true);
  return [
    h("section.pinned.trial", shown.headline, bar, h("div.actions", words, stop, print), fault),
    h("section.pinned", shown.plots, examples),
  ];
}

/** @param {Record<string, string>} given @param {AbortSignal} signal */
export default async function simulate(given, signal) {
  const [catalogue, bands] = await Promise.all([get("catalogue"), get("warbands")]);
  const { scenarios, rosters, armies, tactics } = catalogue;
  const places = scenarios.map((each) => [each.id, placeName(each, scenarios)]);
  const where = select(null, places, given.scenario ?? (given.warband ? "cellars" : "lair"));
  const band = h("select", bandOptions(rosters, bands, true));
  const [army, bots] = [armyList(armies, given.army), botField("The bot", tactics)];
  const [options, dungeon] = [h("div"), placeFields(catalogue, "The scenario's own")];
  const sheet = h(
    "div.column.findings",
    h(
      "section.pinned",
      h("h2", "Send the bot in first"),
      h(
        "p",
        "It plays the crawl over and over. You see how often the band wins, who comes home, and what killed the rest. The estimate sharpens as it runs, and stops when it is close enough.",
      ),
      h(
        "p",
        "Two things that are compared meet the same dungeons and the same dice. No warband is changed.",
      ),
    ),
  );
  let [settings, latest, ownBand] = [controls([]), 0, Boolean(given.party ?? given.warband)];

  function adopt() {
    const scenario = scenarios.find(({ id }) => id === where.value);
    settings = controls(scenario.controls);
    fill(options, settings.fields);
    if (ownBand || !scenario.party) return;
    band.value = `party:${scenario.party}`;
    band.dispatchEvent(new Event("change"));
  }

  /** @param {Values} values */
  async function run({ within, seed }) {
    const place = await dungeon.read();
    const chosen = {
      ...place,
      ...bandOf(band.value),
      scenario: where.value,
      army: army.value || null,
      tactics: bots.querySelector("select").value,
      settings: { ...place.settings, ...settings.read() },
    };
    const contenders = (await rival.read()).map((change) => ({ ...chosen, ...change }));
    await begin(contenders, { within, seed: seed || null });
  }

  /** @param {Values[]} contenders @param {Values} [how] */
  async function begin(contenders, how) {
    const [mine, [chosen]] = [++latest, contenders];
    const first = await post("simulations", {}, { contenders, ...how });
    if (signal.aborted) return;
    const { scenario, party, warband, army } = chosen;
    history.replaceState(null, "", page("simulate", { scenario, party, warband, army }));
    /** @param {number} seed */
    async function watch(seed) {
      const name = freshName(scenario, await get("games"));
      visit("watch", await post("games", {}, { ...chosen, name, seed }));
    }
    // Watching begins a real game, which a warband would be away in.
    const watchable = contenders.length === 1 && !warband;
    fill(
      sheet,
      running(
        first,
        watchable && ((seed) => watch(seed).catch(complain)),
        () => mine === latest && !signal.aborted,
      ),
    );
    sheet.scrollIntoView({ behavior: calm() ? "auto" : "smooth" });
  }

  chooseBand(band, given, band.value);
  where.addEventListener("change", adopt);
  band.addEventListener("input", () => (ownBand = true));
  adopt();
  const rival = rivalFields(catalogue, bands, { band, army, bot: bots.querySelector("select") });
  const asking = form(
    run,
    field("Where?", where),
    h("div.blue", field("Who goes in?", band)),
    h("div.red", field("Against whom?", army)),
    rival.element,
    field("Close enough is within", select("within", MARGINS, 2)),
    h("div.actions", h("button.primary.large", "Find out")),
    h(
      "details",
      h("summary", "Settings, the dungeon, the bot or a seed"),
      options,
      dungeon.element,
      bots,
      seedField(),
    ),
  );
  // "Look closer" hands over a whole choice. Seed 0 goes on with the crawls of its estimate.
  if (history.state) begin([history.state], { seed: 0 }).catch(complain);
  return {
    title: "Will they make it?",
    leaves: [
      h("div.leaf.ruled.asking", h("h1", "Will they make it?"), asking),
      h("div.leaf.squared", sheet),
    ],
  };
}
