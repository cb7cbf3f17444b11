import { api, ApiError, ignoreApiError } from "../api.js";
import { chatSymbol } from "../chat/identity.js";
import { el, icon } from "../dom.js";
import { gettext } from "../i18n.js";
import { live } from "../live.js";
import { messageCard } from "../messages/body.js";
import { permalink } from "../messages/links.js";
import { chats } from "../stores/chats.js";
import { expiryOf, isPruned } from "../stores/lifetime.js";

const CHECK_EVERY_MS = 1000;

/** @param {Message} message */
function hit(message) {
  const chat = chats.get(message.chat_id);
  const where = chat && [
    chatSymbol({ ...chat, peer: chat.peer && { ...chat.peer, online: false } }, "small"),
    el("span", { class: "truncate" }, chat.title),
  ];
  const place = el(
    "a",
    { class: "hit-place", href: permalink(message), title: gettext("Show in the chat") },
    where,
    icon("arrow-right"),
  );
  return el(
    "li",
    { class: "card search-hit", "data-chat": message.chat_id, "data-seq": message.seq },
    messageCard(message, place),
  );
}

/**
 * Scrolls each long text to its first match. All are measured before any is moved.
 * @param {ResizeObserverEntry[]} resized
 */
function showMatches(resized) {
  const boxes = resized.map(({ target }) => target);
  const tops = boxes.map((box) => {
    const mark = box.querySelector("mark");
    if (!mark) return 0;
    const depth = mark.getBoundingClientRect().top - box.getBoundingClientRect().top;
    return depth < box.clientHeight * 0.8 ? 0 : depth - box.clientHeight / 2;
  });
  boxes.forEach((box, index) => (box.scrollTop = tops[index]));
}

/** The messages that a search has found, each for as long as it can still be read. */
export class Hits {
  #list;
  #onDrop;
  /** @type {Map<HTMLElement, Message>} */
  #rows = new Map();
  /** @type {Map<number, Schemas["MessagePage"] | null>} What each chat last said of itself. */
  #chats = new Map();
  // A box forgets its place while the page shows something else.
  #boxes = new ResizeObserver(showMatches);

  /** @param {HTMLElement} list @param {() => void} onDrop */
  constructor(list, onDrop) {
    this.#list = list;
    this.#onDrop = onDrop;
    live.on("message_changed", ({ message }) => this.#replace(message));
    live.on("trimmed", (event) => this.#dropPruned(event.chat_id, event));
    live.on("stale", ({ chat_id }) => this.#catchUp(chat_id).catch(ignoreApiError));
    chats.on("gone", ({ id }) => this.#drop(({ chat_id }) => chat_id === id));
    // No event says that a message has passed the maximum age.
    setInterval(() => list.isConnected && this.dropExpired(), CHECK_EVERY_MS);
  }

  get count() {
    return this.#rows.size;
  }

  /** @param {Message[]} messages */
  add(messages) {
    const rows = messages.map((message) => {
      const row = hit(message);
      this.#rows.set(row, message);
      if (!this.#chats.has(message.chat_id)) this.#askAbout(message.chat_id).catch(ignoreApiError);
      return row;
    });
    this.#list.append(...rows);
    for (const box of rows.flatMap((row) => [...row.querySelectorAll(".boxed")]))
      this.#boxes.observe(box);
    return rows;
  }

  clear() {
    this.#rows.clear();
    this.#chats.clear();
    this.#boxes.disconnect();
    this.#list.replaceChildren();
  }

  dropExpired() {
    this.#drop((message) => {
      const chat = this.#chats.get(message.chat_id);
      return Boolean(chat && expiryOf(message, chat) <= Date.now());
    });
  }

  /** @param {number} chatId */
  async #askAbout(chatId) {
    if (!this.#chats.has(chatId)) this.#chats.set(chatId, null);
    const page = await api.get(`/chats/${chatId}/messages`, { limit: 1 });
    this.#chats.set(chatId, { ...page, messages: [] });
    this.#dropPruned(chatId, page);
    return page;
  }

  /**
   * Reads the hits again in the chats that have changed while events were lost.
   * @param {number} [only]
   */
  async #catchUp(only) {
    for (const [id, before] of [...this.#chats]) {
      if ((only && id !== only) || !chats.get(id)) continue;
      if ((await this.#askAbout(id)).revision === before?.revision) continue;
      for (const message of [...this.#rows.values()])
        if (message.chat_id === id) await this.#reread(message);
    }
  }

  /** @param {Message} message */
  async #reread(message) {
    try {
      this.#replace(await api.get(`/chats/${message.chat_id}/messages/${message.seq}`));
    } catch (error) {
      if (!(error instanceof ApiError && error.status === 404)) throw error;
      this.#drop((one) => one === message);
    }
  }

  /** @param {Message} changed */
  #replace(changed) {
    /** @param {Message} message */
    const isSame = ({ chat_id, seq }) => chat_id === changed.chat_id && seq === changed.seq;
    if (changed.kind === "deleted") return this.#drop(isSame);
    for (const [row, message] of this.#rows) {
      if (!isSame(message)) continue;
      // Only the hit itself has its words highlighted.
      const shown = message.text === changed.text ? { ...message, kept: changed.kept } : changed;
      if (shown === changed || message.kept !== changed.kept)
        row.replaceChildren(...hit(shown).childNodes);
      this.#rows.set(row, shown);
      if (message.kept && !changed.kept) this.#askAbout(changed.chat_id).catch(ignoreApiError);
    }
  }

  /** @param {number} chatId @param {{first_seq: number, first_kept_seq?: number}} start */
  #dropPruned(chatId, start) {
    this.#drop((message) => message.chat_id === chatId && isPruned(message, start));
  }

  /** @param {(message: Message) => boolean} isGone */
  #drop(isGone) {
    const gone = [...this.#rows].filter(([, message]) => isGone(message));
    for (const [row] of gone) {
      row.remove();
      this.#rows.delete(row);
    }
    if (gone.length) this.#onDrop();
  }
}
