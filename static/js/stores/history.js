import { api, ApiError, ignoreApiError } from "../api.js";
import { isInMainView } from "./chat-events.js";
import { isPruned } from "./lifetime.js";
import { MessageWindow } from "./message-window.js";
/** @import { Page } from "./message-window.js" */

/** Enough to fill a tall screen, with some to scroll through. */
export const SCREENFUL = 60;
const PAGE = 100;
const MOST_KEPT = 300;
const RETRY_MS = 2000;

/** @typedef {ServerEvents["message" | "message_changed" | "trimmed"]} HistoryEvent */

/**
 * A bounded window on a chat's main view or on one of its threads, kept true by the chat's events.
 * Reads run one at a time, and events wait for the running one, so a late reply never undoes a
 * newer event.
 */
export class History extends MessageWindow {
  /** @type {number | null} The seq being read, which must stay loaded; null for the newest. */
  focus = null;
  loaded = false;
  /** @type {Pick<Schemas["ThreadPage"], "following" | "unread" | "read_seq">} A thread's own. */
  standing = { following: false, unread: 0, read_seq: 0 };
  #revision = 0;
  #reads = Promise.resolve();
  /** @type {HistoryEvent[] | null} */
  #heldEvents = null;
  #rereadQueued = false;
  #retry = 0;

  /** @param {number} chatId @param {number | null} thread The root's seq. */
  constructor(chatId, thread) {
    super();
    this.chatId = chatId;
    this.thread = thread;
  }

  /** @param {Pick<Message, "thread" | "also_to_chat">} message */
  belongs(message) {
    return this.thread ? message.thread === this.thread : isInMainView(message);
  }

  loadOlder() {
    return this.#read(async () => this.prepend(await this.#page({ before: this.start })));
  }

  loadNewer() {
    return this.#read(async () => this.append(await this.#page({ after: this.end })));
  }

  /** @param {number | null} seq Loads the messages around it, or the newest for null. */
  moveTo(seq) {
    return this.#read(async () => {
      this.#replace(await this.#pageAround(seq));
      this.focus = seq;
    });
  }

  reread() {
    if (this.#rereadQueued) return;
    this.#rereadQueued = true;
    clearTimeout(this.#retry);
    this.#read(async () => {
      this.#rereadQueued = false;
      if (!this.loaded) return;
      const { focus, end } = this;
      let page = await this.#pageAround(focus);
      // What has come meanwhile is read from its beginning, not skipped.
      if (focus === null && page.has_older && page.messages[0]?.seq > end + 1)
        page = await this.#pageAround(end + 1);
      // The reader scrolled on meanwhile, perhaps out of what was fetched.
      if (this.focus !== focus && !page.messages.some(({ seq }) => seq === this.focus))
        page = await this.#pageAround(this.focus);
      this.#replace(page);
    }).catch((error) => {
      ignoreApiError(error);
      if (error.temporary) this.#retry = setTimeout(() => this.reread(), RETRY_MS);
      else this.clear();
    });
  }

  /** The cheap way to be sure: rereads only if the server has seen changes that this tab has not. */
  async verify() {
    const page = await this.#page({ limit: 1 }).catch((error) => {
      if (error instanceof ApiError && error.status === 404) this.clear();
      throw error;
    });
    if (page.revision > this.#revision) return this.reread();
    this.maxAge = page.max_age;
    this.keptMaxAge = page.kept_max_age;
    this.cut(page.first_seq, page.first_kept_seq);
    this.changed();
  }

  /** Nothing of it can be read any more. */
  clear() {
    this.cut(this.lastSeq + 1, this.lastSeq + 1);
    this.atStart = this.atEnd = true;
    this.changed();
  }

  /** @param {HistoryEvent} event */
  apply(event) {
    if (this.#heldEvents) return void this.#heldEvents.push(event);
    if (!this.loaded || event.revision <= this.#revision) return;
    if (event.revision > this.#revision + 1) return this.reread();
    this.#revision = event.revision;
    if (event.type === "trimmed") this.cut(event.first_seq);
    else {
      const { message, thread_summary } = event;
      if (event.type === "message") this.#add(message);
      else this.update(message);
      if (message.thread) this.amend(message.thread, { thread_summary });
    }
    this.changed();
  }

  /**
   * Takes a message from the reply to its sending, which may come before its event and those of
   * earlier messages.
   * @param {Message} message
   */
  addSent(message) {
    if (message.seq > this.lastSeq + 1) return this.reread();
    this.#add(message);
    this.changed();
  }

  changed() {
    this.narrow(MOST_KEPT, this.focus);
    this.emit("change");
  }

  /** @param {Message} message */
  #add(message) {
    if (this.atEnd && message.seq > this.end && this.belongs(message)) this.messages.push(message);
    this.lastSeq = Math.max(this.lastSeq, message.seq);
  }

  /** @param {Schemas["Window"]} cursor @returns {Promise<Page>} */
  async #page(cursor) {
    const query = { limit: PAGE, ...cursor };
    if (!this.thread) return api.get(`/chats/${this.chatId}/messages`, { ...query, view: "main" });
    const page = await api.get(`/chats/${this.chatId}/threads/${this.thread}`, query);
    this.standing = { following: page.following, unread: page.unread, read_seq: page.read_seq };
    return page;
  }

  /** @param {number | null} seq @returns {Promise<Page>} */
  async #pageAround(seq) {
    if (seq === null) return this.#page({ limit: SCREENFUL });
    const [older, newer] = await Promise.all([
      this.#page({ before: seq, limit: SCREENFUL }),
      this.#page({ after: seq - 1, limit: SCREENFUL }),
    ]);
    return {
      ...newer,
      messages: [...older.messages, ...newer.messages].filter((one) => !isPruned(one, newer)),
      has_older: older.has_older,
      // Events since the earlier of the two are applied again, which does no harm.
      revision: Math.min(older.revision, newer.revision),
    };
  }

  /** @param {Page} page */
  #replace(page) {
    this.replace(page);
    this.#revision = page.revision;
    this.loaded = true;
  }

  /** @param {() => Promise<void>} task */
  #read(task) {
    const read = this.#reads.then(async () => {
      /** @type {HistoryEvent[]} */
      const held = (this.#heldEvents = []);
      try {
        await task();
        this.changed();
      } finally {
        this.#heldEvents = null;
        held.forEach((event) => this.apply(event));
      }
    });
    // The caller gets the error; the next read starts regardless.
    this.#reads = read.catch(() => {});
    return read;
  }
}
