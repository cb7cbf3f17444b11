import { api, ignoreApiError } from "../api.js";
import { currentChat } from "../chat/current.js";
import { coalesce } from "../coalesce.js";
import { Emitter } from "../emitter.js";
import { live } from "../live.js";
import { page, readJson } from "../page.js";

const REREAD_PAUSE_MS = 700;
const POLL_MS = 60_000; // Presence and expiring messages send no events.
const REDRAW_MS = 50;
// What arrives in the chat being read is marked read by then, so its count never flashes.
const READING_MS = 800;

export const mentionsMe = (message) =>
  message.mentions_channel || message.mentions.includes(page.me.id);

/**
 * Each applies an event to a chat, harmlessly if it is old, and returns false when only the server
 * knows the result.
 */
const APPLY = {
  message(chat, { message }) {
    if (message.seq <= chat.last_seq) return true;
    const isMine = message.author_id === page.me.id;
    // Sending marks earlier messages read and a scheduled delivery does not, but their events look
    // alike.
    if (message.seq > chat.last_seq + 1 || (isMine && chat.read_seq < chat.last_seq)) return false;
    Object.assign(chat, {
      last_seq: message.seq,
      last_at: message.sent_at,
      read_seq: isMine ? message.seq : chat.read_seq,
    });
    if (isMine || message.kind !== "text") return true;
    chat.unread += 1;
    chat.mentions += Number(mentionsMe(message));
    return true;
  },
  read(chat, { user_id, seq }) {
    if (user_id !== page.me.id || seq <= chat.read_seq) return true;
    if (seq < chat.last_seq) return false;
    Object.assign(chat, { read_seq: seq, last_seq: seq, unread: 0, mentions: 0 });
    return true;
  },
  typing(chat, { user_id }) {
    if (chat.peer?.id === user_id) chat.peer.online = true;
    return true;
  },
  message_changed: (chat, { message }) => message.seq <= chat.read_seq,
  trimmed: (chat) => chat.unread === 0,
  chat_changed: () => false,
  joined: () => false,
};

/**
 * The user's chats, with counts that follow live events without a request for each. Emits `change`.
 */
class Chats extends Emitter {
  #byId = new Map(readJson("chats-data").map((chat) => [chat.id, chat]));
  #doubts = new Set(); // Ids of chats to reread; null stands for all.
  #eventsDuringReread = null;
  #redraws = new Set();
  #settle = coalesce(() => this.#reread().catch(ignoreApiError), REREAD_PAUSE_MS);

  constructor() {
    super();
    for (const type of [...Object.keys(APPLY), "left"])
      live.on(type, (event) => this.#apply(event));
    live.on("stale", () => this.#doubt(null));
    setInterval(() => !document.hidden && live.state === "online" && this.#doubt(null), POLL_MS);
    document.addEventListener("visibilitychange", () => !document.hidden && this.#doubt(null));
  }

  /** The most recently active first. */
  get all() {
    const activity = (chat) => Date.parse(chat.last_at) || 0;
    return [...this.#byId.values()].sort(
      (one, other) => activity(other) - activity(one) || other.id - one.id,
    );
  }

  get(id) {
    return this.#byId.get(id);
  }

  #apply(event) {
    this.#eventsDuringReread?.push(event);
    const chat = this.get(event.chat_id);
    // A removal is announced before MySQL commits it, so asking now could still find the chat.
    if (event.type === "left") this.#byId.delete(event.chat_id);
    else if (!chat || !APPLY[event.type](chat, event)) return this.#doubt(event.chat_id);
    this.#announceIn(
      event.chat_id === currentChat?.id && event.type === "message" && document.hasFocus()
        ? READING_MS
        : REDRAW_MS,
    );
  }

  #doubt(id) {
    this.#doubts.add(id);
    this.#settle();
  }

  async #reread() {
    const only = this.#doubts.size === 1 ? [...this.#doubts][0] : null;
    const missed = (this.#eventsDuringReread = []);
    this.#doubts.clear();
    try {
      if (only) await this.#rereadOne(only);
      else this.#byId = new Map((await api.get("/chats")).chats.map((chat) => [chat.id, chat]));
    } finally {
      this.#eventsDuringReread = null;
    }
    // The reply may be older than the events that overtook it.
    for (const event of missed) this.#apply(event);
    this.#announceIn(REDRAW_MS);
  }

  async #rereadOne(id) {
    try {
      this.#byId.set(id, await api.get(`/chats/${id}`));
    } catch (error) {
      if (error.status !== 403 && error.status !== 404) throw error;
      this.#byId.delete(id);
    }
  }

  #announceIn(delay) {
    if (this.#redraws.has(delay)) return;
    this.#redraws.add(delay);
    setTimeout(() => {
      this.#redraws.delete(delay);
      this.emit("change");
    }, delay);
  }
}

export const chats = new Chats();

/** Muted and archived chats ask for no attention. */
export const needsReading = (chat) => chat.unread > 0 && !chat.muted && !chat.archived;
export const totalUnread = () =>
  chats.all.filter(needsReading).reduce((sum, chat) => sum + chat.unread, 0);
export const chatUrl = (chat) => `/chats/${chat.id}`;
