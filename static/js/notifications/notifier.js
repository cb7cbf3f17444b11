// Shows what the server tells this person of, and withdraws what is no longer news. Every tab hears
// every event, so only the one that holds a lock acts on them.
import { live } from "../live.js";
import { page } from "../page.js";
import { navigate } from "../router.js";
import { registration } from "./registration.js";
import { notificationsAreOn } from "./state.js";

/** @param {number} chatId @param {(seq: number) => boolean} isObsolete */
async function withdraw(chatId, isObsolete) {
  const tag = `tidechat:${page.me.id}:${chatId}`;
  const shown = await (await registration).getNotifications({ tag });
  for (const notification of shown) if (isObsolete(notification.data.seq)) notification.close();
}

navigator.serviceWorker.addEventListener("message", ({ data }) => navigate(data.url));
navigator.serviceWorker.startMessages();

navigator.locks.request(`tidechat:${page.me.id}:notifier`, () => {
  live.on("notification", async ({ notification }) => {
    if (notificationsAreOn()) (await registration).active?.postMessage(notification);
  });
  live.on(
    "read",
    ({ chat_id, user_id, seq }) =>
      user_id === page.me.id && withdraw(chat_id, (shown) => shown <= seq),
  );
  live.on(
    "message_changed",
    ({ chat_id, message }) =>
      message.kind === "deleted" && withdraw(chat_id, (shown) => shown === message.seq),
  );
  live.on("trimmed", ({ chat_id, first_seq }) => withdraw(chat_id, (shown) => shown < first_seq));
  live.on("left", ({ chat_id }) => withdraw(chat_id, () => true));
  return new Promise(() => {}); // Held until this tab is gone; then another takes over.
});
