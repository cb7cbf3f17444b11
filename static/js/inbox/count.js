// The number beside "Inbox" in the sidebar. It follows from the chats, so it costs no request.
import { el, fill, find } from "../dom.js";
import { formatNumber } from "../i18n.js";
import { chats } from "../stores/chats.js";

/**
 * As many as the inbox has cards for.
 * @param {Chat} chat
 */
function waitingIn({ kind, muted, unread, mentions, unread_threads, thread_mentions }) {
  if (kind === "channel") return mentions + unread_threads;
  if (muted) return mentions + thread_mentions;
  return (kind === "saved" ? unread : Math.sign(unread)) + unread_threads;
}

export const inboxCount = () => chats.all.reduce((sum, chat) => sum + waitingIn(chat), 0);

function show() {
  const count = inboxCount();
  fill(
    find(document, "#inbox-count"),
    count > 0 && el("span", { class: "badge count" }, formatNumber(count)),
  );
}

chats.on("change", show);
show();
