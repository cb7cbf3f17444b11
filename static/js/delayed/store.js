import { api, ignoreApiError } from "../api.js";
import { coalesce } from "../coalesce.js";
import { Emitter } from "../emitter.js";
import { live } from "../live.js";

/** @typedef {Schemas["Delayed"]} Entry */

const REREAD_PAUSE_MS = 200;

/** @param {Entry} entry */
export const remindedOf = (entry) =>
  /** @type {{chat_id: number, seq: number} | undefined} */ (entry.extra.reminder);

/**
 * The user's scheduled messages, in due order. Emits `change` whenever they have been read again.
 * @extends {Emitter<{change: void}>}
 */
class Scheduled extends Emitter {
  /** @type {Entry[]} */
  entries = [];
  loaded = false;
  /** @type {Map<number, string>} The time of each chat's last message since the last reading. */
  #heard = new Map();
  reread = coalesce(() => this.#read().catch(ignoreApiError), REREAD_PAUSE_MS);

  constructor() {
    super();
    live.on("stale", this.reread);
    live.on("delayed_changed", this.reread);
    live.on("message", ({ chat_id, message }) => {
      this.#heard.set(chat_id, message.sent_at);
      this.#rereadIfDelivered();
      this.#rereadIf(
        (entry) =>
          entry.unless_reply &&
          !(entry.failure ?? entry.warning) &&
          (remindedOf(entry) ?? entry).chat_id === chat_id,
      );
    });
    for (const type of /** @type {const} */ (["joined", "left", "chat_changed"]))
      live.on(type, ({ chat_id }) =>
        this.#rereadIf((entry) => [entry.chat_id, remindedOf(entry)?.chat_id].includes(chat_id)),
      );
    live.on("trimmed", ({ chat_id }) => this.#rereadReminders(chat_id));
    live.on("message_changed", ({ chat_id, message }) => {
      if (message.kind === "deleted") this.#rereadReminders(chat_id);
    });
    if (live.state === "online") this.reread();
  }

  /** @param {number} chatId */
  inChat(chatId) {
    return this.entries.filter((entry) => entry.chat_id === chatId);
  }

  async #read() {
    this.#heard.clear();
    this.entries = (await api.get("/delayed")).delayed;
    this.loaded = true;
    this.#rereadIfDelivered();
    this.emit("change");
  }

  /** A delivery has no event of its own: a message in its chat, at or after its time, stands for it. */
  #rereadIfDelivered() {
    this.#rereadIf(
      ({ status, send_at, chat_id }) =>
        status === "pending" && send_at <= (this.#heard.get(chat_id) ?? ""),
    );
  }

  /** @param {number} chatId */
  #rereadReminders(chatId) {
    this.#rereadIf((entry) => remindedOf(entry)?.chat_id === chatId);
  }

  /** @param {(entry: Entry) => boolean} isAffected */
  #rereadIf(isAffected) {
    if (this.entries.some(isAffected)) this.reread();
  }
}

export const scheduled = new Scheduled();
