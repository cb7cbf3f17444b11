// Desktop notifications. Every tab hears every event, so only the one that holds a lock acts on
// them.
import { api, ignoreApiError } from "../api.js";
import { live } from "../live.js";
import { authorName } from "../messages/body.js";
import { excerpt } from "../messages/excerpt.js";
import { permalink } from "../messages/links.js";
import { page } from "../page.js";
import { navigate } from "../router.js";
import { isInMainView, mentionsMe } from "../stores/chat-events.js";
import { chats } from "../stores/chats.js";
import { notificationsAreOn } from "./state.js";

const GRACE_MS = 1500; // Time to be read in any tab, and for a burst to become one notification.
const ICON = new URL("../../icons/app-192.png", import.meta.url).href;

/** @type {Map<number, number>} The newest seq to tell of, by chat. */
const waiting = new Map();
/** @param {number} chatId */
const tagOf = (chatId) => `tidechat:${page.me.id}:${chatId}`;

// A page's own notifications stop answering clicks once it is left, and Android has none.
const worker = navigator.serviceWorker
  .register("/service-worker.js")
  .then(() => navigator.serviceWorker.ready);

/** @param {Chat} chat @param {Message} message */
function deserves(chat, message) {
  if (chat.muted || message.author_id === page.me.id) return false;
  if (isInMainView(message) && message.seq <= chat.read_seq) return false;
  return chat.kind !== "channel" || mentionsMe(message);
}

/** @param {ServerEvents["message"]} event */
function consider({ message }) {
  const chat = chats.get(message.chat_id);
  if (!notificationsAreOn() || message.kind !== "text" || (chat && !deserves(chat, message)))
    return;
  if (!waiting.has(message.chat_id))
    setTimeout(() => notify(message.chat_id).catch(ignoreApiError), GRACE_MS);
  waiting.set(message.chat_id, message.seq);
}

/**
 * Asks again first: the message may have been read, edited or deleted meanwhile.
 * @param {number} chatId
 */
async function notify(chatId) {
  const seq = waiting.get(chatId) ?? 0;
  waiting.delete(chatId);
  const [chat, message] = await Promise.all([
    api.get(`/chats/${chatId}`),
    api.get(`/chats/${chatId}/messages/${seq}`),
  ]);
  if (message.kind !== "text" || !deserves(chat, message)) return;
  if (!isInMainView(message)) {
    const thread = await api.get(`/chats/${chatId}/threads/${seq}`, { limit: 1 });
    if (!thread.following || seq <= thread.read_seq) return;
  }
  const title =
    chat.peer || chat.kind === "saved" ? chat.title : `${authorName(message)} · ${chat.title}`;
  const data = { seq, url: permalink(message) };
  const options = { body: excerpt(message), icon: ICON, tag: tagOf(chatId), renotify: true, data };
  await (await worker).showNotification(title, options);
}

/** @param {number} chatId @param {(seq: number) => boolean} isObsolete */
async function withdraw(chatId, isObsolete) {
  const shown = await (await worker).getNotifications({ tag: tagOf(chatId) });
  for (const notification of shown) if (isObsolete(notification.data.seq)) notification.close();
}

navigator.serviceWorker.addEventListener("message", ({ data }) => navigate(data.url));
navigator.serviceWorker.startMessages();

navigator.locks.request(`tidechat:${page.me.id}:notifier`, () => {
  live.on("message", consider);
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
