// What an event leaves unsaid about a message, and has to be asked for.
import { api, ignoreApiError } from "../api.js";
import { coalesce } from "../coalesce.js";
import { language } from "../i18n.js";
/** @import { History, HistoryEvent } from "./history.js" */

const PAUSE_MS = 200;
const NAMES_CACHED_MS = 1000; // By each of the server's processes.

/** @type {Map<string, {history: History, seq: number}>} */
const quoted = new Map();

/** A quote changes its original's count with no event. Asking, unlike adding one, never counts twice. */
const recount = coalesce(async () => {
  for (const [key, { history, seq }] of quoted) {
    quoted.delete(key);
    await copyFromServer(history, seq, ({ reply_count }) => ({ reply_count }));
  }
}, PAUSE_MS);

/**
 * @param {History} history
 * @param {number} seq
 * @param {(message: Message) => Partial<Message>} pick
 */
async function copyFromServer(history, seq, pick) {
  const message = await api.get(`/chats/${history.chatId}/messages/${seq}`).catch(ignoreApiError);
  if (!message) return;
  history.amend(seq, pick(message));
  history.changed();
}

/** @param {History} history @param {HistoryEvent} event */
export function followUp(history, event) {
  if (event.type === "trimmed") return;
  const { kind, seq, reply_to, extra, text } = event.message;
  // Events are worded in English: a notice, and the names of what a message from VK has attached.
  const isWorded = kind === "notice" || (extra?.vk && text.includes("📎"));
  if (isWorded && language !== "en" && history.belongs(event.message))
    copyFromServer(history, seq, ({ text, html }) => ({ text, html }));
  if (reply_to && history.get(reply_to.seq) && (event.type === "message" || kind === "deleted")) {
    quoted.set(`${history.chatId}:${history.thread}:${reply_to.seq}`, {
      history,
      seq: reply_to.seq,
    });
    recount();
  }
}

/**
 * A quote has its author's name but no id, so only the server can tell whose it is.
 * @param {History} history
 * @param {string} formerName
 */
export function renameInQuotes(history, formerName) {
  for (const { seq, reply_to } of history.messages)
    if (reply_to?.author_name === formerName)
      setTimeout(
        () => copyFromServer(history, seq, ({ reply_to }) => ({ reply_to })),
        NAMES_CACHED_MS,
      );
}
