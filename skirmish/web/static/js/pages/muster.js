// Rolling up a new band. Each hero can be rolled again, or chosen in every part.

import { page, post, visit } from "../api.js";
import { explained, STATS } from "../bands/figures.js";
import { button, fill, h, one, refill } from "../dom.js";
import { field, form, input, select, submit } from "../forms.js";
import { complain } from "../notices.js";
import { oneAtATime } from "../requests.js";

/** @typedef {{ name?: string, words?: string[] }} Wish */

/** @param {Api.DraftedReply} hero @returns {Wish} */
const wishFor = ({ name, notes, slots }) => ({
  name,
  words: [notes, ...slots.map(({ chosen }) => chosen)].filter(Boolean),
});

/** @param {Record<string, string>} given */
export default async function muster({ name, star, army, cv, pack }) {
  const terms = { army: army || null, cv: Number(cv), pack: pack || null };
  let draft = await post("warbands/draft", {}, { ...terms, star });
  /** Names that the player has typed, which a change of kin leaves alone. */
  const typed = new Set([star]);
  const [cards, total] = [h("div.muster"), h("p.record", { role: "status" })];
  const requests = oneAtATime();

  /** @param {(wishes: Wish[]) => Wish[]} change */
  const redraft = (change) =>
    requests.inTurn(async () => {
      const heroes = change(draft.heroes.map(wishFor));
      const [old, names] = [draft.heroes, draft.heroes.map(({ name }) => name)];
      cards.ariaBusy = "true";
      try {
        draft = await post("warbands/draft", {}, { ...terms, heroes });
        // A name that was typed meanwhile is kept.
        for (const [n, hero] of old.length === draft.heroes.length ? old.entries() : [])
          if (hero.name !== names[n]) draft.heroes[n].name = hero.name;
      } catch (error) {
        complain(error);
      }
      show();
      cards.ariaBusy = null;
    });
  /** @param {number} n @param {(wish: Wish) => Wish} change */
  const alter = (n, change) =>
    redraft((wishes) => wishes.map((wish, place) => (place === n ? change(wish) : wish)));

  /** @param {Api.DraftedReply} hero @param {number} n */
  function card(hero, n) {
    const called = input(null, hero.name, { maxlength: 60, "data-key": `name ${n}` });
    called.addEventListener("input", () => {
      draft.heroes[n].name = called.value;
      typed.add(called.value);
    });
    /** @param {Api.SlotReply} slot @param {number} place */
    const choice = ({ kind, chosen, options }, place) => {
      const element = explained(kind, options, chosen, draft.effects);
      const list = /** @type {HTMLSelectElement} */ (one(element, "select"));
      list.dataset.key = `${n} ${place}`;
      list.addEventListener("change", () =>
        alter(n, ({ name, words }) => ({
          name: kind === "kin" && !typed.has(name) ? "" : name,
          words: words.map((word) => (word === chosen ? list.value : word)),
        })),
      );
      return element;
    };
    const callings = Object.entries(draft.callings).map(([each, cv]) => [
      each,
      `${each} (${cv} CV)`,
    ]);
    const calling = select(null, callings, hero.notes);
    calling.dataset.key = `calling ${n}`;
    // Its attribute may not suit another calling, so only its kin is kept.
    const kin = hero.slots.filter(({ kind }) => kind === "kin").map(({ chosen }) => chosen);
    calling.addEventListener("change", () =>
      alter(n, ({ name }) => ({ name, words: [calling.value, ...kin] })),
    );
    const own = hero.traits.filter((trait) => !hero.slots.some(({ chosen }) => chosen === trait));
    const line = STATS.map(([stat, label]) => `${label}\u00a0${hero[stat]}`).join(", ");
    return h(
      "section.pinned",
      h("div.fields", field(n ? "Name" : "The Star ★", called), n > 0 && field("Calling", calling)),
      h("p.pen.blue", `${line}. With ${[...hero.weapons, ...own].join(", ")}.`),
      hero.slots.map(choice),
      h(
        "div.actions",
        button("Roll again", () => alter(n, () => ({})), {
          "data-key": `roll ${n}`,
          "data-repeats": true,
        }),
        n > 0 &&
          button("Send away", () => redraft((all) => all.filter((_, place) => place !== n)), {
            class: "quiet",
            "data-key": `away ${n}`,
          }),
      ),
    );
  }

  function show() {
    fill(total, `${draft.heroes.length} in all, worth ${draft.cv} of your ${cv} CV.`);
    more.disabled = draft.cv >= terms.cv;
    refill(cards, draft.heroes.map(card));
  }

  const more = button("Add a hero", () => redraft((wishes) => [...wishes, {}]));
  const found = () =>
    requests.inTurn(async () => {
      const heroes = draft.heroes.map(wishFor);
      const body = { ...terms, name: title.value, seed: draft.seed, heroes };
      visit("warband", await post("warbands", {}, body));
    });
  const title = input("name", name, { required: true, maxlength: 60 });
  const top = form(
    found,
    field("The band's name", title),
    h(
      "div.actions",
      submit("Found the band"),
      button("Roll them all again", () => redraft(() => []), { "data-repeats": true }),
      more,
    ),
  );
  show();
  const header = h(
    "header",
    h("a.back", { href: page("found"), "aria-label": "Back" }, "‹"),
    h("h1", "Who will go?", h("small", "Keep what the dice gave you, or change any of it.")),
  );
  return {
    title: name,
    leaves: h("div.leaf.squared.whole", h("div.masthead", header, top), total, cards),
  };
}
