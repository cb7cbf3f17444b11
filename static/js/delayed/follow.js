// @ts-nocheck
import { api, ignoreApiError } from "../api.js";
import { coalesce } from "../coalesce.js";
import { live } from "../live.js";
import { dayOf } from "../time.js";

/**
 * Calls `show(entries)` with the user's scheduled messages (in one chat, or all) whenever they may
 * have changed, until `signal` aborts.
 */
export function followScheduled(chatId, show, signal) {
  let entries = [];
  // A delivery has no event of its own: a message in its chat, at or after its time, stands for it.
  const heard = new Map();
  const mayHaveGone = (entry) =>
    entry.status === "pending" && entry.send_at <= heard.get(entry.chat_id);

  const reread = coalesce(async () => {
    heard.clear();
    try {
      entries = (await api.get("/delayed", { chat_id: chatId })).delayed;
      if (entries.some(mayHaveGone)) reread();
      await show(entries);
    } catch (error) {
      ignoreApiError(error);
    }
  }, 200);

  live.on("stale", reread, signal);
  live.on("delayed_changed", (event) => (!chatId || event.chat_id === chatId) && reread(), signal);
  live.on(
    "message",
    ({ chat_id, message }) => {
      heard.set(chat_id, message.sent_at);
      if (entries.some(mayHaveGone)) reread();
    },
    signal,
  );
  // At midnight "Tomorrow" becomes "Today".
  let today = dayOf(Date.now());
  const timer = setInterval(() => {
    if (today !== dayOf(Date.now())) reread();
    today = dayOf(Date.now());
  }, 60_000);
  signal?.addEventListener("abort", () => clearInterval(timer));
  if (live.state === "online") reread();
  return reread;
}
