// Rolling a dungeon: its map and what can be done with it on the left, and its key on the right.

import { get, page, post, save, visit } from "../api.js";
import { chart } from "../chart.js";
import { button, calm, fill, h, refill } from "../dom.js";
import { ask, field, form, input, seedField, select } from "../forms.js";
import { complain, sentence } from "../notices.js";
import { armyList, bandOf, bandOptions, chooseBand, freshName } from "../start/band.js";
import { placeFields } from "../start/place.js";

/** @import { Values } from "../forms.js" */

/** @type {Record<string, string>} */
const FORMATS = {
  pdf: "PDF, to print",
  png: "PNG picture",
  svg: "SVG drawing",
  txt: "Plain text",
  md: "Markdown",
  json: "Skirmish's JSON, to open again",
  dd2vtt: "Universal VTT",
};
/** @type {Record<string, string>} */
const VIEWS = { keeper: "Keeper's map", players: "Players' map" };

/** @param {Api.DungeonReply} dungeon */
function keyOf({ notes, key }) {
  /** @param {Api.KeyItemReply} item */
  const entry = ({ label, heading, gist, prose, monsters, facts }) =>
    h(
      "li",
      h("h3", `${label}. ${heading} `, gist && h("small", gist)),
      prose.map((line) => h("p", h("i", line))),
      monsters.map(([who, stats]) => h("p.red", h("b", who), ` ${stats}`)),
      facts.length > 0 && h("p", facts.join(" ")),
    );
  return [notes && h("p", notes), h("ol.key", key.map(entry))];
}

/** @param {Values} asked @param {string[]} formats @param {string} view */
function download(asked, formats, view) {
  const forPaper = h(
    "fieldset.fields",
    field(
      "Paper",
      select("paper", [
        ["a4", "A4"],
        ["letter", "Letter"],
      ]),
    ),
    field(
      "Rooms at an inch to the square",
      input("battle", "", { placeholder: "such as 1, 3-5", maxlength: 60 }),
    ),
  );
  const format = select(
    "format",
    formats.map((each) => [each, FORMATS[each] ?? each]),
    "pdf",
  );
  format.addEventListener("change", () => {
    forPaper.disabled = format.value !== "pdf";
    forPaper.hidden = forPaper.disabled;
  });
  /** @param {Values} values */
  const send = ({ whose, ...how }) =>
    save("dungeon/file", { ...asked, ...how, player: whose === "players" });
  const choices = h(
    "div.fields",
    field("Format", format),
    field("Whose", select("whose", Object.entries(VIEWS), view)),
  );
  ask("Take it with you", "Download", send, choices, forPaper, h("p.waiting", "Drawing it fair"));
}

/**
 * A file is too long for an address, so it is kept with the page's entry in the history.
 * @param {Record<string, string>} given
 */
function recalled(given) {
  try {
    return { ...given, settings: JSON.parse(given.settings ?? "{}") ?? {}, file: history.state };
  } catch {
    throw new Error("this address has been cut short or changed, so its dungeon cannot be rolled");
  }
}

