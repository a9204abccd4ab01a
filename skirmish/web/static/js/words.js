// Numbers and names, as the pages write them.

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
/** @param {number} count @param {string} noun */
export const counted = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
/** @param {Api.FigureReply} figure */
export const kit = (figure) => [...figure.weapons, ...figure.traits].join(", ") || "unarmed";

/**
 * Never rounded to impossible or certain, unless it is so.
 * @param {number} chance
 */
export function percent(chance, places = 0) {
  const [points, least] = [100 * chance, 10 ** -places];
  if (points > 0 && points < least) return `<${least.toFixed(places)}%`;
  if (points > 100 - least && chance < 1) return `>${(100 - least).toFixed(places)}%`;
  return `${points.toFixed(places)}%`;
}

/** @type {Record<string, string>} */
export const OUTCOMES = {
  success: "Success",
  withdrew: "Withdrew",
  wiped_out: "Wiped out",
  timeout: "Out of time",
};

export const UNDELETING = "Deleting can be undone for 30 days.";

export const OWN_DICE = {
  none: "Skirmish rolls them all",
  party: "I roll for the party",
  both: "I roll for both sides",
  all: "I roll for the tables too",
};

/** @type {Record<Api.Basis, string>} */
export const BASES = {
  R: "Reported: a player's published report plays it so.",
  I: "Inferred from players' published reports.",
  H: "A house rule: Skirmish's or yours, and not Two Hour Wargames'.",
};

/**
 * Its title, and its id too if that is needed to tell it from another.
 * @param {Api.ScenarioReply} scenario
 * @param {Api.ScenarioReply[]} among
 */
export function placeName({ id, title }, among) {
  const shared = among.some((other) => other.id !== id && other.title === title);
  return capital(title) + (shared && !title.toLowerCase().includes(id) ? ` (${id})` : "");
}
