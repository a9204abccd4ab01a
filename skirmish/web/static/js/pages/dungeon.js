// Rolling a dungeon: its map and what can be done with it on the left, and its key on the right.

import { get, page, post, save, visit } from "../api.js";
import { chart } from "../chart.js";
import { button, calm, fill, h, refill } from "../dom.js";
import { ask, field, form, input, select } from "../forms.js";
import { sentence } from "../notices.js";
import { bandOf, bandSelect, freshName } from "../start/band.js";
import { placeFields } from "../start/place.js";

const FORMATS = { pdf: "PDF, to print", png: "PNG picture", svg: "SVG drawing", txt: "Plain text", md: "Markdown", json: "Skirmish's JSON, to open again", dd2vtt: "Universal VTT" };
const VIEWS = { keeper: "Keeper's map", players: "Players' map" };

function keyOf({ notes, key }) {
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

function download(asked, formats, view) {
  const forPaper = h("div.fields", field("Paper", select("paper", [["a4", "A4"], ["letter", "Letter"]])), field("Rooms at an inch to the square", input("battle", "", { placeholder: "such as 1, 3-5", maxlength: 60 })));
  const format = select("format", formats.map((each) => [each, FORMATS[each] ?? each]), "pdf");
  format.addEventListener("change", () => (forPaper.hidden = format.value !== "pdf"));
  const send = ({ whose, ...how }) => save("dungeon/file", { ...asked, ...how, player: whose === "players" });
  const choices = h("div.fields", field("Format", format), field("Whose", select("whose", Object.entries(VIEWS), view)));
  ask("Take it with you", "Download", send, choices, forPaper, h("p.waiting", "Drawing it fair"));
}

export default async function dungeon() {
  const [catalogue, bands, games] = await Promise.all([get("catalogue"), get("warbands"), get("games")]);
  const [place, band] = [placeFields(catalogue), bandSelect(catalogue.rosters, bands)];
  const army = select("army", [["", "As usual"], ...catalogue.armies.map(({ id, name }) => [id, name]), ["random", "Dice for it"]]);
  const sheet = h("div", h("p.pinned.empty", "The page is blank. Roll a dungeon, or bring a map of your own."));
  const key = h("div", h("p.empty", "What waits in each room will be written here."));
  const lair = catalogue.scenarios.find(({ id }) => id === "lair");
  band.value = `party:${lair.party}`;

  function enter(asked, who) {
    const name = input("name", freshName("dungeon", games), { maxlength: 60, required: true });
    async function begin(values) {
      const map = JSON.stringify(await post("dungeon/file", {}, { ...asked, format: "json" }));
      visit("play", await post("games", {}, { ...values, ...bandOf(who.value), map, army: asked.army === "random" ? null : asked.army }));
    }
    ask("Enter it", "Go in", begin, h("p", `${who.text} will find it as the keeper's map has it.`), field("Name of the game", name), h("p.waiting", "Lighting the torches"));
  }

  function show(rolled, asked, who, view) {
    const tab = ([id, label]) => button(label, () => show(rolled, asked, who, id), { "aria-pressed": String(id === view), "data-key": id });
    const onward = [button("Download", () => download(asked, catalogue.formats, view), { "data-key": "download" }), button("Enter it", () => enter(asked, who), { class: "primary", "data-key": "enter" })];
    refill(
      sheet,
      rolled.warnings.map((warning) => h("p.faint", sentence(warning))),
      h("div.actions.views", h("div", Object.entries(VIEWS).map(tab)), h("div", onward)),
      chart(rolled[view], `${VIEWS[view]} of ${rolled.title}`),
      h("p.faint", `${rolled.title}: ${rolled.byline}`),
    );
    fill(key, view === "keeper" ? keyOf(rolled) : h("p.empty", "The key is turned face down. The players' map has no traps, no secret doors and no hidden rooms."));
  }

  async function roll({ seed }) {
    const [where, [who]] = [await place.read(), band.selectedOptions];
    const asItIs = "map" in where && !where.stocking && !army.value;
    const asked = { ...where, army: army.value || null, cv: asItIs ? null : Number(who.dataset.cv), seed: seed ? Number(seed) : null };
    const rolled = await post("dungeon", {}, asked);
    show(rolled, { ...asked, seed: rolled.seed }, who, "keeper");
    sheet.querySelector(".views").scrollIntoView({ behavior: calm() ? "auto" : "smooth" });
  }

  const seed = input("seed", "", { type: "number", min: 0, placeholder: "drawn for you" });
  const choosing = form(
    roll,
    place.element,
    h("div.fields.thirds", field("For whom?", band), field("Who lives there?", army), field("Seed", seed)),
    h("div.actions", h("button.primary.large", "Roll it"), h("p.waiting", { role: "status" }, "Digging")),
  );
  const heading = h("header", h("a.back", { href: page(""), "aria-label": "First page" }, "‹"), h("h1", "Roll a dungeon", h("small", "To print, to keep or to crawl")));
  return { title: "Roll a dungeon", leaves: [h("div.leaf.squared", h("div.column", heading, choosing, sheet)), h("div.leaf.ruled", { tabindex: 0 }, h("h2", "The key"), key)] };
}
