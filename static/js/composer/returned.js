// Tells of text that did not go where it was meant to.
import { el } from "../dom.js";
import { gettext, interpolate } from "../i18n.js";
import { permalink } from "../messages/links.js";
import { chats } from "../stores/chats.js";
import { draftOf } from "../stores/drafts.js";
import { outbox } from "../stores/outbox.js";
import { copyText, toast } from "../toast.js";
/** @import { Draft } from "../stores/drafts.js" */

/**
 * For a draft whose chat cannot be opened any more.
 * @param {Draft} draft
 * @param {string} reason
 */
function offerCopy(draft, reason) {
  const onclick = () => copyText(draft.read().text);
  const button = el(
    "button",
    { type: "button", class: "link-button", onclick },
    gettext("Copy what you wrote"),
  );
  toast([reason, " ", button], "warning");
}

export function reportReturnedMessages() {
  outbox.on("refused", ({ entry, reason }) => {
    const draft = draftOf(entry.chat_id, entry.thread);
    draft.showError(reason);
    if (draft.views) return;
    if (!chats.get(entry.chat_id)) return offerCopy(draft, reason);
    const text = gettext(
      "A message to another chat was not sent and is a draft there again: %(reason)s",
    );
    toast(interpolate(text, { reason }), "error");
  });
  outbox.on("went-out", (message) => {
    const text = gettext(
      "The message that you took back had already gone out. You can edit or delete it.",
    );
    toast([text, " ", el("a", { href: permalink(message) }, gettext("Show it"))], "warning");
  });
  chats.on("gone", (chat) => {
    const draft = draftOf(chat.id);
    if (!draft.views && draft.read().text)
      offerCopy(draft, interpolate(gettext("You are no longer in %(title)s."), chat));
  });
}
