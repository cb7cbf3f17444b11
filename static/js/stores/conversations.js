import { live } from "../live.js";
import { chats } from "./chats.js";
import { draftOf } from "./drafts.js";
import { Edits } from "./edits.js";
import { followUp, renameInQuotes } from "./follow-ups.js";
import { History } from "./history.js";
import { outbox } from "./outbox.js";
import { ReadMark } from "./read-mark.js";

const HISTORIES_KEPT = 20;
// The browser's clock may be behind the server's.
const EXPIRY_MARGIN_MS = 5 * 60_000;

/** A chat's main view or one of its threads, with all that outlasts a move to another. */
export class Conversation {
  /** @type {{seq: number, offset: number} | null} The message being read; null for the newest. */
  place = null;
  mark = new ReadMark(this);
  /** How many views show it now. */
  views = 0;

  /** @param {Chat} chat @param {number | null} thread The root's seq. */
  constructor(chat, thread) {
    this.chat = chat;
    this.thread = thread;
    this.draft = draftOf(chat.id, thread);
    this.history = new History(chat.id, thread);
    /** @type {Edits} */
    this.edits = new Edits(this);
  }

  /** The messages are read again at the next visit. */
  unload() {
    this.history = new History(this.chat.id, this.thread);
    loaded.delete(this);
  }
}

/** @type {Map<string, Conversation>} */
const known = new Map();
/** @type {Set<Conversation>} Those that hold messages, the least recently opened first. */
const loaded = new Set();

/** @param {number | null | undefined} chatId Null for every chat. */
const loadedIn = (chatId) => [...loaded].filter(({ chat }) => !chatId || chat.id === chatId);

/**
 * For a view, which holds the conversation until `signal` aborts.
 * @param {Chat} chat
 * @param {number | null} thread
 * @param {AbortSignal} signal
 */
export function openConversation(chat, thread, signal) {
  const key = `${chat.id}:${thread}`;
  const conversation = known.get(key) ?? new Conversation(chat, thread);
  known.set(key, conversation);
  if (!conversation.views && conversation.history.expiresAt < Date.now() + EXPIRY_MARGIN_MS)
    conversation.unload();
  conversation.views += 1;
  signal.addEventListener("abort", () => (conversation.views -= 1));
  loaded.delete(conversation);
  loaded.add(conversation);
  for (const old of [...loaded].slice(0, -HISTORIES_KEPT)) if (!old.views) old.unload();
  return conversation;
}

for (const type of /** @type {const} */ (["message", "message_changed", "trimmed"]))
  live.on(type, (event) => {
    for (const { history } of loadedIn(event.chat_id)) {
      history.apply(event);
      followUp(history, event);
    }
  });

/**
 * A forward shows a message of another chat, and no event in its own says that this has changed.
 * @param {number} chatId
 * @param {(seq: number) => boolean} isChanged
 */
function rereadForwards(chatId, isChanged) {
  /** @param {Message} message */
  const isConcerned = ({ forwarded }) =>
    forwarded?.chat_id === chatId && !forwarded.gone && isChanged(forwarded.seq);
  for (const { history } of loaded) if (history.messages.some(isConcerned)) history.reread();
}
live.on("message_changed", (e) => rereadForwards(e.chat_id, (seq) => seq === e.message.seq));
live.on("trimmed", (e) => rereadForwards(e.chat_id, (seq) => seq < e.first_seq));

outbox.on("sent", (message) => {
  for (const { history } of loadedIn(message.chat_id)) history.addSent(message);
});

live.on("person_changed", ({ person, former_name }) => {
  if (person.name !== former_name)
    for (const { history } of loaded) renameInQuotes(history, former_name);
});

let connectedBefore = false;
live.on("stale", ({ chat_id }) => {
  for (const conversation of loadedIn(chat_id)) {
    const { history } = conversation;
    if (!conversation.views) conversation.unload();
    // At first the messages are a moment old. Later on a restore may have replaced even revisions.
    else if (connectedBefore) history.reread();
    else history.verify().catch(() => history.reread());
  }
  for (const { mark } of known.values()) mark.report();
  connectedBefore = true;
});

live.on("unread_changed", ({ chat_id, thread }) => {
  for (const conversation of known.values()) {
    const concerned =
      !chat_id || (conversation.chat.id === chat_id && conversation.thread === thread);
    if (!concerned || conversation.views) continue;
    conversation.mark.reset();
    if (conversation.thread) conversation.unload();
  }
});

chats.on("gone", (chat) => {
  for (const { history } of loadedIn(chat.id)) history.clear();
  for (const [key, conversation] of known) {
    if (conversation.chat !== chat) continue;
    loaded.delete(conversation);
    known.delete(key);
  }
});
