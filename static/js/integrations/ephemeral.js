// What a bot shows to one person. It stays above the composer until it is closed or the page is.
import { kindBadge } from "../chat/identity.js";
import { el, fill, find, icon, iconButton } from "../dom.js";
import { Emitter } from "../emitter.js";
import { gettext } from "../i18n.js";
import { live } from "../live.js";
import { authorName, authorOf, messageBody } from "../messages/body.js";
/** @import { OpenComposer } from "../chat/features.js" */

/** @typedef {ServerEvents["ephemeral"]} Ephemeral */

const MOST_KEPT = 50;

/** @type {Map<string, Ephemeral>} */
const kept = new Map();
/** @type {Emitter<{change: void}>} */
const changes = new Emitter();

/** @param {Ephemeral} event One with no message takes its earlier self away. */
function keep(event) {
  if (event.message) kept.set(event.id, event);
  else kept.delete(event.id);
  for (const id of [...kept.keys()].slice(0, -MOST_KEPT)) kept.delete(id);
  changes.emit("change");
}

live.on("ephemeral", keep);

/** @param {Ephemeral} event */
function card(event) {
  if (!event.message) return null;
  const message = { ...event.message, ticket: event.ticket, id: event.id };
  const heading = el(
    "div",
    { class: "row" },
    el("strong", { class: "truncate" }, authorName(message)),
    kindBadge(authorOf(message)),
    el("span", { class: "hint row grow" }, icon("eye"), gettext("Only you can see this")),
    iconButton("close", gettext("Dismiss"), () => keep({ ...event, message: null })),
  );
  return el("article", { class: "ephemeral" }, heading, messageBody(message));
}

/** A reply in a thread shows in the chat too, whose reader may not have that thread open. @param {OpenComposer} open */
export function showEphemeral({ chat, draft, root, signal }) {
  const list = el("div", {
    class: "ephemerals",
    role: "log",
    "aria-label": gettext("Only you can see this"),
  });
  /** @type {WeakMap<Ephemeral, HTMLElement | null>} So that a choice in one survives the next. */
  const cards = new WeakMap();
  function show() {
    const here = [...kept.values()].filter(
      ({ chat_id, thread }) => chat_id === chat.id && (!draft.thread || thread === draft.thread),
    );
    for (const event of here) if (!cards.has(event)) cards.set(event, card(event));
    fill(
      list,
      here.map((event) => cards.get(event)),
    ).scrollTop = list.scrollHeight;
  }
  find(root, ".composer-problem").before(list);
  changes.on("change", show, signal);
  show();
}