/** @param {Record<string, string>} given @param {AbortSignal} signal */
export default async function dungeon(given, signal) {
  const [catalogue, bands] = await Promise.all([get("catalogue"), get("warbands")]);
  const place = placeFields(catalogue, null, recalled(given));
  const band = h("select", { name: "band" }, bandOptions(catalogue.rosters, bands));
  const army = armyList(catalogue.armies, given.army);
  const sheet = h(
    "div",
    h("p.pinned.empty", "The page is blank. Roll a dungeon, or bring a map of your own."),
  );
  const key = h("div", h("p.empty", "What waits in each room will be written here."));
  /**
   * The dungeon on show, with the name of any `file`.
   * @type {{ asked: Values, rolled: Api.DungeonReply, file?: string }}
   */
  let now = null;
  let view = given.view === "players" ? "players" : "keeper";
  let latest = 0;
  chooseBand(band, given, `party:${catalogue.scenarios.find(({ id }) => id === "lair").party}`);

  async function enter() {
    const [{ asked, rolled }, [who]] = [now, band.selectedOptions];
    const name = input("name", freshName("dungeon", await get("games")), {
      maxlength: 60,
      required: true,
    });
    /** @param {Values} values */
    async function begin(values) {
      const map = JSON.stringify(await post("dungeon/file", {}, { ...asked, format: "json" }));
      visit(
        "play",
        await post("games", {}, { ...values, ...bandOf(who.value), map, army: asked.army }),
      );
    }
    const found = rolled.stocked
      ? "will find it as the keeper's map has it."
      : "will find these rooms and doors. It is not stocked, so its monsters, traps and " +
        "treasure are diced for on the way.";
    ask(
      "Enter it",
      "Go in",
      begin,
      h("p", `${who.text} ${found}`),
      field("Name of the game", name),
      h("p.waiting", "Lighting the torches"),
    );
  }

  /** @param {"pushState" | "replaceState"} how */
  function remember(how) {
    const { generator, map, preset, settings, stocking, army, cv, seed } = now.asked;
    const source = generator ?? (map === undefined ? "preset" : "map");
    const changed = Object.keys(settings).length ? JSON.stringify(settings) : null;
    const address = page("dungeon", {
      source,
      settings: changed,
      stocking,
      army,
      ...bandOf(band.value),
      cv,
      seed,
      view,
    });
    history[how](now.file ? { name: now.file, text: map ?? preset } : null, "", address);
  }

  function show() {
    const { asked, rolled } = now;
    /** @param {string} id */
    const turnTo = (id) => {
      view = id;
      remember("replaceState");
      show();
    };
    /** @param {[string, string]} choice */
    const tab = ([id, label]) =>
      button(label, () => turnTo(id), { "aria-pressed": String(id === view), "data-key": id });
    const onward = [
      button("Download", () => download(asked, catalogue.formats, view), {
        "data-key": "download",
      }),
      button("Enter it", () => enter().catch(complain), { class: "primary", "data-key": "enter" }),
    ];
    const keeper = view === "keeper";
    refill(
      sheet,
      keeper && rolled.warnings.map((warning) => h("p.faint", sentence(warning))),
      h("div.actions.views", h("div", Object.entries(VIEWS).map(tab)), h("div", onward)),
      chart(keeper ? rolled.keeper : rolled.players, `${VIEWS[view]} of ${rolled.title}`),
      h("p.faint.caption", `${rolled.title}: ${keeper ? rolled.byline : rolled.players_byline}`),
    );
    fill(
      key,
      keeper
        ? keyOf(rolled)
        : h(
            "p.empty",
            "The key is turned face down. The players' map has no traps, no secret doors " +
              "and no hidden rooms.",
          ),
    );
  }

  /**
   * The dungeon of `where` and a `seed`, stocked as the lists now have it.
   * @param {Values} where
   * @param {string} seed
   * @param {string} file
   * @param {"pushState" | "replaceState"} how
   */
  async function roll(where, seed, file, how, cv = band.selectedOptions[0].dataset.cv) {
    const stocking = place.stocking.value || null;
    const asItIs = "map" in where && !stocking && !army.value;
    const asked = {
      ...where,
      stocking,
      army: army.value || null,
      cv: asItIs ? null : cv,
      seed: seed || null,
    };
    const mine = ++latest;
    const rolled = await post("dungeon", {}, asked);
    if (signal.aborted || mine !== latest) return;
    now = { asked: { ...asked, seed: seed || String(rolled.seed) }, rolled, file };
    remember(how);
    show();
  }

  /** @param {Values} values */
  async function rollAnother({ seed }) {
    view = "keeper";
    await roll(await place.read(), seed, place.fileName(), "pushState");
    sheet.querySelector(".views")?.scrollIntoView({ behavior: calm() ? "auto" : "smooth" });
  }

  const restock = () =>
    now && roll(now.asked, now.asked.seed, now.file, "replaceState").catch(complain);
  for (const list of [band, army, place.stocking]) list.addEventListener("change", restock);
  const choosing = form(
    rollAnother,
    place.element,
    h("div.fields.thirds", field("For whom?", band), field("Who lives there?", army), seedField()),
    h(
      "div.actions",
      h("button.primary.large", "Roll it"),
      h("p.waiting", { role: "status" }, "Digging"),
    ),
  );
  if (given.seed) {
    const again = async () =>
      roll(await place.read(), given.seed, place.fileName(), "replaceState", given.cv);
    await again().catch((error) => {
      choosing.seed.value = given.seed;
      fill(sheet, h("p.fault", { role: "alert" }, sentence(error.message)));
    });
  }
  const heading = h(
    "header",
    h("a.back", { href: page(""), "aria-label": "First page" }, "‹"),
    h("h1", "Roll a dungeon", h("small", "To print, to keep or to crawl")),
  );
  return {
    title: "Roll a dungeon",
    leaves: [
      h("div.leaf.squared", h("div.column", heading, choosing, sheet)),
      h("div.leaf.ruled", { tabindex: 0 }, h("h2", "The key"), key),
    ],
  };
}
