// What each live event does to a chat's summary.
import { page } from "../page.js";

/** @typedef {ServerEvents[(typeof CHAT_EVENTS)[number]]} ChatEvent */

export const CHAT_EVENTS = /** @type {const} */ ([
  "message",
  "message_changed",
  "trimmed",
  "read",
  "typing",
  "chat_changed",
  "unread_changed",
  "joined",
  "left",
]);

/** @param {Pick<Message, "mentions" | "mentions_channel">} message */
export const mentionsMe = (message) =>
  message.mentions_channel || message.mentions.includes(page.me.id);

/** @param {Pick<Message, "thread" | "also_to_chat">} message */
export const isInMainView = (message) => !message.thread || message.also_to_chat;

/**
 * Applies an event, harmlessly if it is old. False when only the server knows the result.
 * @param {Chat} chat
 * @param {ChatEvent} event
 */
export function applyToChat(chat, event) {
  const allRead = !chat.unread && !chat.unread_threads && !chat.thread_mentions;
  switch (event.type) {
    case "message":
      return addMessage(chat, event.message);
    case "read":
      return moveReadMark(chat, event);
    case "typing":
      if (chat.peer?.id === event.user_id) chat.peer.online = true;
      return true;
    case "message_changed":
      return allRead || (!event.message.thread && event.message.seq <= chat.read_seq);
    case "trimmed":
      return allRead;
    default:
      return false;
  }
}

/** @param {Chat} chat @param {Message} message */
function addMessage(chat, message) {
  if (message.seq <= chat.last_seq) return true;
  if (message.seq > chat.last_seq + 1) return false;
  chat.last_seq = message.seq;
  chat.last_at = message.sent_at;
  if (message.kind !== "text") return true;
  if (!isInMainView(message)) return !mentionsMe(message);
  if (message.author_id !== page.me.id) {
    chat.unread += 1;
    chat.mentions += Number(mentionsMe(message));
  } else if (!chat.unread) chat.read_seq = message.seq;
  return true;
}

/** @param {Chat} chat @param {ServerEvents["read"]} event */
function moveReadMark(chat, { user_id, seq }) {
  const { peer } = chat;
  if (peer?.id === user_id)
    Object.assign(peer, { online: true, read_seq: Math.max(peer.read_seq, seq) });
  if (user_id !== page.me.id || seq <= chat.read_seq) return true;
  chat.read_seq = seq;
  if (seq < chat.last_seq) return !chat.unread;
  Object.assign(chat, { last_seq: seq, unread: 0, mentions: 0 });
  return true;
}
