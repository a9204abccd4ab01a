// Lost something? What was deleted or replaced on the left, and the backups on the right.

import { get, page, post, reopen, visit } from "../api.js";
import { button, fill, h } from "../dom.js";
import { ask } from "../forms.js";
import { complain, toast } from "../notices.js";
import { shelf } from "../start/shelf.js";
import { counted } from "../words.js";

/** @type {Record<string, string>} */
const KINDS = {
  mirror: "The latest",
  daily: "From before that day's play",
  upgrade: "From before an upgrade",
  replaced: "What a restore replaced",
};
/** @param {number} at */
const when = (at) =>
  new Date(at * 1000).toLocaleString("en-GB", {
    day: "numeric",
    month: "short",
    hour: "2-digit",
    minute: "2-digit",
  });
/** @param {string} title @param {string} about @param {() => Element} action */
const entry = (title, about, action) => ({
  words: `${title} ${about}`,
  row: () => h("li", h("span.what", h("b", title), h("small", about)), action()),
});

/** The first page shows this one while the store is damaged, so its address may not change. */
const goHome = () => (location.hash.includes("lost") ? visit("") : reopen());

export default async function lost() {
  const trouble = h("div");
  const gone = shelf("Search the deleted", "Nothing has been deleted.");
  const files = shelf("Search the files", "No command has written over a file.");
  const copies = shelf("Search the backups", "There are none yet.");

  /**
   * @template {Api.Action<"store">} Action
   * @param {Action} action
   * @param {object} [body]
   */
  async function send(action, body = {}) {
    const reply = await post(`store/${action}`, {}, body);
    toast(reply.remark);
    return reply;
  }

  /** @param {Api.DeletedReply} deleted */
  async function bringBack({ kind, id }) {
    const { name } = await send("undelete", { kind, id });
    visit(kind === "game" ? "play" : "warband", { name });
  }

  /**
   * @param {string} title
   * @param {"restore" | "afresh"} action
   * @param {object} body
   * @param {string} consequence
   */
  function replaceStore(title, action, body, consequence) {
    const replace = () => send(action, body).then(goHome);
    ask(
      `${title}?`,
      title,
      replace,
      h("p", `${consequence} What is there now is kept here as a backup.`),
    );
  }

  /** @param {Api.BackupReply} backup */
  function backupEntry({ id, kind, at, warbands, games }) {
    const holds =
      warbands === null
        ? "damaged"
        : `${counted(warbands, "warband")} and ${counted(games, "game")}`;
    const restore = () =>
      replaceStore(
        "Restore it",
        "restore",
        { backup: id },
        `Every game and warband becomes as it was at ${when(at)}.`,
      );
    return entry(KINDS[kind] ?? "An older backup", `${when(at)} · ${holds}`, () =>
      button("Restore", restore, { disabled: warbands === null }),
    );
  }

  /** @param {Api.KeptReply} kept */
  function remedies({ damaged, backups }) {
    if (!damaged) return null;
    const sound = backups.some(({ warbands }) => warbands !== null);
    const restore = () => send("restore").then(goHome, complain);
    const afresh = () =>
      replaceStore("Start afresh", "afresh", {}, "You begin with no games and no warbands.");
    return h(
      "div.actions",
      sound && button("Restore the newest sound backup", restore, { class: "primary" }),
      button("Start afresh", afresh),
    );
  }

  async function show() {
    const kept = await get("store/kept");
    /** @param {Api.ReplacedReply} file */
    const putBack = ({ id }) => send("put-back", { id }).then(show).catch(complain);
    fill(
      trouble,
      kept.trouble
        ? h("section.pinned.trouble", { role: "alert" }, h("p", kept.trouble), remedies(kept))
        : h("p", `Whatever is deleted or replaced is kept for ${kept.days} days.`),
    );
    gone.show(
      kept.deleted.map((each) =>
        entry(each.name, `A ${each.kind}: ${each.about} · ${when(each.at)}`, () =>
          button("Bring back", () => bringBack(each).catch(complain)),
        ),
      ),
    );
    files.show(
      kept.replaced.map((each) =>
        entry(each.file, `As it was until ${when(each.at)}`, () =>
          button("Put back", () => putBack(each)),
        ),
      ),
    );
    copies.show(kept.backups.map(backupEntry));
  }

  await show();
  const heading = h(
    "header",
    h("a.back", { href: page(""), "aria-label": "First page" }, "‹"),
    h("h1", "Lost something?"),
  );
  const left = h(
    "div.column",
    heading,
    trouble,
    h("h2", "Deleted"),
    gone.element,
    h("h2", "Files written over"),
    files.element,
  );
  const right = h(
    "div.leaf.ruled",
    h("h2", "Backups"),
    h("p", "Each has every game and warband."),
    copies.element,
  );
  return { title: "Lost something?", leaves: [h("div.leaf.squared", left), right] };
}
