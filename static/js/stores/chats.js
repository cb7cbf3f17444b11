import { api, ApiError, ignoreApiError } from "../api.js";
import { coalesce } from "../coalesce.js";
import { Emitter } from "../emitter.js";
import { live } from "../live.js";
import { readJson } from "../page.js";
import { applyToChat, CHAT_EVENTS } from "./chat-events.js";
/** @import { ChatEvent } from "./chat-events.js" */

const REREAD_PAUSE_MS = 700;
const POLL_MS = 60_000; // Presence and expiring messages send no events.
const REDRAW_MS = 50;

/**
 * The user's chats, with counts that follow live events without a request for each. A chat is one
 * object for as long as the user is in it, and is updated in place.
 * Emits `change` soon after anything has changed, `fetched` with a chat that was read again, and
 * `gone` with one that the user is no longer in.
 * @extends {Emitter<{change: void, fetched: Chat, gone: Chat}>}
 */
class Chats extends Emitter {
  /** @type {Map<number, Chat>} */
  #byId = new Map();
  /** @type {Set<number | null>} Ids of chats to reread; null stands for all. */
  #doubts = new Set();
  /** @type {Set<ChatEvent[]>} For each running request, the events that have come meanwhile. */
  #overtaking = new Set();
  #redraw = 0;
  #settle = coalesce(() => this.#reread().catch(ignoreApiError), REREAD_PAUSE_MS);

  /** @param {Chat[]} listed */
  constructor(listed) {
    super();
    for (const chat of listed) this.#byId.set(chat.id, chat);
    for (const type of CHAT_EVENTS) live.on(type, (event) => this.apply(event));
    live.on("stale", ({ chat_id }) => this.#doubt(chat_id ?? null));
    live.on("person_changed", ({ person }) => this.#rename(person));
    live.on("availability_changed", ({ user_id }) => {
      for (const { id, peer } of this.#byId.values()) if (peer?.id === user_id) this.#doubt(id);
    });
    setInterval(() => !document.hidden && live.state === "online" && this.#doubt(null), POLL_MS);
    document.addEventListener("visibilitychange", () => !document.hidden && this.#doubt(null));
  }

  /** The most recently active first. */
  get all() {
    return [...this.#byId.values()]
      .map((chat) => ({ chat, activity: Date.parse(chat.last_at ?? "") || 0 }))
      .sort((one, other) => other.activity - one.activity || other.chat.id - one.chat.id)
      .map(({ chat }) => chat);
  }

  /** @param {number} id */
  get(id) {
    return this.#byId.get(id);
  }

  /**
   * Calls the listener whenever the chat has been read again, until `signal` aborts.
   * @param {Chat} chat
   * @param {() => unknown} listener
   * @param {AbortSignal} signal
   */
  watch(chat, listener, signal) {
    this.on("fetched", ({ id }) => id === chat.id && listener(), signal);
  }

  /**
   * Reads a chat now. Undefined if the user is not in it.
   * @param {number} id
   */
  async refresh(id) {
    try {
      await this.#fetch(async () => [await api.get(`/chats/${id}`)]);
    } catch (error) {
      if (!(error instanceof ApiError) || ![403, 404].includes(error.status)) throw error;
      this.#remove(id);
    }
    return this.get(id);
  }

  /** @param {ChatEvent} event */
  apply(event) {
    for (const events of this.#overtaking) events.push(event);
    this.#applyNow(event);
  }

  /** @param {ChatEvent} event */
  #applyNow(event) {
    const chat = this.#byId.get(event.chat_id ?? 0);
    // A removal is announced before MySQL commits it, so asking now could still find the chat.
    if (event.type === "left") this.#remove(event.chat_id);
    else if (chat && applyToChat(chat, event)) this.#announce();
    else this.#doubt(event.chat_id);
  }

  /** @param {Person} person */
  #rename(person) {
    for (const chat of this.#byId.values()) {
      if (chat.kind === "group") this.#doubt(chat.id);
      if (chat.peer?.id === person.id)
        this.#put({ ...chat, title: person.name, peer: { ...chat.peer, ...person } });
    }
  }

  /** @param {number | null} id */
  #doubt(id) {
    this.#doubts.add(id);
    this.#settle();
  }

  async #reread() {
    const only = this.#doubts.size === 1 ? [...this.#doubts][0] : null;
    this.#doubts.clear();
    if (only) return void (await this.refresh(only));
    const unlisted = new Set(this.#byId.keys());
    await this.#fetch(async () => {
      const listed = (await api.get("/chats")).chats;
      for (const { id } of listed) unlisted.delete(id);
      return listed;
    });
    for (const id of unlisted) this.#remove(id);
  }

  /** @param {() => Promise<Chat[]>} read */
  async #fetch(read) {
    /** @type {ChatEvent[]} */
    const events = [];
    this.#overtaking.add(events);
    const fetched = await read().finally(() => this.#overtaking.delete(events));
    for (const chat of fetched) this.#put(chat);
    // The reply may be older than the events that overtook it.
    for (const event of events) this.#applyNow(event);
  }

  /** @param {Chat} fresh */
  #put(fresh) {
    const chat = Object.assign(this.get(fresh.id) ?? fresh, fresh);
    this.#byId.set(chat.id, chat);
    this.emit("fetched", chat);
    this.#announce();
  }

  /** @param {number} id */
  #remove(id) {
    const chat = this.get(id);
    if (!chat) return;
    this.#byId.delete(id);
    chat.can_write = false;
    this.emit("gone", chat);
    this.#announce();
  }

  #announce() {
    if (this.#redraw) return;
    this.#redraw = setTimeout(() => {
      this.#redraw = 0;
      this.emit("change");
    }, REDRAW_MS);
  }
}

export const chats = new Chats(readJson("chats-data"));

/**
 * Muted and archived chats ask for no attention.
 * @param {Chat} chat
 */
export const needsReading = (chat) => chat.unread > 0 && !chat.muted && !chat.archived;
/**
 * A mention asks for it in a muted chat too.
 * @param {Chat} chat
 */
export const needsAttention = (chat) => needsReading(chat) || (chat.mentions > 0 && !chat.archived);
/**
 * In the chat itself and in its threads.
 * @param {Chat} chat
 */
export const allMentions = (chat) => chat.mentions + chat.thread_mentions;
/**
 * Whether it needs attention, or one of its threads does.
 * @param {Chat} chat
 */
export const hasNews = (chat) =>
  needsAttention(chat) ||
  (!chat.archived && (chat.muted ? chat.thread_mentions : chat.unread_threads) > 0);
export const totalUnread = () =>
  chats.all.filter(needsReading).reduce((sum, chat) => sum + chat.unread, 0);
/** @param {{id: number}} chat */
export const chatUrl = (chat) => `/chats/${chat.id}`;
