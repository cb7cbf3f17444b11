import { api, ApiError } from "../api.js";
import { chatSymbol } from "../chat/identity.js";
import { el, icon } from "../dom.js";
import { gettext } from "../i18n.js";
import { live } from "../live.js";
import { messageCard } from "../messages/body.js";
import { permalink } from "../messages/links.js";
import { chats } from "../stores/chats.js";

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

/** The messages that a search has found, each for as long as it can still be read. */
export class Hits {
  #list;
  #onDrop;
  /** @type {Map<HTMLElement, Message>} */
  #rows = new Map();
  /** @type {Map<number, number | null>} Each chat's maximum age in seconds, if it has one. */
  #maxAges = new Map();

  /** @param {HTMLElement} list @param {() => void} onDrop */
  constructor(list, onDrop) {
    this.#list = list;
    this.#onDrop = onDrop;
    live.on("message_changed", ({ message }) => this.#replace(message));
    live.on("trimmed", ({ chat_id, first_seq }) => this.#dropBefore(chat_id, first_seq));
    live.on("stale", ({ chat_id }) => {
      for (const id of this.#maxAges.keys()) if (!chat_id || id === chat_id) this.#askAbout(id);
    });
    chats.on("gone", ({ id }) => this.#dropBefore(id, Infinity));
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
      if (!this.#maxAges.has(message.chat_id)) this.#askAbout(message.chat_id);
      return row;
    });
    this.#list.append(...rows);
    return rows;
  }

  clear() {
    this.#rows.clear();
    this.#maxAges.clear();
    this.#list.replaceChildren();
  }

  dropExpired() {
    this.#drop(({ chat_id, sent_at }) => {
      const maxAge = this.#maxAges.get(chat_id) ?? Infinity;
      return Date.parse(sent_at) + maxAge * 1000 <= Date.now();
    });
  }

  /** @param {number} chatId */
  async #askAbout(chatId) {
    if (!this.#maxAges.has(chatId)) this.#maxAges.set(chatId, null);
    try {
      const { max_age, first_seq } = await api.get(`/chats/${chatId}/messages`, { limit: 1 });
      this.#maxAges.set(chatId, max_age);
      this.#dropBefore(chatId, first_seq);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
    }
  }

  /** @param {Message} changed */
  #replace(changed) {
    /** @param {Message} message */
    const isSame = ({ chat_id, seq }) => chat_id === changed.chat_id && seq === changed.seq;
    if (changed.kind === "deleted") return this.#drop(isSame);
    for (const [row, message] of this.#rows) {
      if (!isSame(message) || message.text === changed.text) continue;
      row.replaceChildren(...hit(changed).childNodes);
      this.#rows.set(row, changed);
    }
  }

  /** @param {number} chatId @param {number} firstSeq */
  #dropBefore(chatId, firstSeq) {
    this.#drop(({ chat_id, seq }) => chat_id === chatId && seq < firstSeq);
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
