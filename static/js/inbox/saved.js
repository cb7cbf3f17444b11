import { api } from "../api.js";
import { el, emptyState, fill, find, fromTemplate, icon } from "../dom.js";
import { gettext } from "../i18n.js";
import { live } from "../live.js";
import { messageCard } from "../messages/body.js";
import { permalink } from "../messages/links.js";
import { toastError } from "../toast.js";
import { showUndoIn } from "./all-read.js";
import { keepCurrent, timeOrNever } from "./current.js";
import { offerUndo, placeLink } from "./parts.js";
/** @import { View } from "../router.js" */

/** @param {Message} message */
function card(message) {
  const path = /** @type {const} */ (`/chats/${message.chat_id}/messages/${message.seq}/save`);
  const removed = () => offerUndo(gettext("Taken off the list."), () => api.put(path));
  const onclick = () => api.delete(path).then(removed, toastError);
  return el(
    "li",
    { class: "card inbox-card", tabindex: -1 },
    el("h2", { class: "inbox-heading" }, placeLink(message.chat_id, permalink(message))),
    messageCard(message),
    el(
      "div",
      { class: "row inbox-actions" },
      el(
        "button",
        { type: "button", class: "button small", onclick },
        icon("check"),
        gettext("Done"),
      ),
    ),
  );
}

/** @returns {View} */
export function savedView() {
  const element = fromTemplate("saved-view");
  const list = find(element, ".inbox-list");
  const advice = gettext("Choose “Save for later” in a message's menu to find it here.");

  async function load() {
    const { messages, expires_at } = await api.get("/saved");
    const focused = [...list.children].findIndex((row) => row.contains(document.activeElement));
    const cards = messages.map(card);
    fill(list, cards).hidden = !cards.length;
    fill(
      find(element, ".nothing"),
      !cards.length && emptyState("bookmark", gettext("Nothing is saved for later"), advice),
    );
    if (focused >= 0) (cards[focused] ?? cards.at(-1) ?? element).focus({ preventScroll: true });
    return { messages, expiresAt: timeOrNever(expires_at) };
  }

  const refresh = keepCurrent(load, find(element, ".inbox-problem"));
  live.on("saved_changed", () => element.isConnected && refresh());
  function show() {
    showUndoIn(element);
    refresh();
  }
  return { element, title: gettext("Saved for later"), show };
}
